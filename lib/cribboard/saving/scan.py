"""Reading the journal's entries back, through torn writes and flipped bits."""

from cribboard.saving.journal import (
    FIRST,
    HEADER,
    LAST,
    MAGIC,
    MODULUS,
    ONES,
    PAGE,
    PARDON,
    SECTOR,
    SLOT,
    VERSION,
    seal_header,
    zeros,
)

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

    from cribboard.saving.journal import Journal

_NEWER = (
    "The saved game needs newer firmware. It is kept, and this one is not saved, until New game."
)
GAP = b"\xee"  # in place of an entry that is lost
_UNREADABLE = -1


class Scan:
    """Going through `entries()` also tells the journal where it ends."""

    def __init__(self, journal: "Journal") -> None:
        self.damaged = False  # by more than a write that was cut short
        self.needs_rewrite = False
        self._journal = journal

    def entries(self) -> "Iterator[bytes]":
        journal = self._journal
        journal.end, journal.needs_pardon, journal.seal_as_found = SECTOR, False, None
        header = bytes(journal.memory[:HEADER])
        version = header[3] if header == seal_header(MAGIC + header[3:5]) else 0
        if not version and header != b"\xff" * HEADER:
            header, version = self._mend_header(header)
        if version == VERSION:
            yield from self._slots()
        elif version == 1:
            from cribboard.saving.version_1 import Version1

            yield from Version1(journal, header).entries(self)
        elif version:
            journal.do_without(_NEWER)
            self.damaged = False

    def used(self) -> int:
        """Where the last byte that is not blank ends."""
        for start in range(SECTOR - PAGE, -1, -PAGE):
            page = bytes(self._journal.memory[start : start + PAGE])
            if page != b"\xff" * PAGE:
                return start + len(page.rstrip(b"\xff"))
        return 0

    def _mend_header(self, header: bytes) -> tuple[bytes, int]:
        from cribboard.saving.version_1 import mended

        whole = mended(header, b"")
        if whole[:3] == MAGIC:
            self.damaged = True
            return whole, whole[3]
        start = self._journal.memory[:PAGE]
        sound = [at for at in range(HEADER, PAGE, SLOT) if _is_sound(*_split(start, at), at)]
        self.needs_rewrite = len(sound) >= 3  # which other firmware's leftovers would not have
        half_erased = all(byte & letter == letter for byte, letter in zip(header, MAGIC))
        self.damaged = self.needs_rewrite or half_erased
        return header, VERSION if self.needs_rewrite else 0

    def _slots(self) -> "Iterator[bytes]":
        journal = self._journal
        end = max(-(-self.used() // SLOT) * SLOT, HEADER)
        entry = page = b""
        whole = False  # no slot of `entry` is missing so far
        doubt = lost = False  # about the slots since the last sound one that began an entry
        for at in range(HEADER, end, SLOT):
            if at % PAGE == 0 or not page:
                page = journal.memory[at - at % PAGE : at - at % PAGE + PAGE]
            # _split and _is_sound, written out: at power-on this is done for up to 1,000 slots.
            first, second, third, last = page[at % PAGE : at % PAGE + SLOT]
            body, count = first << 19 | second << 11 | third << 3 | last >> 5, last & 31
            ones = ONES[first] + ONES[second] + ONES[third] + ONES[last >> 5]
            sound = (body - at // SLOT) % MODULUS == 0 and ones + count == 27
            if not sound:
                self.damaged = self.damaged or zeros(body, 27) > count  # no tear lowers a bit
                cut_short = last == 0xFF and not self._goes_on(at + SLOT)
                body = _UNREADABLE if cut_short else _mended(body, count, at)
            if body == _UNREADABLE:
                doubt, lost, whole = True, True, False
                continue
            if body >> 9 & FIRST:
                if body >> 19 == PARDON[0]:
                    doubt, lost, whole = not sound, False, False
                    continue
                if doubt:
                    self.damaged = True
                if lost:
                    self.needs_rewrite = True
                    yield GAP
                entry, whole, doubt, lost = b"", True, False, False
            doubt = doubt or not sound
            entry += bytes((body >> 19, body >> 11 & 255))
            if body >> 9 & LAST and whole:
                whole = False
                yield entry
        journal.end, journal.needs_pardon = end, doubt

    def _goes_on(self, at: int) -> bool:
        """Whether the write before this address was taken to have worked."""
        body, count = _split(self._journal.memory[at : at + SLOT] or bytes(SLOT), 0)
        return _is_sound(body, count, at) and not _is_pardon(body)


def _is_pardon(body: int) -> bool:
    return bool(body >> 9 & FIRST) and body >> 19 == PARDON[0]


def reads_as(memory: "Any", start: int, slots: bytes) -> bool:
    written = memory[start : start + len(slots)]
    return all(
        written[at + SLOT - 1] != 0xFF
        and _mended(*_split(written, at), start + at) == _split(slots, at)[0]
        for at in range(0, len(slots), SLOT)
    )


def _split(data: bytes, at: int) -> tuple[int, int]:
    """A slot's 27 bits, and its count of their zeros."""
    last = data[at + 3]
    return data[at] << 19 | data[at + 1] << 11 | data[at + 2] << 3 | last >> 5, last & 31


def _is_sound(body: int, count: int, at: int) -> bool:
    return (body - at // SLOT) % MODULUS == 0 and zeros(body, 27) == count


def _mended(body: int, count: int, at: int) -> int:
    """The slot's 27 bits, if at most one of its bits is wrong."""
    for bit in range(27):
        if _is_sound(body ^ 1 << bit, count, at):
            return body ^ 1 << bit
    for wrong in (0, 1, 2, 4, 8, 16):
        if _is_sound(body, count ^ wrong, at):
            return body
    return _UNREADABLE
