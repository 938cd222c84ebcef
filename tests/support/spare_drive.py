"""A drive that holds only the spare, in the same chip as nvm, so that a cut tears either."""

import errno
import io

from cribboard.saving import spare
from cribboard.saving.journal import Journal
from cribboard_sim.machine.flash import SECTOR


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
        drive, start = self._drive, self.tell() // SECTOR * SECTOR
        super().write(data)
        sector = bytearray(drive.contents[start : start + SECTOR])
        try:
            drive.flash.rewrite(sector, self.getvalue()[start : start + SECTOR])
        finally:
            drive.contents = drive.contents[:start] + sector + drive.contents[start + SECTOR :]
