"""The drive as a program reads and writes it: `open`, `storage`, and the files of `os`."""

import errno
import io
import posixpath
import stat
from collections.abc import Callable, Sequence
from typing import IO, Any

from cribboard_sim.machine.chip import Chip, name_on_drive
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.machine.members import Members, lacking


class Storage:
    """It lasts for one power-on, as a mount does."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._writable = False
        self._open_for_writing: list[IO[Any]] = []

    def members(self) -> Members:
        return {
            "remount": self._remount,
            "disable_usb_drive": lambda: self._remount("/"),
        } | lacking("storage", "VfsFat enable_usb_drive erase_filesystem getmount mount umount")

    def os_members(self) -> Members:
        return {
            "listdir": self._listdir,
            "mkdir": self._mkdir,
            "remove": self._remove,
            "rename": self._rename,
            "rmdir": self._rmdir,
            "stat": self._stat,
            "sync": lambda: None,
            "unlink": self._remove,
        } | lacking("os", "chdir statvfs utime")

    def open(
        self, path: str, mode: str = "r", buffering: int = -1, encoding: str | None = None
    ) -> IO[Any]:
        """A board takes the last two arguments, and ignores them."""
        chip, name = self._chip, name_on_drive(path)
        if not set(mode) & set("wax+"):
            data = chip.read(path)
            return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())
        self._check_writable()
        if "x" in mode or chip.is_folder(name):
            self._check_vacant(path)
        if "w" in mode or ("r" not in mode and name not in chip.files):
            self._check_folder(posixpath.dirname(name))
            self._keep(name, b"")
        file = _File(chip.read(path), lambda data: self._save(name, data))
        file.seek(0, io.SEEK_END if "a" in mode else io.SEEK_SET)
        opened: IO[Any] = file
        if "b" not in mode:
            opened = io.TextIOWrapper(file, "utf-8", newline="\n", write_through=True)
        self._open_for_writing = [*(f for f in self._open_for_writing if not f.closed), opened]
        return opened

    def close_files(self) -> None:
        """An interpreter does this as it ends."""
        while self._open_for_writing:
            self._open_for_writing.pop().close()

    def _remount(
        self,
        mount_path: str,
        readonly: bool = False,
        *,
        disable_concurrent_write_protection: bool = False,
    ) -> None:
        if name_on_drive(mount_path):
            raise OSError(errno.EINVAL, "Invalid argument")
        if not self._chip.booting:
            raise RuntimeError("Cannot remount path when visible via USB.")
        self._writable = not readonly or disable_concurrent_write_protection

    def _listdir(self, folder: str = "") -> list[str]:
        self._check_folder(folder)
        prefix = (name_on_drive(folder) + "/").lstrip("/")
        inside = (path.removeprefix(prefix) for path in self._chip.files if path.startswith(prefix))
        return sorted({path.partition("/")[0] for path in inside if path})

    def _stat(self, path: str) -> Sequence[int]:
        if self._chip.is_folder(path):
            return (stat.S_IFDIR,) + (0,) * 9
        return (stat.S_IFREG, 0, 0, 0, 0, 0, len(self._chip.read(path)), 0, 0, 0)

    def _mkdir(self, path: str) -> None:
        self._check_writable()
        self._check_vacant(path)
        self._keep(name_on_drive(path) + "/", b"")

    def _rmdir(self, path: str) -> None:
        self._check_writable()
        if self._listdir(path):
            raise OSError(errno.EACCES, "Permission denied")
        self._keep(name_on_drive(path) + "/", None)

    def _remove(self, path: str) -> None:
        self._check_writable()
        if self._chip.is_folder(path):
            raise OSError(errno.EISDIR, "Is a directory")
        self._chip.read(path)
        self._keep(name_on_drive(path), None)

    def _rename(self, old_path: str, new_path: str) -> None:
        self._check_writable()
        self._stat(old_path)
        old, new = name_on_drive(old_path), name_on_drive(new_path)
        self._check_folder(posixpath.dirname(new))
        for name in [name for name in self._chip.files if f"{name}/".startswith(f"{old}/")]:
            data = b"" if name.endswith("/") else self._chip.read(name)
            self._keep(name, None)
            self._keep(new + name.removeprefix(old), data)

    def _check_writable(self) -> None:
        self._chip.check_power()
        if not (self._writable or self._chip.booting):
            raise OSError(errno.EROFS, "Read-only filesystem")

    def _check_folder(self, path: str) -> None:
        if not self._chip.is_folder(path):
            raise OSError(errno.ENOENT, "No such file/directory", path)

    def _check_vacant(self, path: str) -> None:
        name = name_on_drive(path)
        if name in self._chip.files or self._chip.is_folder(name):
            raise OSError(errno.EEXIST, "File exists")
        self._check_folder(posixpath.dirname(name))

    def _save(self, name: str, data: bytes) -> None:
        """Rewrites each sector that differs. A dead board's files are closed without a trace."""
        chip, flash = self._chip, self._chip.circuit.flash
        if not (chip.powered and name in chip.files):
            return
        kept = bytearray(chip.read(name))
        for start in range(0, len(data), SECTOR):
            new, sector = data[start : start + SECTOR], kept[start : start + SECTOR]
            if new != sector:
                try:
                    ms = flash.rewrite(sector, new)
                finally:
                    kept[start : start + SECTOR] = sector
                    self._keep(name, bytes(kept))
                chip.spend(ms)

    def _keep(self, name: str, data: bytes | None) -> None:
        chip = self._chip
        chip.world.write(name, data, chip.files.get(name))
        if data is not None:
            chip.files[name] = data
            return
        chip.files.pop(name, None)
        folder = posixpath.dirname(name.rstrip("/"))
        if not chip.is_folder(folder):  # It was known only by what it held.
            self._keep(folder + "/", b"")


class _File(io.BytesIO):
    """A write in place is kept at once. One that lengthens the file waits for a flush."""

    def __init__(self, data: bytes, save: Callable[[bytes], None]) -> None:
        super().__init__(data)
        self._save = save
        self._saved = data

    def write(self, data: Any) -> int:
        size = super().write(data)
        if len(self.getvalue()) == len(self._saved):
            self.flush()
        return size

    def flush(self) -> None:
        if self.getvalue() != self._saved:
            self._saved = self.getvalue()
            self._save(self._saved)

    def close(self) -> None:
        if not self.closed:
            self.flush()
        super().close()
