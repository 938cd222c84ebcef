"""The notebook's menu: a row for each item, and what choosing it does."""

from cribboard.rules import results, summary
from cribboard.rules.notebook import MOST_WINS
from cribboard.saving import tally
from cribboard.ui import menu_kinds
from cribboard.ui.items import STAY, Item, choose
from cribboard.ui.question import Number, Question
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

_SKUNK_MARKS = ("", " S", " SS")


def notebook(table: "Table") -> "Asking[Lead]":
    return choose(menu_kinds.NOTEBOOK, "Notebook", ITEMS, table, "totals")


def _list_games(table: "Table") -> "Asking[Lead]":
    latest = tally.notebook(table.store).latest
    options = menu_kinds.GAMES.options[: len(latest)]
    question = Question(menu_kinds.GAMES, "Newest first", options[0], options)
    question.labels, question.values, question.sides = {}, {}, {}
    for option, scores in zip(options, latest):
        winner = scores.index(max(scores))
        words = "-".join([str(score) for score in sorted(scores, reverse=True)])
        question.labels[option], question.sides[option] = table.side_name(winner), winner
        mark = _SKUNK_MARKS[max(results.skunks_of(scores))]
        question.values[option] = (words + mark, summary.margins_of(scores)[winner])
    yield question
    return STAY


def _toggle_guests(table: "Table") -> "Lead":
    tally.set_guests(table.store, not table.game.setup.guests)
    return STAY


def _ask_wins(table: "Table", side: int) -> "Asking[Lead]":
    wins, name = tally.notebook(table.store).wins()[side], table.side_name(side)
    if table.build.keypad:
        wins, _ = yield Number(menu_kinds.NUMBER, name + "'s wins", 0, MOST_WINS, wins)
    else:  # A dial would take all evening to reach a thousand.
        hundreds, rest = divmod(wins, 100)
        hundreds, _ = yield Number(
            menu_kinds.NUMBER, "Hundreds of wins", 0, MOST_WINS // 100, hundreds
        )
        rest, _ = yield Number(menu_kinds.NUMBER, f"{name}: {100 * hundreds} and", 0, 99, rest)
        wins = 100 * hundreds + rest
    tally.set_wins(table.store, side, wins)
    return STAY


def _clear(table: "Table") -> "Asking[Lead]":
    question = Question(menu_kinds.CONFIRM, "Clear the notebook?", "no")
    question.text = "Every win goes. It cannot be undone."
    answer, _ = yield question
    if answer == "yes":
        tally.clear_notebook(table.store)
        table.announce(Change())
    return STAY


def _wins_item(side: int) -> Item:
    return Item(
        f"wins{side + 1}",
        f"Side {side + 1} wins",
        title=lambda table: table.side_name(side) + " wins",
        asks=lambda table: _ask_wins(table, side),
        number=lambda table: tally.notebook(table.store).wins()[side],
    )


ITEMS = (
    Item("totals", opens="totals.totals"),
    Item(
        "games",
        "Last ten games",
        asks=_list_games,
        offered=lambda table: tally.notebook(table.store).latest,
    ),
    Item(
        "guests",
        "This game",
        does=_toggle_guests,
        values=("counts", "guests"),
        state=lambda table: table.game.setup.guests,
    ),
    _wins_item(0),
    _wins_item(1),
    _wins_item(2),
    Item("clear", asks=_clear),
)
