"""A folder on the desktop that stands in for the CIRCUITPY drive."""

import contextlib
import os
from collections.abc import Callable, Container, Iterator
from pathlib import Path

from cribboard_sim.errors import InputError
from cribboard_sim.machine.world import Files

_MAIN_FILES = ("code.txt", "code.py", "main.py", "main.txt")  # in the order that a board tries


def main_file(files: Container[str]) -> str | None:
    return next((name for name in _MAIN_FILES if name in files), None)


def checked_folder(given: str | Path, also_on_it: Container[str] = ()) -> Path:
    folder = Path(given).resolve()
    if not folder.is_dir():
        raise InputError(f"{given} is not a folder: name the one that holds code.py")
    if not (main_file(os.listdir(folder)) or main_file(also_on_it)):
        raise InputError(f"{given} has no code.py to run")
    return folder


def files_in(folder: Path) -> Files:
    """What only a desktop needs is left out: hidden files, caches and virtual environments."""
    return dict(_walk(folder, "", [folder.resolve()]))


def _walk(folder: Path, prefix: str, way_here: list[Path]) -> Iterator[tuple[str, Path]]:
    """A link is followed, unless it leads nowhere or back over the way here."""
    try:
        names = sorted(os.listdir(folder))
    except OSError:  # It is private, or has just been removed.
        return
    if prefix and "pyvenv.cfg" in names:
        return
    for path in (folder / name for name in names if name[0] != "." and name != "__pycache__"):
        if os.path.isfile(path):
            yield prefix + path.name, path
        elif os.path.isdir(path):
            real = path.resolve()
            if not any(passed.is_relative_to(real) for passed in way_here):
                yield from _walk(path, f"{prefix}{path.name}/", [*way_here, real])


class Watcher:
    """Notices that a file has been saved, added or removed."""

    def __init__(self, files: Callable[[], Files]) -> None:
        self._files = files
        self._stamps = self._look()

    def edited(self) -> set[str]:
        """The paths on the drive that have changed since the last call."""
        before, self._stamps = self._stamps, self._look()
        return {name for name, _ in self._stamps.items() ^ before.items()}

    def _look(self) -> dict[str, tuple[int, int]]:
        stamps = {}
        for name, source in self._files().items():
            if isinstance(source, Path):
                with contextlib.suppress(OSError):  # An editor may be replacing it.
                    status = source.stat()
                    stamps[name] = status.st_mtime_ns, status.st_size
        return stamps
