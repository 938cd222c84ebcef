"""The results, after a win or so far."""

from cribboard.rules.summary import figures_worth_showing
from cribboard.ui import kinds, menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def game_over(table: "Table") -> "Asking[Lead]":
    options = ("winner",) + figures_worth_showing(table.game)
    question = Question(menu_kinds.OVER, "Results", "winner", options)
    opponent = table.game.setup.opponent
    if opponent:  # A rematch cannot be undone.
        question.traits |= kinds.READ_FIRST
    yield question
    return ("switching.opponent", opponent) if opponent else "new_game.new_game"


def results_so_far(table: "Table") -> "Asking[None]":
    figures = figures_worth_showing(table.game)
    yield Question(menu_kinds.RESULTS, "Results", figures[0], figures)
