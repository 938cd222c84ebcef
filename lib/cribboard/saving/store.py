"""The one way to change the game: check the change, then save it."""

from cribboard.rules.setup import Setup
from cribboard.saving import codec
from cribboard.saving.history import History
from cribboard.saving.preferences import Preferences

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.rules.moves import Move
    from cribboard.saving.journal import Journal

ENTRIES_WITHOUT_ERASE = 500
MOVES_KEPT = 400


class Store:
    def __init__(self, journal: "Journal") -> None:
        from cribboard.saving.waking import wake

        self.journal = journal
        self.history = History(Setup())
        self.preferences = Preferences()
        self.problem = ""
        if not wake(self):
            self._rewrite()

    def commit(self, move: "Move") -> None:
        packed = codec.pack_move(move)
        self.history.add(packed)
        self._save(packed)

    def join(self) -> None:
        """One more point on the latest move, a tap."""
        packed = codec.one_more_point(self.history.packed[-codec.MOVE_SIZE :])
        self.history.undo()
        self.history.add(packed)
        self._save(codec.entry(codec.JOIN))

    def undo(self, count: int = 1) -> None:
        self.history.undo(count)
        self._save(codec.entry(codec.UNDO, bytes((count,))))

    def new_game(self, setup: Setup) -> None:
        self.history, self.problem = History(setup), ""
        opening = codec.pack_opening(setup, b"")
        # Three to spare, for slots that a power cut tears.
        if self.journal.problem or self.journal.free() < ENTRIES_WITHOUT_ERASE + len(opening) + 3:
            self._rewrite(reclaim=True)
        else:
            for entry in opening:
                self._save(entry)

    def save_preferences(self) -> None:
        self._save(codec.pack_preferences(self.preferences))

    def _save(self, entry: bytes) -> None:
        if not self.journal.append(entry):
            self._rewrite()

    def _rewrite(self, reclaim: bool = False) -> None:
        self.history.forget_all_but(MOVES_KEPT)
        self.journal.rewrite(self._everything(), reclaim)

    def _everything(self) -> "Iterator[bytes]":
        yield codec.pack_preferences(self.preferences)
        yield from codec.pack_opening(self.history.setup, self.history.base())
        packed = self.history.packed
        for at in range(0, len(packed), codec.MOVE_SIZE):
            yield bytes(packed[at : at + codec.MOVE_SIZE])
