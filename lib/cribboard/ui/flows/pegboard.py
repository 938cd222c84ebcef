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
    dial = Number(kinds.PEG, "", -LARGEST_PEG, LARGEST_PEG, 0)
    dial.takes_sides = True
    points, side = yield dial
    if points:
        if side == NOBODY:
            from cribboard.ui.flows.hands import ask_side

            side = yield from ask_side(table, f"Peg {points} for whom?", points)
        table.commit(Move(PEG, side=side, points=points))
    elif side != NOBODY:
        table.tap(side)
    else:
        from cribboard.ui.flows.counter import counter

        yield from counter(table)
