"""Learning and playing alone: a row for each item, and what choosing it does."""

import random

from cribboard import modules
from cribboard.rules.cards import RuleError
from cribboard.rules.pack import SEEDS
from cribboard.rules.setup import BEST, GENTLE, NOBODY
from cribboard.ui import menu_kinds
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Question
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Flow, Lead
    from cribboard.ui.table import Table


def offer(table: "Table") -> "Flow":
    solo = table.game.setup.opponent
    if not solo:
        _need_screen(table)
    first = "leave" if solo else "throw"
    return lambda: choose(menu_kinds.COACH, lambda: "Learn and play", ITEMS, table, first)


def _need_screen(table: "Table") -> None:
    if not table.has_screen:
        raise RuleError("that needs a screen")


def _open(table: "Table", name: str) -> "Lead":
    _need_screen(table)
    lead: Lead = modules.load_for_menu(name, table.game, kept="").begin(table)
    return lead


def _switch(table: "Table", opponent: int) -> "Asking[Lead]":
    """To a new game against that opponent, or with none, back to the game on the table."""
    if opponent:
        _need_screen(table)
    if table.game.setup.opponent and table.store.history.packed and table.game.winner == NOBODY:
        question = Question(menu_kinds.CONFIRM, "End this game?", "no")
        question.text = "A game against the board is not kept."
        answer, _ = yield question
        if answer == "no":
            return STAY
    from cribboard.saving import solo

    if opponent:
        solo.start(table.store, opponent, random.randrange(SEEDS))
    else:
        solo.leave(table.store)
    change = Change()
    change.new_game, change.brought_back = table.game.setup, not opponent
    table.announce(change)
    return None


ITEMS = (
    Item("throw", "What to throw?", does=lambda table: _open(table, "advice")),
    Item("practice", "Counting practice", does=lambda table: _open(table, "practice")),
    Item("gentle", "Play: gentle", asks=lambda table: _switch(table, GENTLE)),
    Item("best", "Play: its best", asks=lambda table: _switch(table, BEST)),
    Item(
        "leave",
        "Back to my game",
        asks=lambda table: _switch(table, 0),
        offered=lambda table: table.game.setup.opponent,
    ),
)
