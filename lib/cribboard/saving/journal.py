"""An append-only list of entries in one sector of NOR flash. scan.py reads it, and
compaction.py starts it afresh.

On an RP2 chip, writing to blank bytes of nvm only programs them; any other write erases the
whole sector first. So a slot is written once and never repaired.
"""

from binascii import crc32

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

VERSION = 2
SECTOR = 4096
PAGE = 256
HEADER = 8
MAGIC = b"CRB"
SLOT = 4
FIRST, LAST = 2, 1  # flags of the slots that an entry is spread over
MODULUS = 509  # no two powers of two in a slot leave the same remainder, so one bit can be mended
PARDON = b"\xef"  # an entry: what is unsound just before this is only a write that failed
ONES = b"\0"  # how many each byte has. Setting the next bit up adds one to each count so far
while len(ONES) < 256:
    ONES += bytes([ones + 1 for ones in ONES])
_TRIES = 8

NO_FLASH = "This chip has no safe place to save. A power cut will lose the game."
FAILED = "Saving failed. A power cut will lose the moves from here on."


def zeros(number: int, bits: int) -> int:
    """Stored beside the bits that it counts, this shows up every torn write and half-done erase.

    Those can only leave ones where zeros belong, which lowers the count and raises the stored one.
    """
    while number:
        bits -= ONES[number & 255]
        number >>= 8
    return bits


def seal_header(entry: bytes, previous: bytes = b"") -> bytes:
    """Five bytes as eight. Version 1 sealed every entry so, each chained to the one before."""
    body = entry + (crc32(previous + entry) & 0xFFFF).to_bytes(2, "big")
    return body + bytes((zeros(int.from_bytes(body, "big"), 56),))


def slots_for(entry: bytes | bytearray) -> int:
    return (len(bytes(entry).rstrip(b"\0")) + 1) // 2


def seal(entry: bytes, at: int) -> bytes:
    """The entry as slots for that address: two of its bytes in each, less its trailing zeros."""
    slots, count, entry = b"", slots_for(entry), entry + b"\0"
    for index in range(count):
        flags = FIRST * (index == 0) | LAST * (index == count - 1)
        body = entry[2 * index] << 19 | entry[2 * index + 1] << 11 | flags << 9
        body |= (at // SLOT + index - body) % MODULUS
        check = (body & 0x7FF) << 5 | zeros(body, 27)
        slots += entry[2 * index : 2 * index + 2] + bytes((check >> 8, check & 255))
    return slots


class Journal:
    """Scan it before appending, to find its end.

    While the flash cannot be used, `problem` says why and a copy in RAM stands in for it.
    """

    def __init__(self, nvm: "Any") -> None:
        self.problem = ""
        self.erases = 0
        self.memory = self.nvm = nvm
        self.end = SECTOR
        self.needs_pardon = False
        # Set while an older version's log is carried on. Gives b"" if that cannot hold the entry.
        self.seal_as_found: Callable[[bytes], bytes] | None = None
        if nvm is None:
            self.do_without(NO_FLASH)

    def do_without(self, why: str, copy: bytearray | None = None) -> None:
        self.memory, self.problem = copy or bytearray(SECTOR), why

    def free(self) -> int:
        """In slots of this version."""
        return 0 if self.seal_as_found else (SECTOR - self.end) // SLOT

    def append(self, entry: bytes) -> bool:
        """False if the log must be rewritten instead."""
        if self.seal_as_found:
            data = self.seal_as_found(entry)
            self.end += len(data)
            return bool(data) and self.end <= SECTOR and self.write(self.end - len(data), data)
        tries = 0
        while self.free() >= slots_for(entry) + self.needs_pardon:
            if tries == _TRIES:
                self.do_without(FAILED, self.memory[:])
            tries += 1
            if self.needs_pardon:
                self._put(PARDON)
            elif self._put(entry):
                return True
        return False

    def _put(self, entry: bytes) -> bool:
        """True if it will be read back, which it will even with one wrong bit in a slot."""
        start, slots = self.end, seal(entry, self.end)
        self.end += len(slots)
        self.needs_pardon = not self.write(start, slots)
        if not self.needs_pardon:
            return True
        from cribboard.saving.scan import reads_as

        return reads_as(self.memory, start, slots)

    def write(self, at: int, data: bytes | bytearray) -> bool:
        try:
            self.memory[at : at + len(data)] = data
        except (OSError, RuntimeError):
            return False
        # The chip reports success whatever happened.
        for part in range(0, len(data), PAGE):
            wanted = data[part : part + PAGE]
            if self.memory[at + part : at + part + len(wanted)] != wanted:
                return False
        return True
