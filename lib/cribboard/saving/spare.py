"""The spare: a file on the drive that holds the sector's new contents while nvm is erased.

Only the middle of the file is written, so the flash sectors that this erases hold nothing else.
The file is never closed or flushed after a write: both rewrite its directory, which others share.
"""

import struct
from binascii import crc32

from cribboard.saving.slots import HEADER, PAGE, SECTOR, version_of

if False:  # for the type checker
    from typing import BinaryIO, Protocol

    from cribboard.saving.journal import Journal

    class Drive(Protocol):
        uid: bytes  # of the chip, so that another board's spare is never taken for ours
        written: list[BinaryIO]  # Holding these files keeps the collector from closing them.

        def open_spare(self) -> BinaryIO: ...


MISSING = "Saving has no spare copy. Power off and on. If this stays, install the firmware again."
SIZE = 3 * SECTOR
_IMAGE_AT = SECTOR
_SEAL_AT = 2 * SECTOR
# The seal is a checksum, then the header and the length of the log that is to be erased.
_CHECK = 4
_OLD_LOG = ">8sH"
_NO_SEAL = bytes(_CHECK + struct.calcsize(_OLD_LOG))


def erase_safely(journal: "Journal", drive: "Drive") -> None:
    """Put the journal's image in the spare, and then in nvm. Failing the first, risk the second."""
    old_log = struct.pack(_OLD_LOG, bytes(journal.nvm[:HEADER]), journal.used())
    check = crc32(journal.image, crc32(drive.uid + old_log))
    try:
        file = _open(drive)
        drive.written.append(file)
        file.seek(_IMAGE_AT)
        file.write(journal.image)
        _seal(file, check.to_bytes(_CHECK, "big") + old_log)
        journal.spare_problem = "" if _sealed_log(file, drive) == old_log else MISSING
    except OSError:
        journal.spare_problem = MISSING
    _erase(journal)
    if not (journal.spare_problem or journal.problem):
        _seal(file, _NO_SEAL)


def finish_cut_erase(journal: "Journal", drive: "Drive") -> None:
    """Call this at power-on, before the log is read. A sealed spare is an erase left unfinished."""
    try:
        file = _open(drive)
        old_log = _sealed_log(file, drive)
        if not old_log:
            return
        if not _has_moved_on(journal, old_log):
            file.seek(_IMAGE_AT)
            file.readinto(journal.image)  # type: ignore[attr-defined]
            _erase(journal)
        if not journal.problem:
            drive.written.append(file)
            _seal(file, _NO_SEAL)
    except OSError:
        journal.spare_problem = MISSING


def _erase(journal: "Journal") -> None:
    from cribboard.saving.erasing import erase  # Most starts have no erase to finish.

    erase(journal)


def _has_moved_on(journal: "Journal", old_log: bytes) -> bool:
    """Return whether nvm holds a later log than the one that was to be erased."""
    old_header, old_length = struct.unpack(_OLD_LOG, old_log)
    header = bytes(journal.nvm[:HEADER])
    return bool(version_of(header)) and (header != old_header or journal.used() > old_length)


def _open(drive: "Drive") -> "BinaryIO":
    file = drive.open_spare()
    if file.seek(0, 2) < SIZE:  # Making the file longer would rewrite the drive's FAT.
        raise OSError
    return file


def _seal(file: "BinaryIO", seal: bytes) -> None:
    file.seek(_SEAL_AT)
    file.write(seal)
    file.seek(0)
    file.read(1)  # A read elsewhere on the drive sends CircuitPython's write cache to the flash.


def _sealed_log(file: "BinaryIO", drive: "Drive") -> bytes:
    """Return what the seal says of the old log, or b"" unless the spare is whole and is ours."""
    file.seek(_SEAL_AT)
    seal = file.read(len(_NO_SEAL))
    if seal == _NO_SEAL:
        return b""
    old_log = seal[_CHECK:]
    check = crc32(drive.uid + old_log)
    file.seek(_IMAGE_AT)
    for _ in range(SECTOR // PAGE):
        check = crc32(file.read(PAGE), check)
    return old_log if check.to_bytes(_CHECK, "big") == seal[:_CHECK] else b""
