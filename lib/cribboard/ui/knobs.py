"""A knob each. Each side has a dial of its own, and the question holds one of them at a time."""

from cribboard.rules.setup import NOBODY
from cribboard.ui import kinds

if False:  # for the type checker
    from cribboard.ui.question import Question
    from cribboard.ui.table import Change, Table


class Knobs:
    def __init__(self, table: "Table") -> None:
        self.dials = [0, 0]
        self._table = table
        self._side = 0  # whose dial the question holds
        self._turned_last = 0
        self._turned_after = [0, 0]  # how many moves had been made when each dial last turned
        table.listeners.append(self._on_change)

    def reach(self, question: "Question", side: int) -> None:
        if question.kind is kinds.PEG and side < len(self.dials):
            self._side, question.selection = side, self.dials[side]

    def note_turn(self, question: "Question") -> None:
        if question.kind is kinds.PEG:
            side = self._turned_last = self._side
            self.dials[side], self._turned_after[side] = question.selection, self._moves()

    def undo_turn(self) -> bool:
        """Clear the dial that was turned last. Return False if a move has been made since."""
        for side in (self._turned_last, 1 - self._turned_last):
            if self.dials[side] and self._turned_after[side] >= self._moves():
                self.dials[side] = 0
                return True
        return False

    def show_on(self, question: "Question") -> None:
        game = self._table.game
        if question.kind is kinds.PEG:
            if not question.dials and not self.dials[self._side]:  # The question is a new one.
                self._side = 1 - self._side
            self.reach(question, self._side)
            question.dials = self.dials
        elif game.referee or game.winner != NOBODY:
            self.dials = [0, 0]

    def _moves(self) -> int:
        history = self._table.store.history
        return history.forgotten + len(history)

    def _on_change(self, change: "Change") -> None:
        if change.new_game:
            self.dials = [0, 0]
        elif change.made and change.made.points == self.dials[self._side]:
            self.dials[self._side] = 0
