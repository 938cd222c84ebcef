"""An append-only list of entries in one sector of NOR flash. scan.py reads it.

On an RP2 chip, writing to blank bytes of nvm only programs them; any other write erases the
whole sector first. So a slot is written once and never corrected.
"""

from cribboard.saving.slots import PAGE, PARDON, SECTOR, SLOT, seal, slots_for

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

FAULT, FAULTS_FORGIVEN = b"\xe6\x00", b"\xe6\x01"
_TRIES = 8
_SLOTS_FOR_FAULTS = 4  # Play leaves these free, so that a fault can be counted in a full log.

NO_FLASH = "This chip has no safe place to save. A power cut will lose the game."
FAILED = "Saving failed. A power cut will lose the moves from here on."


class Journal:
    """It must be scanned before anything is appended, to find its end.

    While the flash cannot be used, `problem` says why, and nothing is written.
    `erase_safely` erases by way of the spare. A copy of the sector in memory needs none.
    """

    def __init__(self, nvm: "Any", erase_safely: "Callable[[Journal], None] | None" = None) -> None:
        self.nvm = nvm
        self.problem = NO_FLASH if nvm is None else ""
        self.spare_problem = ""  # With one, an erase is a risk, and is put off.
        self.erase_safely = erase_safely
        # An erase must be one write, and later on the heap may have no gap this large.
        self.image = bytearray(SECTOR)
        self.erases = 0
        self.end = SECTOR
        self.needs_pardon = False

    def used(self) -> int:
        """Return where the last byte that is not blank ends."""
        for start in range(SECTOR - PAGE, -1, -PAGE):
            page = bytes(self.nvm[start : start + PAGE])
            if page != b"\xff" * PAGE:
                return start + len(page.rstrip(b"\xff"))
        return 0

    def free(self) -> int:
        """Return how many slots are left for play."""
        return max((SECTOR - self.end) // SLOT - _SLOTS_FOR_FAULTS, 0)

    def append(self, entry: bytes, fault: bool = False) -> bool:
        """Return False if the log must be rewritten instead."""
        tries, limit = 0, SECTOR if fault else SECTOR - SLOT * _SLOTS_FOR_FAULTS
        while self.end + SLOT * (slots_for(entry) + self.needs_pardon) <= limit:
            if tries == _TRIES:
                self.problem = FAILED
            tries += 1
            if self.needs_pardon:
                self._put(PARDON)
            elif self._put(entry):
                return True
        return False

    def forgive_faults(self) -> None:
        """Start the count of faults again."""
        self.append(FAULTS_FORGIVEN, fault=True)

    def _put(self, entry: bytes) -> bool:
        """Return True if the entry can be read back, as it can with one wrong bit in a slot."""
        start, slots = self.end, seal(entry, self.end)
        self.end += len(slots)
        self.needs_pardon = not self.write(start, slots)
        if not self.needs_pardon:
            return True
        from cribboard.saving.repair import reads_as

        return reads_as(self.nvm[start : self.end], slots, start)

    def write(self, at: int, data: bytes | bytearray) -> bool:
        if self.problem:
            return True
        try:
            self.nvm[at : at + len(data)] = data
        except (OSError, RuntimeError):
            return False
        # The chip reports success whatever happened.
        for part in range(0, len(data), PAGE):
            wanted = data[part : part + PAGE]
            if self.nvm[at + part : at + part + len(wanted)] != wanted:
                return False
        return True
