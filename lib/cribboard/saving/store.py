"""The one way to change the game: check the change, save it, then print it."""

from cribboard.rules import moves
from cribboard.rules.history import History
from cribboard.rules.setup import Setup, unpack_setup
from cribboard.saving.preferences import Preferences

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterator

    from cribboard.saving.journal import Journal

# First bytes of the entries that are not moves.
UNDO, JOIN, PREFERENCES, MATCH, BASE, GAME, HANG = range(0xE0, 0xE7)

ENTRIES_WITHOUT_ERASE = 500
MOVES_KEPT = 400
DAMAGED = "Part of the saved game was damaged. Check the pegs."


def _entry(kind: int, data: bytes = b"") -> bytes:
    return (bytes((kind,)) + data + bytes(4))[: moves.SIZE]


def _opening(history: History) -> list[bytes]:
    """GAME comes last: a new game exists only once all of it is written."""
    setup, base = history.setup.pack(), history.base()
    parts = [_entry(BASE, base[at : at + 4]) for at in range(0, len(base), 4)]
    return [_entry(MATCH, setup[:4])] + parts + [_entry(GAME, setup[4:])]


class Store:
    def __init__(self, journal: "Journal", say: "Callable[[str], None]") -> None:
        self.journal = journal
        self.history = History(Setup())
        self.preferences = Preferences()
        self.problem = ""
        self._say = say
        if not self._load():
            self._rewrite()

    def commit(self, move: moves.Move) -> None:
        packed = move.pack()
        self.history.add(packed)
        self._save(packed)
        self._print(move)

    def join(self) -> None:
        """One more point on the latest move, a tap."""
        move = self.history.move(len(self.history) - 1)
        move.points += 1
        self.history.undo()
        self.history.add(move.pack())
        self._save(_entry(JOIN))
        self._print(move, "  # joined with the tap before")

    def undo(self, count: int = 1) -> None:
        self.history.undo(count)
        self._save(_entry(UNDO, bytes((count,))))
        self._say("undo" if count == 1 else f"undo  # {count} moves")

    def new_game(self, setup: Setup) -> None:
        from cribboard.rules.record import setup_line

        self.history, self.problem = History(setup), ""
        opening = _opening(self.history)
        # Three to spare, for slots that a power cut tears.
        if self.journal.problem or self.journal.free() < ENTRIES_WITHOUT_ERASE + len(opening) + 3:
            self._rewrite(reclaim=True)
        else:
            for entry in opening:
                self._save(entry)
        self._say(setup_line(setup))

    def save_preferences(self) -> None:
        self._save(_entry(PREFERENCES, self.preferences.pack()))

    def _print(self, move: moves.Move, remark: str = "") -> None:
        from cribboard.rules.record import move_lines

        self._say("\n".join(move_lines(move)) + remark)

    def _save(self, entry: bytes) -> None:
        if not self.journal.append(entry):
            self._rewrite()

    def _rewrite(self, reclaim: bool = False) -> None:
        self.history.forget_all_but(MOVES_KEPT)
        self.journal.rewrite(self._everything(), reclaim)

    def _everything(self) -> "Iterator[bytes]":
        yield _entry(PREFERENCES, self.preferences.pack())
        yield from _opening(self.history)
        packed = self.history.packed
        for at in range(0, len(packed), moves.SIZE):
            yield bytes(packed[at : at + moves.SIZE])

    def _load(self) -> bool:
        """False if the journal holds no game that can be appended to."""
        pending = opening = b""
        packed = bytearray()
        for entry in self.journal.entries():
            kind = entry[0]
            if kind < UNDO:
                packed.extend(entry)
            elif kind == UNDO:
                packed = packed[: max(len(packed) - entry[1] * moves.SIZE, 0)]
            elif kind == JOIN and packed:
                packed[1 - moves.SIZE] = packed[1 - moves.SIZE] + 1 & 255
            elif kind == PREFERENCES:
                self.preferences = Preferences(entry[1:])
            elif kind == MATCH:
                pending = entry[1:]
            elif kind == BASE:
                pending += entry[1:]
            elif kind == GAME:
                opening, packed = pending[:4] + entry[1:] + pending[4:], bytearray()
        if not opening:
            return False
        try:
            self.history = History(unpack_setup(opening), opening[8:])
            for at in range(0, len(packed), moves.SIZE):
                self.history.add(packed[at : at + moves.SIZE])
        except (ValueError, IndexError):
            self.problem = DAMAGED
            return False
        return True


def note_hang(journal: "Journal") -> int:
    """Record a watchdog restart. Returns how many there have been with nothing saved between."""
    hangs = 1
    for entry in journal.entries():
        hangs = hangs + 1 if entry[0] == HANG else 1
    # A hang that cannot be counted could recur for ever, so it counts as one too many.
    return hangs if journal.append(_entry(HANG)) and not journal.problem else 255
