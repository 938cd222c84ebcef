"""The pegboard's question: some points, and then whose they are."""

from cribboard.rules.moves import PEG, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.question import Number

if False:  # for the type checker
    from cribboard.ui.table import Table

LARGEST_PEG = 121


class Dial(Number):
    takes_sides = expires = True
    crib = False  # The points are a crib's.

    def __init__(self, table: "Table") -> None:
        title = "Peg by hand" if table.game.referee else ""
        super().__init__(kinds.PEG, title, -LARGEST_PEG, LARGEST_PEG, 0)
        self.table = table
        self.repeats = () if table.tapped_by == NOBODY else (gestures.SIDE,)

    def worth(self) -> int:
        return int(self.selection)

    def press(self, side: int) -> bool:
        if side == NOBODY and self.selection and not self.table.sides_without_buttons():
            self.table.notice = f"{self.selection:+d} is on the dial. Press your button"
            return False
        return True

    def hold(self, side: int) -> bool:
        self.crib = self.can_be_a_crib()
        return self.crib or super().hold(side)

    def can_be_a_crib(self) -> bool:
        return self.selection >= 0 and not self.table.game.referee

    def peg(self, side: int) -> None:
        """With nothing dialled, a press is one point and a hold makes it that side's deal."""
        table = self.table
        if self.selection or table.game.referee:
            table.commit(Move(PEG, side=side, points=self.selection or 1, crib=self.crib))
        elif self.crib:
            table.give_the_deal(side)
        else:
            table.tap(side)
