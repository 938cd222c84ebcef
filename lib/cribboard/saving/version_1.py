"""Reads a log in version 1 of the format as today's entries, so that it can be converted."""

from cribboard.saving import codec_games
from cribboard.saving.repair import repaired_header
from cribboard.saving.slots import GAP, HEADER, seal_header, zeros

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.saving.journal import Journal

_SLOT = 8
_ENTRY = 5
_MATCH, _BASE, _GAME = 0xE3, 0xE4, 0xE5  # A game's opening took several entries.


def _follows(slot: bytes, previous: bytes) -> bool:
    return slot == seal_header(slot[:_ENTRY], previous)


class Version1:
    def __init__(self, journal: "Journal", header: bytes) -> None:
        self.damaged = False
        self._journal = journal
        self._previous = header

    def entries(self) -> "Iterator[bytes]":
        match = base = b""
        for entry in self._sound_entries():
            if entry[0] == _MATCH:
                match, base = entry[1:], b""
            elif entry[0] == _BASE:
                base += entry[1:]
            elif entry[0] == _GAME:
                yield codec_games.game_from_version_1(match + entry[1:], base)
            else:
                yield entry

    def _sound_entries(self) -> "Iterator[bytes]":
        journal = self._journal
        end = -(-journal.used() // _SLOT) * _SLOT
        skipped: list[bytes] = []  # The slot after a tear is chained to the one before the tear.
        for at in range(HEADER, end + _SLOT, _SLOT):
            slot = bytes(journal.nvm[at : at + _SLOT]) if at < end else b""
            if skipped and not (slot and _follows(slot, self._previous)):
                whole = repaired_header(skipped[-1], self._previous)
                if whole and (not slot or _follows(slot, whole)):
                    self.damaged, self._previous, skipped = True, whole, []
                    yield whole[:_ENTRY]
            if slot and _follows(slot, self._previous):
                self._previous, skipped = slot, []
                yield slot[:_ENTRY]
            elif slot and skipped and _is_untorn(slot):  # The slot before is beyond repair.
                break
            elif slot and slot != b"\xff" * _SLOT:
                skipped.append(slot)
        if slot:
            self.damaged = True
            yield GAP


def _is_untorn(slot: bytes) -> bool:
    return zeros(int.from_bytes(slot[:-1], "big"), 56) == slot[-1]
