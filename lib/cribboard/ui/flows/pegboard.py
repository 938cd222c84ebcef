"""The pegboard: players count, the board pegs."""

from cribboard.rules.setup import NOBODY
from cribboard.ui.dial import Dial

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def pegboard(table: "Table") -> "Asking[None]":
    """The menu opens this in a refereed game too, to peg one score by hand."""
    if len(table.build.knobs) > 1:
        from cribboard.ui.knobs import OwnDials

        dial: Dial = OwnDials(table)
    else:
        dial = Dial(table)
    points, side = yield dial
    if side == NOBODY and points:
        from cribboard.ui.flows.sides import ask_whom

        side = yield from ask_whom(table, dial, points)
    elif side == NOBODY and not table.game.referee:
        from cribboard.ui.flows.counter import counter

        side = yield from counter(table, dial)
    if side != NOBODY:
        dial.peg(side)
