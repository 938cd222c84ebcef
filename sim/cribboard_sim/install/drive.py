"""The folder being installed in. Files go by their paths within it, and none leads out of it."""

import os
import shutil
from pathlib import Path

from cribboard_sim.errors import InputError

UNFINISHED = "cribboard.tmp"  # what a file is called until all of it is written


class Drive:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._real_root = Path(os.path.realpath(root))
        if root.exists() and not root.is_dir():
            raise InputError(f"{root} is not a drive or a folder")
        if checkout := _checkout_at_risk(self._real_root):
            raise InputError(
                f"{checkout} is a checkout of cribboard, which installing here would change: "
                "name the CIRCUITPY drive, or a new folder"
            )

    def path(self, name: str) -> Path:
        path = self.root / name
        if not Path(os.path.realpath(path)).is_relative_to(self._real_root):
            raise InputError(f"{path} leads out of {self.root} by a link. Nothing was written")
        return path

    def read(self, name: str) -> bytes | None:
        path = self.path(name)
        return path.read_bytes() if path.is_file() else None

    def files_in(self, folder: str) -> list[str]:
        """At any depth, and without the `._` twins that macOS adds."""
        return [
            path.relative_to(self.root).as_posix()
            for path in sorted(self.path(folder).rglob("*"))
            if not (path.is_dir() or path.name.startswith("._"))
        ]

    def write(self, name: str, data: bytes) -> None:
        """An interruption leaves the file as it was."""
        path = self.path(name)
        new_folders = [folder for folder in path.parents if not folder.exists()]
        path.parent.mkdir(parents=True, exist_ok=True)
        unfinished = path.with_name(UNFINISHED)
        unfinished.unlink(missing_ok=True)
        with unfinished.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
        for made in (*new_folders, unfinished, path):
            remove_twin(made)

    def remove(self, name: str) -> None:
        """The folders that this empties go too."""
        path = self.path(name)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)  # an unfinished file, whose name a backup has used since
        remove_twin(path)
        for folder in Path(name).parents[:-1]:
            if not any((self.root / folder).iterdir()):
                (self.root / folder).rmdir()
                remove_twin(self.root / folder)


def twin_size(path: Path) -> int:
    return _twin(path).stat().st_size if _twin(path).is_file() else 0


def remove_twin(path: Path) -> None:
    """macOS can put a 4 KB twin beside every file and folder, and ours would fill a Pico."""
    if _twin(path).is_file():
        _twin(path).unlink()


def _twin(path: Path) -> Path:
    return path.with_name("._" + path.name)


def _checkout_at_risk(folder: Path) -> Path | None:
    """Any other folder inside a checkout, such as build/, may be installed in."""
    above = [path.parent for path in (folder, *folder.parents) if path.name in ("lib", "boards")]
    places = (folder, folder / "cribboard", *above)
    return next((place for place in places if (place / "sim/cribboard_sim").is_dir()), None)
