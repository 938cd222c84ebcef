"""An append-only list of five-byte entries in one sector of NOR flash.

On an RP2 chip, writing to blank bytes of nvm only programs them; any other write erases the
whole sector first. So a slot is written once and never repaired.
"""

from binascii import crc32

if False:  # for the type checker
    from collections.abc import Iterable, Iterator
    from typing import Any

VERSION = 1
SECTOR = 4096
SLOT = 8
_PAGE = 256
_ENTRY = 5
_MAGIC = b"CRB"
_BLANK = b"\xff" * SLOT
_TRIES = 3

NO_FLASH = "This chip has no safe place to save. A power cut will lose the game."
NEWER = (
    "The saved game needs newer firmware. It is kept, and this one is not saved, until New game."
)
FAILED = "Saving failed. A power cut will lose the moves from here on."


def seal(entry: bytes, previous: bytes) -> bytes:
    """The entry, a checksum chained to the slot before, and a count of zero bits.

    A torn write or a half-done erase can only leave ones where zeros belong. That lowers the
    true count and raises the stored one, so no such damage can pass for an entry.
    """
    body = entry + (crc32(previous + entry) & 0xFFFF).to_bytes(2, "big")
    return body + bytes((56 - bin(int.from_bytes(body, "big")).count("1"),))


class Journal:
    """While the flash cannot be used, `problem` says why and a copy in RAM stands in for it."""

    def __init__(self, nvm: "Any") -> None:
        self.problem = ""
        self.erases = 0
        self._nvm = self._memory = nvm
        self._previous = b""
        self._end = SECTOR
        # Made now: after hours of play the heap may have no 4 KB left in one piece.
        self._image = bytearray(SECTOR)
        if nvm is None:
            self._memory, self.problem = self._image, NO_FLASH
        elif self._version() > VERSION:
            self._memory, self.problem = self._image, NEWER

    def free(self) -> int:
        return (SECTOR - self._end) // SLOT

    def entries(self) -> "Iterator[bytes]":
        """Every sound entry. Read them all before appending: this also finds the end."""
        self._end = SECTOR
        if self._version() != VERSION:
            return
        self._previous = self._slot(0)
        self._end = SLOT
        for at in range(SLOT, self._used(), SLOT):
            slot = self._slot(at)
            if slot != _BLANK:
                self._end = at + SLOT
                if slot == seal(slot[:_ENTRY], self._previous):
                    self._previous = slot
                    yield slot[:_ENTRY]

    def append(self, entry: bytes) -> bool:
        """False if there is no room."""
        slot = seal(entry, self._previous)
        tries = 0
        while self._end < SECTOR:
            if tries == _TRIES:
                for at in range(0, SECTOR, SLOT):
                    self._image[at : at + SLOT] = self._slot(at)
                self._memory, self.problem = self._image, FAILED
            tries += 1
            self._end += SLOT
            if self._write(self._end - SLOT, slot):
                self._previous = slot
                return True
        return False

    def rewrite(self, entries: "Iterable[bytes]", reclaim: bool = False) -> None:
        """Erase, and start again with `entries`. With `reclaim`, give the flash another try."""
        if reclaim and self._nvm is not None:
            self._memory, self.problem = self._nvm, ""
        image, old = self._image, self._slot(0)
        slot = seal(_MAGIC + bytes((VERSION, old[4] + 1 & 255)), b"")
        image[:SLOT] = slot
        end = SLOT
        for entry in entries:
            slot = seal(entry, slot)
            image[end : end + SLOT] = slot
            end += SLOT
        for at in range(end, SECTOR, _PAGE):
            image[at : at + _PAGE] = b"\xff" * min(_PAGE, SECTOR - at)
        self._previous, self._end = slot, end
        if self._memory is image:
            return
        self.erases += 1
        if old == _BLANK:
            self._write(0, b"\x00")  # half-erased flash can read as blank: force a real erase
        if not (self._write(0, image) or self._write(0, image)):
            self._memory, self.problem = image, FAILED

    def _used(self) -> int:
        """Where the last page that is not blank ends."""
        end = SECTOR
        while end and self._memory[end - _PAGE : end] == b"\xff" * _PAGE:
            end -= _PAGE
        return end

    def _version(self) -> int:
        header = self._slot(0)
        return header[3] if header == seal(_MAGIC + header[3:_ENTRY], b"") else 0

    def _slot(self, at: int) -> bytes:
        return bytes(self._memory[at : at + SLOT])

    def _write(self, at: int, data: bytes | bytearray) -> bool:
        try:
            self._memory[at : at + len(data)] = data
        except (OSError, RuntimeError):
            return False
        # The chip reports success whatever happened.
        for part in range(0, len(data), _PAGE):
            wanted = data[part : part + _PAGE]
            if self._memory[at + part : at + part + len(wanted)] != wanted:
                return False
        return True
