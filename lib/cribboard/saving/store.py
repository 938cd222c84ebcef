"""The one way to change what is saved: check the change, then save it."""

from cribboard.rules.moves import DEALER, REFEREE
from cribboard.rules.setup import NOBODY, Setup
from cribboard.saving import codec
from cribboard.saving.history import History, OtherGames
from cribboard.saving.slots import SECTOR

if False:  # for the type checker
    from cribboard.rules.moves import Move
    from cribboard.saving.journal import Journal

_SLOTS_BEFORE_CHECKPOINTS = 400  # With no more free than these, the moves need them all.


class Store:
    """The changes that are seldom made are in games.py, solo.py and tally.py."""

    def __init__(self, journal: "Journal") -> None:
        from cribboard.saving.waking import DAMAGED, SavedState

        saved = SavedState(journal)
        self.journal = journal
        self.preferences = saved.preferences
        self.others: OtherGames = saved.others
        self.history = saved.game.played() if saved.game else History(Setup())
        senseless = bool(saved.game and len(saved.game.packed) != len(self.history))
        self.problem = saved.problem or (DAMAGED if senseless else "")
        self._rewrite_owed = saved.needs_rewrite or senseless
        if self._rewrite_owed:
            journal.end = SECTOR  # This log takes no more, so the next change rewrites it.
        if not self.problem:  # Damage is left as it is, to be found again, until it has been told.
            self.rewrite_if_owed()

    def commit(self, move: "Move") -> None:
        if move.kind in (DEALER, REFEREE) and self.history.game.form.five_card:
            # This is saved with the move, so that mending an earlier one cannot change it.
            move.late = not self.history.game.three_for_last_can_move()
        packed, winner = codec.pack_move(move), self.history.game.winner
        self.history.add(packed)
        self._save_after_a_win_by(winner, packed)
        checkpoint = self.history.game.referee and self.history.checkpoint_to_save()
        if checkpoint and self.journal.free() > _SLOTS_BEFORE_CHECKPOINTS:
            self.save(codec.pack_checkpoint(*checkpoint))

    def join(self) -> None:
        """Add a point to the latest move, which was a tap."""
        packed = codec.one_more_point(self.history.packed[len(self.history) - 1])
        self.history.undo()
        self.history.add(packed)
        self.save(bytes((codec.JOIN,)))

    def undo(self, count: int = 1) -> None:
        winner = self.history.game.winner
        self.history.undo(count)
        self._save_after_a_win_by(winner, bytes((codec.UNDO, count)))

    def save_preferences(self) -> None:
        from cribboard.saving import codec_games

        self.save(codec_games.pack_preferences(self.preferences))

    def save(self, entry: bytes) -> None:
        """Call this once the change that the entry records has been made."""
        if not self.journal.append(entry):
            self.rewrite()

    def rewrite_if_owed(self) -> None:
        """Replace a log that is damaged, old or not ours, unless that would put it at risk."""
        journal = self.journal
        if self._rewrite_owed and not (journal.spare_problem and journal.used()):
            self.rewrite()

    def rewrite(self, retry: bool = False) -> None:
        from cribboard.saving import erasing
        from cribboard.saving.compaction import everything

        entries = everything(self.history, self.others, self.preferences)
        erasing.rewrite(self.journal, entries, retry)
        self._rewrite_owed = False

    def _save_after_a_win_by(self, winner: int, entry: bytes) -> None:
        if winner in (NOBODY, self.history.game.winner):
            self.save(entry)
        else:  # The change took the win back, and that side's wins may have been set to 0.
            from cribboard.saving.tally import save_with_wins

            save_with_wins(self, entry, winner)
