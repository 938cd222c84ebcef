"""A drive that holds only the spare, in the same chip as nvm, so that a cut tears either."""

import errno
import io

from cribboard.saving import spare
from cribboard.saving.journal import Journal


class SpareDrive:
    def __init__(self, flash, contents=bytes(spare.SIZE), uid=b"this chip"):
        """With `contents` None, the spare is missing."""
        self.flash, self.contents, self.uid = flash, contents, uid
        self.written = []

    def power_on(self):
        journal = Journal(self.flash, lambda journal: spare.erase_safely(journal, self))
        spare.finish_cut_erase(journal, self)
        return journal

    def open_spare(self):
        if self.contents is None:
            raise OSError(errno.ENOENT, "No such file")
        return _File(self)


class _File(io.BytesIO):
    def __init__(self, drive):
        super().__init__(drive.contents)
        self._drive = drive

    def write(self, data):
        """Only the bytes that are written can tear, since the rest of the file is padding."""
        drive, start = self._drive, self.tell()
        super().write(data)
        part = bytearray(drive.contents[start : self.tell()])
        try:
            drive.flash.rewrite(part, bytes(data))
        finally:
            drive.contents = drive.contents[:start] + part + drive.contents[self.tell() :]
