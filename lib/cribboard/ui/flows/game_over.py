"""The results, after a win or so far."""

from cribboard.ui import kinds, menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def game_over(table: "Table") -> "Asking[Lead]":
    options = ("winner",) + _figures_worth_showing(table)
    question = Question(menu_kinds.OVER, "Results", "winner", options)
    opponent = table.game.setup.opponent
    if opponent:  # A rematch cannot be undone.
        question.traits |= kinds.READ_FIRST
    yield question
    return ("switching.opponent", opponent) if opponent else "new_game.new_game"


def results_so_far(table: "Table") -> "Asking[None]":
    figures = _figures_worth_showing(table)
    yield Question(menu_kinds.RESULTS, "Results", figures[0], figures)


def _figures_worth_showing(table: "Table") -> tuple[str, ...]:
    """Where no hand has been counted, all of the points would stand under pegging."""
    counted = table.game.referee or any(side.best for side in table.game.sides)
    return menu_kinds.TALLIES if counted else menu_kinds.DIALLED
