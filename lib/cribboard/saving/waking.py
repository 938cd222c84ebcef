"""Reading the journal at power-on."""

from cribboard.saving import codec
from cribboard.saving.codec import MOVE_SIZE
from cribboard.saving.history import History

if False:  # for the type checker
    from cribboard.saving.journal import Journal
    from cribboard.saving.store import Store

DAMAGED = "Part of the saved game was damaged. Check the pegs."


def wake(store: "Store") -> bool:
    """Fill the store. False if the journal holds no game that can be appended to."""
    pending: list[bytes] = []
    opening: list[bytes] = []
    packed = bytearray()
    for entry in store.journal.entries():
        kind = entry[0]
        if codec.is_move(entry):
            packed.extend(entry)
        elif kind == codec.UNDO:
            packed = packed[: max(len(packed) - entry[1] * MOVE_SIZE, 0)]
        elif kind == codec.JOIN and packed:
            packed[-MOVE_SIZE:] = codec.one_more_point(packed[-MOVE_SIZE:])
        elif kind == codec.PREFERENCES:
            store.preferences = codec.unpack_preferences(entry)
        elif kind == codec.MATCH:
            pending = [entry]
        elif kind == codec.BASE:
            pending.append(entry)
        elif kind == codec.GAME:
            opening, packed = pending + [entry], bytearray()
    if not opening:
        return False
    try:
        store.history = History(*codec.unpack_opening(opening))
        for at in range(0, len(packed), MOVE_SIZE):
            store.history.add(packed[at : at + MOVE_SIZE])
    except (ValueError, IndexError):
        store.problem = DAMAGED
        return False
    return True


def note_hang(journal: "Journal") -> int | None:
    """Record a hang. Returns how many have come with nothing saved between, if that can be kept."""
    hangs = 1
    for entry in journal.entries():
        hangs = hangs + 1 if entry[0] == codec.HANG else 1
    return hangs if journal.append(codec.entry(codec.HANG)) and not journal.problem else None
