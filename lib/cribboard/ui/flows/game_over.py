"""The results, after a win or so far."""

from cribboard.rules.summary import figures_worth_showing
from cribboard.ui import menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def game_over(table: "Table") -> "Asking[Lead]":
    yield Question(
        menu_kinds.OVER, "Results", "winner", ("winner",) + figures_worth_showing(table.game)
    )
    return "coach.coach" if table.game.setup.opponent else "new_game.new_game"


def results_so_far(table: "Table") -> "Asking[None]":
    figures = figures_worth_showing(table.game)
    yield Question(menu_kinds.RESULTS, "Results", figures[0], figures)
