"""A knob each. The question's dial is one side's, and the other side's points wait beside it."""

from cribboard.ui import kinds

if False:  # for the type checker
    from cribboard.ui.question import Question


class Knobs:
    def __init__(self) -> None:
        self.side = 0  # whose points the question holds
        self.waiting = 0  # the other's

    def reach(self, question: "Question", side: int) -> None:
        if question.kind is kinds.PEG and side == 1 - self.side:
            question.selection, self.waiting = self.waiting, question.selection
            self.side = side

    def carry_on(self, question: "Question") -> None:
        """One side's dial is done with. The other's still stands, if there is pegging to do."""
        if self.waiting:
            self.reach(question, 1 - self.side)
        self.waiting = 0

    def show_on(self, question: "Question") -> None:
        if question.kind is kinds.PEG:
            dials = [self.waiting, self.waiting]
            dials[self.side] = question.selection
            question.dials = dials
