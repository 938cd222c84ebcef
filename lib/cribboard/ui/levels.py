"""The game's own dialog, and the menus that stand over it. Only the top one runs."""

from cribboard.rules.cards import RuleError
from cribboard.rules.moves import HANDS
from cribboard.rules.setup import NOBODY
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO, UP, Dialog

if False:  # for the type checker
    from cribboard.ui.dialog import FindFlow, Lead
    from cribboard.ui.table import Table


def game_flow(table: "Table") -> str:
    """Return the name of the flow that the game itself is in."""
    game, made = table.game, table.change.made
    unseen = made and made.kind not in HANDS and not table.change.seen
    if game.setup.opponent and unseen and any(points for _, points, _ in game.events):
        return "solo_play.show_the_points"
    if game.winner != NOBODY:
        return "game_over.game_over"
    if not game.setup.opponent:
        return "referee.referee" if game.referee else "pegboard.pegboard"
    if not game.deal:
        return "solo_throw.solo_throw"
    return "solo_show.solo_show" if game.deal.turn == NOBODY else "solo_play.solo_play"


class Levels:
    """After any change to the levels or to the game, call `catch_up`."""

    def __init__(self, table: "Table", find_flow: "FindFlow") -> None:
        self.outdated = False  # The game's own dialog must start again.
        self._table = table
        self._find_flow = find_flow
        self.game = Dialog(game_flow(table), table, find_flow)
        self.menus: list[Dialog] = []

    def top(self) -> Dialog:
        return self.menus[-1] if self.menus else self.game

    def open(self, name: str) -> None:
        self.top().suspend()
        self.menus.append(Dialog(name, self._table, self._find_flow))

    def close(self) -> None:
        """Go up one level."""
        self.menus.pop().suspend()

    def close_all(self) -> None:
        while self.menus:
            self.close()

    def follow(self, lead: "Lead") -> None:
        """Go where the top dialog's latest answer leads."""
        dialog = self.top()
        if lead == UP:
            self.close()
        elif isinstance(lead, str) and lead not in (TO_UNDO, TO_SELF_TEST):
            self.open(lead)
        elif dialog.finished:
            self.outdated = self.outdated or dialog is self.game
            self.close_all()
        if isinstance(lead, tuple):
            self.game.suspend()
            self._find_flow(lead[0])(self._table, lead[1])

    def catch_up(self) -> None:
        """Work out the next question."""
        if self.outdated and not self.menus:
            self.outdated = False
            self.game.suspend()
            self.game = Dialog(game_flow(self._table), self._table, self._find_flow)
        elif self.top().suspended:
            try:
                self.top().resume()
            except RuleError:  # This menu no longer opens, as when the screen has come loose.
                self.menus.pop()
                self.catch_up()
