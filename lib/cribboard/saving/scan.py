"""Reads the journal's entries back, through torn writes and flipped bits."""

from cribboard.saving.repair import UNREADABLE, is_sound, repaired, repaired_header, split
from cribboard.saving.slots import (
    BLANK_HEADER,
    BODY_BITS,
    BYTE_1_SHIFT,
    BYTE_2_SHIFT,
    COUNT,
    COUNT_BITS,
    FIRST,
    GAP,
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
    version_of,
    zeros,
)

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.saving.journal import Journal

NEWER = (
    "The saved game needs newer firmware. It is kept, and this one is not saved, until New game."
)


class Scan:
    """Going through `entries()` also tells the journal where it ends."""

    def __init__(self, journal: "Journal") -> None:
        self.damaged = False  # A write that was cut short is not damage.
        self.header_lost = False
        self.version = 0
        self._journal = journal

    def entries(self) -> "Iterator[bytes]":
        journal = self._journal
        journal.end, journal.needs_pardon = SECTOR, False
        if journal.nvm is None:
            return
        header = bytes(journal.nvm[:HEADER])
        self.version = version_of(header)
        if not self.version and journal.nvm[: HEADER + 1] != BLANK_HEADER + b"\xff":
            header, self.version = self._repair_header(header)
        if self.version == VERSION:
            yield from self._slots()
        elif self.version == 1:
            from cribboard.saving.version_1 import Version1

            log = Version1(journal, header)
            yield from log.entries()
            self.damaged |= log.damaged
        elif self.version:
            journal.problem, self.damaged = NEWER, False

    def _repair_header(self, header: bytes) -> tuple[bytes, int]:
        whole = repaired_header(header)
        if whole[:3] == MAGIC:
            self.damaged = True
            return whole, whole[3]
        start = self._journal.nvm[:PAGE]
        sound = [at for at in range(HEADER, PAGE, SLOT) if is_sound(*split(start, at), at)]
        ours = len(sound) >= 3  # Other firmware's leftovers would have fewer.
        half_erased = all(byte & letter == letter for byte, letter in zip(header, MAGIC))
        self.damaged = self.header_lost = ours or half_erased
        return header, VERSION if ours else 0

    def _slots(self) -> "Iterator[bytes]":
        journal = self._journal
        end = max(-(-journal.used() // SLOT) * SLOT, HEADER)
        entry = page = b""
        whole = False  # No slot of `entry` is missing so far.
        # Since the last sound slot that began an entry, a slot was repaired or was unreadable.
        doubt = lost = False
        for at in range(HEADER, end, SLOT):
            if at % PAGE == 0 or not page:
                page = journal.nvm[at - at % PAGE : at - at % PAGE + PAGE]
            # `split` and `is_sound` are written out here, as power-on reads up to 1,000 slots.
            first, second, third, last = page[at % PAGE : at % PAGE + SLOT]
            body = first << BYTE_1_SHIFT | second << BYTE_2_SHIFT
            body |= (third << 8 | last) >> COUNT_BITS
            ones = ONES[first] + ONES[second] + ONES[third] + ONES[last >> COUNT_BITS]
            sound = (body - at // SLOT) % MODULUS == 0 and ones + (last & COUNT) == BODY_BITS
            if not sound:
                body = self._repaired(body, last, at)
            if body == UNREADABLE:
                doubt, lost, whole = True, True, False
                continue
            if body & FIRST:
                if body >> BYTE_1_SHIFT == PARDON[0]:
                    doubt, lost, whole = not sound, False, False
                    continue
                if doubt:
                    self.damaged = True
                if lost:
                    yield GAP
                entry, whole, doubt, lost = b"", True, False, False
            doubt = doubt or not sound
            entry += bytes((body >> BYTE_1_SHIFT, body >> BYTE_2_SHIFT & 255))
            if body & LAST and whole:
                whole = False
                yield entry
        journal.end, journal.needs_pardon = end, doubt

    def _repaired(self, body: int, last_byte: int, at: int) -> int:
        count = last_byte & COUNT
        self.damaged = self.damaged or zeros(body, BODY_BITS) > count  # No tear lowers a bit.
        cut_short = last_byte == 0xFF and not self._goes_on(at + SLOT)
        return UNREADABLE if cut_short else repaired(body, count, at)

    def _goes_on(self, at: int) -> bool:
        """Return whether the write before this address was taken to have worked."""
        body, count = split(self._journal.nvm[at : at + SLOT] or bytes(SLOT), 0)
        is_pardon = body & FIRST and body >> BYTE_1_SHIFT == PARDON[0]
        return is_sound(body, count, at) and not is_pardon
