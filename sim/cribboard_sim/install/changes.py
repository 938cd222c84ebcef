"""The changes to a drive, gathered first so that they are made in an order that loses nothing."""

import errno
import os
import shutil
from collections.abc import Callable
from itertools import count
from pathlib import Path

from cribboard_sim.errors import InputError
from cribboard_sim.install.drive import UNFINISHED, Drive, remove_twin, twin_size
from cribboard_sim.install.manifest import MANIFEST, Manifest

Progress = Callable[[int, int], None]  # files written, and files in all

_CLUSTER = 1024  # what a file's size is rounded up to on a Pico's drive
_TWIN = 4096  # macOS adds this to each file until we remove it
_NEW_DRIVES_CODE = b'print("Hello World!")'


class Changes:
    def __init__(self, drive: Drive) -> None:
        self.drive = drive
        self.report: list[str] = []
        self._manifest = Manifest(drive)
        self._backups: dict[str, bytes] = {}
        self._first_writes: dict[str, bytes] = {}
        self._moves: dict[str, str] = {}
        self._removals: list[str] = []
        self._writes: dict[str, bytes] = {}
        self._ours = {MANIFEST}  # files and folders, whether or not they need writing

    def is_users(self, name: str, ours: bytes | None = None) -> bool:
        """Whether something would be lost with this file. `ours` is our own version of it."""
        there = self.drive.read(name)
        return not (
            there is None
            or Path(name).name == UNFINISHED
            or (ours is not None and _is_whole_or_torn_copy(there, ours))
            or self._manifest.has(name, there)
            or (name == "code.py" and there.strip() == _NEW_DRIVES_CODE)
        )

    def write(self, name: str, data: bytes) -> None:
        if self.drive.read(name) != data:
            self._writes[name] = data

    def bring_forward(self, *names: str) -> None:
        """Make these writes, if they are planned, before anything is removed or replaced."""
        for name in names:
            if name in self._writes:
                self._first_writes[name] = self._writes.pop(name)

    def keep(self, name: str) -> None:
        """Count a file and its folders as ours, whether or not it needs writing."""
        self._ours |= {name, *(folder.as_posix() for folder in Path(name).parents[:-2])}

    def remove(self, name: str) -> None:
        self._removals.append(name)

    def write_ours(self, name: str, data: bytes) -> None:
        """A file that a later install may replace or remove, unless it has been edited."""
        if self.drive.path(name).is_dir():
            self.clear(name)
        elif self.is_users(name, data):
            self.back_up(name)
        self._manifest.add(name, data, replacing=self.drive.read(name))
        self.keep(name)
        self.write(name, data)

    def clear(self, name: str, ours: bytes | None = None, why: str = "") -> None:
        """Gets a file or a folder out of the way."""
        path = self.drive.path(name)
        going = tuple(other + "/" for other in (*self._moves, *self._removals))
        if not path.exists() or (name + "/").startswith(going):
            return
        if path.is_dir() and any(map(self.is_users, self.drive.files_in(name))):
            self._moves[name] = self._name_backup(name, None, why)
            return
        if self.is_users(name, ours):
            self.back_up(name, why)
        self.remove(name)

    def back_up(self, name: str, why: str = "") -> None:
        data = self.drive.read(name) or b""
        self._backups[self._name_backup(name, data, why)] = data

    def save_as_utf_8(self, name: str, text: str) -> None:
        """Convert a user's file that reads as `text` here, if the firmware would not read it so."""
        saved = (self.drive.read(name) or b"").decode("utf-8-sig", errors="replace")
        if saved.splitlines() != text.splitlines():
            self.back_up(name, why=", to save it as UTF-8")
            self.write(name, text.encode())

    def carry_out(self, progress: Progress) -> str:
        """Returns a count of the files, in words."""
        # The manifest goes first, so that it knows our files however far the copy gets.
        writes = {MANIFEST: self._manifest.contents()} if self._manifest.changed else {}
        writes |= self._writes
        self._check_room(self._first_writes | self._backups | writes)
        for name in self._ours:
            remove_twin(self.drive.path(name))
        for name, data in (self._backups | self._first_writes).items():
            self.drive.write(name, data)
        for name, backup in self._moves.items():
            self.drive.path(name).rename(self.drive.path(backup))
        for name in self._removals:
            self.drive.remove(name)
        for done, (name, data) in enumerate(writes.items()):
            progress(done, len(writes))
            self.drive.write(name, data)
        progress(len(writes), len(writes))
        return f"{len(self._first_writes | writes)} files written, {len(self._removals)} removed"

    def _name_backup(self, name: str, data: bytes | None, why: str) -> str:
        """The first name that is free, or that has this backup already. A folder has no `data`."""
        backup = next(
            backup
            for backup in (f"{name}.bak{number if number > 1 else ''}" for number in count(1))
            if not self.drive.path(backup).exists()
            or (data is not None and self.drive.read(backup) == data)
        )
        self.report.append(f"Backed up your {name} as {backup}{why}.")
        return backup

    def _check_room(self, files: dict[str, bytes]) -> None:
        root = self.drive.root
        if not os.access(root, os.W_OK):
            raise OSError(errno.EROFS, os.strerror(errno.EROFS))
        sizes = [_on_disk(data) for data in files.values()]
        freed = sum(_on_disk(self.drive.read(name) or b"") for name in (*files, *self._removals))
        freed += sum(twin_size(self.drive.path(name)) for name in {*self._ours, *self._removals})
        folders = {Path(name).parent for name in files if not (root / name).parent.is_dir()}
        unfinished = max(sizes) + _TWIN if sizes else 0
        needed = sum(sizes) - freed + unfinished + 2 * len(folders) * _CLUSTER
        free = shutil.disk_usage(root).free
        if needed > free:
            raise InputError(
                f"{root} is too full: {needed // 1024} KB needed, {free // 1024} KB free. "
                "Nothing was written"
            )


def _is_whole_or_torn_copy(there: bytes, ours: bytes) -> bool:
    return ours.startswith(there.rstrip(b"\0\xff"))  # unwritten flash reads as one of these


def _on_disk(data: bytes) -> int:
    return -(-len(data) // _CLUSTER) * _CLUSTER
