"""The firmware and its libraries on a drive: in one form, with nothing that hides them."""

from pathlib import PurePosixPath

from cribboard_sim import sources
from cribboard_sim.install import precompile
from cribboard_sim.install.changes import Changes
from cribboard_sim.install.drive import UNFINISHED

_FIRMWARE = "lib/cribboard"
_PLUG = sources.SPARE + ".plug"  # boot.py fills the drive with this, and a cut may leave it there.
_HIDES = ", since it would hide the one being installed"


def program(compiler: str | None) -> dict[str, bytes]:
    """Return the files by their paths on the drive, with code.py last."""
    files = {name: path.read_bytes() for name, path in sources.program_files().items()}
    if not compiler:
        return files
    modules = {name: files.pop(name) for name in list(files) if _is_module(name)}
    compiled = precompile.mpy_files(modules, compiler)
    return {name: data for name, data in compiled.items() if not _only_describes(name)} | files


def plan_program(changes: Changes, compiler: str | None) -> None:
    """code.py is written last: until then, nothing starts a half-copied program."""
    files, as_source = program(compiler), program(None)
    for name, data in files.items():
        if _is_module(name):
            _clear_other_forms(changes, name, as_source)
        if name != sources.SPARE:
            changes.write_ours(name, data)
    _plan_spare(changes, files[sources.SPARE])
    _clear_the_root(changes, set(files))
    _clear_what_is_stale(changes, set(files))


def _plan_spare(changes: Changes, blank: bytes) -> None:
    """A spare that is there may hold the only copy of the notebook, so it is kept."""
    changes.keep(sources.SPARE)
    if len(changes.drive.read(sources.SPARE) or b"") < len(blank):
        changes.write(sources.SPARE, blank)
        # boot.py fills any small gap, so that the spare is likely to lie in one piece.
        changes.bring_forward("boot.py", sources.SPARE)
    if changes.drive.path(_PLUG).exists():
        changes.remove(_PLUG)


def _only_describes(name: str) -> bool:
    """A folder needs no __init__ on a board, and with macOS's twins the drive lacks the room."""
    return name.endswith("/__init__.mpy") and name != f"{_FIRMWARE}/__init__.mpy"


def _is_module(name: str) -> bool:
    return name.startswith("lib/") and name.endswith((".py", ".mpy"))


def _clear_other_forms(changes: Changes, name: str, as_source: dict[str, bytes]) -> None:
    """CircuitPython imports a folder before a .py file, and that before an .mpy file."""
    stem = name.rpartition(".")[0]
    changes.clear(stem, why=_HIDES)
    if name.endswith(".mpy"):
        changes.clear(stem + ".py", as_source[stem + ".py"], why=_HIDES)
    else:
        changes.clear(stem + ".mpy")


def _clear_the_root(changes: Changes, installed: set[str]) -> None:
    """CircuitPython looks there before it looks in lib/."""
    paths = map(PurePosixPath, installed)
    for module in sorted({path.with_suffix("").parts[1] for path in paths if path.parts[1:]}):
        for suffix in ("", ".py", ".mpy"):
            if suffix or changes.drive.path(module).is_dir():
                changes.clear(module + suffix, why=_HIDES)


def _clear_what_is_stale(changes: Changes, installed: set[str]) -> None:
    for folder in ("", "boards/", "lib/"):
        changes.clear(folder + UNFINISHED)
    for name in changes.drive.files_in(_FIRMWARE):
        is_module = _is_module(name) and ".bak" not in name
        if name.lower() not in installed and (is_module or not changes.is_users(name)):
            changes.clear(name)
