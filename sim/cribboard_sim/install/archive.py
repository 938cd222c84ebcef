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
    firmware = program(_compiler(mpy_cross))
    files = {
        MANIFEST: manifest_of(shipped_files() | firmware),
        CHOSEN: as_toml({"board": chosen.name}).encode(),
        board_file(chosen.name): chosen.text.encode(),
    }
    if names:
        files[NAMES] = as_toml(names).encode()
    files |= firmware
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as packing:
        for name, data in files.items():
            packing.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)
    return archive.getvalue()


def is_our_zip(path: Path) -> bool:
    return zipfile.is_zipfile(path) and zipfile.Path(path, MANIFEST).exists()


def _compiler(given: str | None) -> str:
    if given:
        return compiler.named(given)
    if not precompile.available():
        raise InputError("a zip is precompiled, and mpy-cross does not run here: use --mpy-cross")
    return compiler.bundled()
