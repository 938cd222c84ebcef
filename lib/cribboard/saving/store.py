"""The one way to change what is saved: check the change, then save it."""

from cribboard.rules.setup import Setup
from cribboard.saving import codec
from cribboard.saving.history import History, Past

if False:  # for the type checker
    from cribboard.rules.moves import Move
    from cribboard.saving.journal import Journal

_ROOM_TO_SPARE = 400  # slots


class Store:
    """What is seldom done, from a new game to the notebook, is in games.py."""

    def __init__(self, journal: "Journal") -> None:
        from cribboard.saving.waking import DAMAGED, Saved

        saved = Saved(journal)
        self.journal = journal
        self.preferences = saved.preferences
        self.past: Past = saved.past
        self.history = saved.game.played() if saved.game else History(Setup())
        senseless = bool(saved.game and saved.game.packed != self.history.packed)
        self.problem = DAMAGED if saved.damaged or senseless else ""
        if saved.needs_rewrite or senseless:
            self.rewrite()

    def commit(self, move: "Move") -> None:
        packed = codec.pack_move(move)
        self.history.add(packed)
        self.save(packed)
        checkpoint = self.history.game.referee and self.history.checkpoint_to_save()
        if checkpoint and self.journal.free() > _ROOM_TO_SPARE:
            self.save(codec.pack_checkpoint(*checkpoint))

    def join(self) -> None:
        """One more point on the latest move, a tap."""
        packed = codec.one_more_point(self.history.packed[-codec.MOVE_SIZE :])
        self.history.undo()
        self.history.add(packed)
        self.save(bytes((codec.JOIN,)))

    def undo(self, count: int = 1) -> None:
        self.history.undo(count)
        self.save(bytes((codec.UNDO, count)))

    def save_preferences(self) -> None:
        from cribboard.saving import codec_games

        self.save(codec_games.pack_preferences(self.preferences))

    def save(self, entry: bytes) -> None:
        """Call once the change that it records has been made."""
        if not self.journal.append(entry):
            self.rewrite()

    def rewrite(self, reclaim: bool = False) -> None:
        from cribboard.saving.compaction import everything, rewrite

        rewrite(self.journal, everything(self), reclaim)
