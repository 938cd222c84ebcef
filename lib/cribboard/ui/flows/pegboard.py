"""The pegboard: players count, the board pegs."""

from cribboard.rules.moves import PEG, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui import kinds
from cribboard.ui.question import Number

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

LARGEST_PEG = 121


def pegboard(table: "Table") -> "Asking[None]":
    points, side = yield _dial("")
    if points:
        yield from _peg(table, points, side)
    elif side != NOBODY:
        table.tap(side)
    else:
        from cribboard.ui.flows.counter import counter

        yield from counter(table)


def by_hand(table: "Table") -> "Asking[None]":
    """Peg one score by hand, while the referee is scoring."""
    points, side = yield _dial("Peg by hand")
    if points or side != NOBODY:
        yield from _peg(table, points or 1, side)


def _dial(title: str) -> Number:
    dial = Number(kinds.PEG, title, -LARGEST_PEG, LARGEST_PEG, 0)
    dial.takes_sides = True
    return dial


def _peg(table: "Table", points: int, side: int) -> "Asking[None]":
    crib = False
    if side == NOBODY:
        from cribboard.ui.flows.sides import side_named, side_question

        question = side_question(table, f"Peg {points} for whom?", points)
        for each in range(table.game.form.sides if points > 0 and not table.game.referee else 0):
            if not table.build.has(f"side{each + 1}"):  # It has no button to hold.
                option = kinds.AS_CRIB[each]
                question.options.append(option)
                question.labels[option] = table.side_name(each) + "'s crib"
                question.sides[option] = each
        if table.build.has("undo"):  # With no Back on the dial, the last side is one click down.
            question.down_from = table.game.form.sides
        option, pressed = yield question
        side, crib = side_named(question, option, pressed), option in kinds.AS_CRIB
    table.commit(Move(PEG, side=side, points=points, crib=crib))
