"""`cribboard install --zip`: the drive's files, to be dragged onto it with no Python."""

import io
import zipfile
from pathlib import Path

from cribboard.config.files import CHOSEN, NAMES
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.install import compiler, precompile
from cribboard_sim.install.builds import board_file, shipped_files
from cribboard_sim.install.manifest import MANIFEST, manifest_of
from cribboard_sim.install.program import program
from cribboard_sim.install.settings import as_toml


def zipped(board: str, names: dict[str, str] | None = None, mpy_cross: str | None = None) -> bytes:
    """The zip has no settings.toml, since that would replace the user's."""
    chosen = boardfile.load(board)
    ours = shipped_files() | program(_compiler(mpy_cross))
    files = {MANIFEST: manifest_of(ours), CHOSEN: as_toml({"board": chosen.name}).encode()}
    files |= {NAMES: as_toml(names).encode()} if names else {}
    files |= ours
    if board.lower() not in boardfile.shipped():
        files[board_file(chosen.name)] = chosen.text.encode()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for name in sorted(files, key=lambda name: name == "code.py"):
            packing.writestr(zipfile.ZipInfo(name), files[name], zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def is_our_zip(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()


def _compiler(given: str | None) -> str:
    if given:
        return compiler.named(given)
    if not precompile.available():
        raise InputError("a zip is precompiled, and mpy-cross does not run here: use --mpy-cross")
    return compiler.bundled()
