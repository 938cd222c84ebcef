"""The results, after a win or so far."""

from cribboard.rules import moves
from cribboard.rules.cards import RuleError
from cribboard.rules.setup import NOBODY
from cribboard.ui import menu_kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.kinds import Kind
    from cribboard.ui.table import Table


class _Results(Question):
    def __init__(self, table: "Table", kind: "Kind", options: tuple[str, ...]) -> None:
        super().__init__(kind, "Results", options[0], options)
        self._table = table

    def label(self, option: str) -> str:
        if option == "pegging" and not self.labels:  # The moves are read only if this is shown.
            self.labels = {option: _name_of_the_rest(self._table)}
        return super().label(option)

    def press(self, side: int) -> bool:
        if side != NOBODY and self.kind is menu_kinds.OVER:
            raise RuleError("the game is over")
        return super().press(side)


def game_over(table: "Table") -> "Asking[Lead]":
    yield _Results(table, menu_kinds.OVER, ("winner",) + _figures_worth_showing(table))
    opponent = table.game.setup.opponent
    return ("switching.opponent", opponent) if opponent else "new_game.new_game"


def results_so_far(table: "Table") -> "Asking[None]":
    yield _Results(table, menu_kinds.RESULTS, _figures_worth_showing(table))


def _figures_worth_showing(table: "Table") -> tuple[str, ...]:
    """Where no hand has been counted, every point was dialled."""
    counted = table.game.referee or any(side.best for side in table.game.sides)
    return menu_kinds.TALLIES if counted else menu_kinds.DIALLED


def _name_of_the_rest(table: "Table") -> str:
    """Name the points that are from no counted hand and no crib."""
    history = table.store.history
    dialled = laid = bool(history.base())  # The oldest moves are gone, and may have been either.
    for index in range(len(history)):
        move = history.standing(index)
        if move:
            dialled = dialled or (move.kind == moves.PEG and not move.crib)
            laid = laid or move.kind == moves.STARTER
    if dialled and laid:
        return "Other"
    return "Pegging" if laid or (table.game.referee and not dialled) else "Dialled"
