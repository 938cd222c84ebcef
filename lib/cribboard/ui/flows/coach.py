"""Learning and playing alone: a row for each item, and what choosing it does."""

from cribboard.rules.cards import RuleError
from cribboard.rules.setup import BEST, GENTLE, NOBODY
from cribboard.ui import menu_kinds
from cribboard.ui.gestures import OK
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def coach(table: "Table") -> "Asking[Lead]":
    solo = table.game.setup.opponent
    if not solo:
        _need_screen(table)
    first = "leave" if solo else "throw"
    repeats = (OK,) if solo and table.game.winner != NOBODY else ()  # OK twice then leaves.
    return choose(menu_kinds.COACH, "Learn and play", ITEMS, table, first, repeats)


def _need_screen(table: "Table") -> None:
    if not table.has_screen:
        raise RuleError("that needs a screen")


def _open(table: "Table", name: str) -> "Lead":
    _need_screen(table)
    return name


def _switch(table: "Table", opponent: int) -> "Asking[Lead]":
    if opponent:
        _need_screen(table)
    if table.game.setup.opponent and table.store.history.packed and table.game.winner == NOBODY:
        question = Question(menu_kinds.CONFIRM, "End this game?", "no")
        question.text = "A game against the board is not kept."
        answer, _ = yield question
        if answer == "no":
            return STAY
    return "switching.opponent", opponent


ITEMS = (
    Item("throw", "What to throw?", does=lambda table: _open(table, "advice.advice")),
    Item("practice", "Counting practice", does=lambda table: _open(table, "practice.practice")),
    Item("gentle", "Play: gentle", asks=lambda table: _switch(table, GENTLE)),
    Item("best", "Play: its best", asks=lambda table: _switch(table, BEST)),
    Item(
        "leave",
        "Back to my game",
        asks=lambda table: _switch(table, 0),
        offered=lambda table: table.game.setup.opponent,
    ),
)
