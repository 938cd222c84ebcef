"""The firmware and its libraries on a drive: in one form, with nothing that hides them."""

from pathlib import PurePosixPath

from cribboard_sim import sources
from cribboard_sim.install import precompile
from cribboard_sim.install.changes import Changes
from cribboard_sim.install.drive import UNFINISHED

_FIRMWARE = "lib/cribboard"
_HIDES = ", since it would hide the one being installed"


def plan_program(changes: Changes, compiler: str | None) -> None:
    """code.py is written last: until then, nothing starts a half-copied program."""
    files = {name: path.read_bytes() for name, path in sources.program_files().items()}
    modules = {
        name: files[name] for name in files if name.startswith("lib/") and name.endswith(".py")
    }
    compiled = precompile.mpy_files(modules, compiler) if compiler else {}
    installed = set()
    for name, data in files.items():
        if name in modules:
            name, data = _module(changes, name, data, compiled)
        changes.write_ours(name, data)
        installed.add(name)
    _clear_the_root(changes, installed)
    _clear_what_is_stale(changes, installed)


def _module(
    changes: Changes, name: str, source: bytes, compiled: dict[str, bytes]
) -> tuple[str, bytes]:
    """CircuitPython imports a folder before a .py file, and that before an .mpy file."""
    stem = name.removesuffix(".py")
    changes.clear(stem, why=_HIDES)
    if compiled:
        changes.clear(name, source, why=_HIDES)
        return stem + ".mpy", compiled[stem + ".mpy"]
    changes.clear(stem + ".mpy")
    return name, source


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
        is_module = name.endswith((".py", ".mpy")) and ".bak" not in name
        if name.lower() not in installed and (is_module or not changes.is_users(name)):
            changes.clear(name)
