"""Asking which side takes some points."""

from cribboard.rules.cards import RuleError
from cribboard.rules.setup import MOST_SIDES, NOBODY
from cribboard.ui import kinds
from cribboard.ui.question import BACK_OPTION, Question

if False:  # for the type checker
    from collections.abc import Sequence
    from typing import Any

    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


class _Sided(Question):
    """Its `sides`, if it has any, are offered the points that are its `subject`."""

    def worth(self) -> int:
        return self.subject or 0

    def ghosts(self) -> list[int]:
        offered = [self.selection] if self.selection else self.options
        sides = [self.sides.get(option) for option in offered]
        return [self.worth() * (side in sides) for side in range(MOST_SIDES)]


class AfterAPush(_Sided):
    """A question that a stray push of the knob may have opened.

    Turns also reach the question `behind` it, and a side's button answers that one, just as if
    there had been no push.
    """

    expires = True

    def stand_before(self, table: "Table", behind: Question, selection: "Any") -> None:
        behind.set_aside(selection)
        behind.options = [option for option in behind.options if option != BACK_OPTION]
        self._behind = behind
        self._buttons = len(table.sides_without_buttons()) < table.game.form.sides
        self._tell()

    def reach(self, side: int) -> None:
        self._behind.reach(side)

    def step(self, detents: int) -> str:
        self._behind.step(detents)
        self._tell()
        return super().step(detents)

    def press(self, side: int) -> bool:
        if side == NOBODY:
            return super().press(side)
        self.selection = None  # The dial may have stopped on Back.
        return self._behind.press(side)

    def hold(self, side: int) -> bool:
        return self._behind.hold(side) and self.press(side)

    def _tell(self) -> None:
        points = self._behind.to_peg()
        self.text = f"Or your button: {points:+d}" if points and self._buttons else ""


class _Whom(AfterAPush):
    def step(self, detents: int) -> str:
        was_blank = self.selection is None
        super().step(detents)
        if was_blank and detents == -1 and self.selection in kinds.AS_CRIB:
            self.selection = kinds.SEATS[self.sides[self.selection]]  # One click passes no deal.
        return ""


def ask_whom(table: "Table", behind: "Any", selection: "Any") -> "Asking[int]":
    """OK was pressed on some points. Return their side, and leave the final points on `behind`."""
    question, sides = _Whom(kinds.SIDE, ""), table.sides_without_buttons()
    question.stand_before(table, behind, selection)
    question.subject = behind.to_peg()
    question.title = f"Peg {question.subject} for whom?"
    _list_sides(table, question, sides)
    for side in sides if behind.kind is kinds.PEG and behind.can_be_a_crib() else ():
        option = kinds.AS_CRIB[side]
        question.options.append(option)
        question.labels[option], question.sides[option] = table.side_name(side) + "'s crib", side
    option, pressed = yield question
    if pressed != NOBODY:
        return pressed
    behind.set_aside(selection)
    behind.crib = option in kinds.AS_CRIB
    return question.sides[option]


class _Caller(_Sided):
    def press(self, side: int) -> bool:
        if side != NOBODY:
            if side not in self.sides.values():
                raise RuleError("that side cannot take these points")
            self.selection = kinds.SEATS[side]
        return super().press(NOBODY)


def ask_who_called(table: "Table", missed: int, claimant: int) -> "Asking[int]":
    question = _Caller(kinds.SIDE, "Who called muggins?")
    question.subject = missed
    _list_sides(table, question, [s for s in range(table.game.form.sides) if s != claimant])
    option, _ = yield question
    return question.sides[option]


def _list_sides(table: "Table", question: Question, sides: "Sequence[int]") -> None:
    question.sides = {kinds.SEATS[side]: side for side in sides}
    question.labels = {kinds.SEATS[side]: table.side_name(side) for side in sides}
    question.options = [kinds.SEATS[side] for side in sides]
