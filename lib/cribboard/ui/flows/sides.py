"""Asking which side takes some points."""

from cribboard.rules.cards import RuleError
from cribboard.rules.setup import NOBODY
from cribboard.ui import kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def side_question(table: "Table", title: str, points: int, but: int = NOBODY) -> Question:
    question = Question(kinds.SIDE, title, None, ())
    question.labels, question.sides = {}, {}
    for side in range(table.game.form.sides):
        if side != but:
            option = kinds.SIDE.options[side]
            question.options.append(option)
            question.labels[option], question.sides[option] = table.side_name(side), side
    question.points = points
    question.takes_sides = True
    return question


def side_named(question: Question, option: str, pressed: int) -> int:
    if pressed != NOBODY and pressed not in question.sides.values():
        raise RuleError("that side cannot take these points")
    return question.sides[option] if pressed == NOBODY else pressed


def ask_side(table: "Table", title: str, points: int, but: int = NOBODY) -> "Asking[int]":
    question = side_question(table, title, points, but)
    option, pressed = yield question
    return side_named(question, option, pressed)
