"""The recent moves, and a row for each way of mending one."""

from cribboard.rules import moves
from cribboard.rules.cards import RuleError
from cribboard.ui import menu_kinds
from cribboard.ui.dial import LARGEST_PEG
from cribboard.ui.items import Item, choose
from cribboard.ui.move_names import move_name
from cribboard.ui.question import Number, Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

_FARTHEST_BACK = 250


class _Slip:
    """A move that was made `back` moves ago."""

    def __init__(self, table: "Table", back: int, move: moves.Move) -> None:
        self.table = table
        self.back = back
        self.move = move
        self.points = move.points
        if move.kind in moves.HANDS:
            self.points = moves.claimed(move.worth(), move.claim)

    def label(self) -> str:
        return move_name(self.table, self.move, with_points=False)

    def figure(self) -> str:
        scores = self.move.kind == moves.PEG or self.move.kind in moves.HANDS
        return f"{self.points:+d}" if scores else ""

    def mend(self, side: int, points: int | None = None) -> None:
        mend = moves.Move(moves.MEND, back=self.back, side=side)
        if points is not None:
            mend.points, mend.repegs = points, True
        self.table.commit(mend)


def _slips(table: "Table") -> list[_Slip]:
    history = table.store.history
    found: list[_Slip] = []
    for back in range(1, min(len(history), _FARTHEST_BACK) + 1):
        move = history.standing(len(history) - back)
        found += [_Slip(table, back, move)] if move else []
        if len(found) == len(menu_kinds.MOVES.options):
            break
    return found


def recent_moves(table: "Table") -> "Asking[Lead]":
    slips = _slips(table)
    if not slips:
        raise RuleError("no moves yet")
    options = menu_kinds.MOVES.options[: len(slips)]
    question = Question(menu_kinds.MOVES, "Newest first", options[0], options)
    question.labels, question.values, question.sides = {}, {}, {}
    for option, slip in zip(options, slips):
        question.labels[option] = slip.label()
        question.values[option] = (slip.figure(), abs(slip.points))
        if slip.move.kind in moves.BY_SIDE:
            question.sides[option] = slip.move.side
    option, _ = yield question

    slip = slips[options.index(option)]
    if table.game.referee or slip.move.kind not in moves.BY_SIDE:
        raise RuleError("only Undo can take that back")
    title = f"{slip.label()} {slip.figure()}"
    return (yield from choose(menu_kinds.MEND, title, ITEMS, slip, ""))


def _change_points(slip: _Slip) -> "Asking[None]":
    title = slip.table.side_name(slip.move.side) + " should have"
    points, _ = yield Number(menu_kinds.NUMBER, title, -LARGEST_PEG, LARGEST_PEG, slip.points)
    if points != slip.points:
        slip.mend(slip.move.side, points)


def _give_item(side: int) -> Item:
    return Item(
        f"give{side + 1}",
        f"Give to side {side + 1}",
        title=lambda slip: "Give to " + slip.table.side_name(side),
        does=lambda slip: slip.mend(side),
        offered=lambda slip: slip.move.side != side < slip.table.game.form.sides,
    )


ITEMS = (
    _give_item(0),
    _give_item(1),
    _give_item(2),
    Item("change", "Change the points", asks=_change_points),
    Item("remove", "Remove it", does=lambda slip: slip.mend(slip.move.side, 0)),
)
