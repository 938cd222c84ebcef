"""The builds that the page offers, and the file in which each keeps its game."""

import contextlib
import os
import tempfile
import zlib
from pathlib import Path

import filelock
import platformdirs

from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.errors import InputError
from cribboard_sim.install.archive import zipped
from cribboard_sim.machine.drive import checked_folder
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.web import looks
from cribboard_sim.web.table import Table


class Shelf:
    """`first` is on the table at the start. A board file stands in for a build of its name."""

    def __init__(
        self, first: BoardFile, flash: Path | None = None, drive: Path | None = None
    ) -> None:
        self.first = first
        self.drive = checked_folder(drive) if drive else None  # Every build runs it, if given.
        self.names = list(dict.fromkeys([*boardfile.shipped(), first.name]))
        self._flash = flash

    def board(self, name: str) -> BoardFile:
        if name not in self.names:
            raise InputError(f"there is no build called {name!r}")
        return self.first if name == self.first.name else boardfile.load(name)

    def table(self, name: str) -> Table:
        board = self.board(name)
        return Table(board, looks.describe(board), FlashFile(self.flash_path(name)), self.drive)

    def zip(self, name: str) -> bytes:
        """A board file is packed as it was when it was read, which is what the page shows."""
        board = self.board(name)
        if name in boardfile.shipped() and board.text == boardfile.load(name).text:
            return zipped(name)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, f"{name}.json")
            path.write_text(board.text, encoding="utf-8")
            return zipped(str(path))

    def flash_path(self, name: str) -> Path:
        """A file that was named is the first build's, and the others' lie beside it."""
        if not self._flash:
            folder = platformdirs.user_data_path("cribboard", appauthor=False)
            if self.drive:  # Other firmware must not write over a saved game.
                digest = zlib.crc32(os.fsencode(self.drive))
                folder = folder / "drives" / f"{self.drive.name}-{digest:08x}"
            return folder / f"{name}.flash"
        if name == self.first.name:
            return self._flash
        return self._flash.with_name(f"{self._flash.stem}.{name}{self._flash.suffix}")


class FlashFile:
    """A board's flash on disk, which no other simulator can open until this one closes it."""

    def __init__(self, path: Path) -> None:
        self.problem = ""  # why the latest write did not reach the disk
        self._path = Path(os.path.realpath(path))  # two names for one file share its lock
        self.read()  # leave no lock beside something that is not ours
        self._lock = filelock.FileLock(f"{self._path}.lock", blocking=False, thread_local=False)
        try:
            self._claim()
        except filelock.Timeout:
            raise InputError(
                f"another simulator is using {path}: stop it, or name another file with --flash"
            ) from None
        except OSError as error:  # the board still plays, as one with worn flash does
            self._note(error)

    def read(self) -> bytes | None:
        if not self._path.exists():
            return None
        if not self._path.is_file() or self._path.stat().st_size != SECTOR:
            raise InputError(f"{self._path} is not a flash image of {SECTOR} bytes")
        return self._path.read_bytes()

    def write(self, image: bytes) -> None:
        draft = self._path.with_name(self._path.name + ".new")
        try:
            self._claim()
            draft.write_bytes(image)
            draft.replace(self._path)
            self.problem = ""
        except OSError as error:
            self._note(error)

    def owns(self, path: Path) -> bool:
        """Whether that is this file, its lock or its draft."""
        return str(path) in (f"{self._path}{ending}" for ending in ("", ".lock", ".new"))

    def close(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.release(force=True)

    def _claim(self) -> None:
        self._path.parent.mkdir(parents=True, exist_ok=True)
        if not self._lock.is_locked:
            self._lock.acquire()

    def _note(self, error: OSError) -> None:
        self.problem = f"Not saved. {self._path}: {error.strerror or 'another simulator has it'}"
