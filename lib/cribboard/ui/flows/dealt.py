"""Where a game against the board stands, as its saved moves have it."""

from cribboard.rules import moves, pack
from cribboard.rules.setup import BOARD

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.ui.table import Table

_DEALT = 6


class Dealt:
    """The cards of one deal. `throws` has, for each player, a bit for each card thrown."""

    def __init__(self, seed: int, number: int, throws: "Sequence[int]" = (0, 0)) -> None:
        top = pack.drawn(seed, number, 2 * _DEALT + 1)
        self.number = number
        self.starter = top.pop()
        self.hands = [pack.in_order(top[:_DEALT]), pack.in_order(top[_DEALT:])]
        self.throws = throws

    def thrown(self, player: int) -> list[int]:
        return [card for at, card in enumerate(self.hands[player]) if self.throws[player] >> at & 1]

    def kept(self, player: int) -> list[int]:
        thrown = self.thrown(player)
        return [card for card in self.hands[player] if card not in thrown]


def moves_to_take_back(table: "Table") -> int:
    """Undo goes back to the person's last choice, past what followed from it."""
    history, back = table.store.history, 1
    while back < len(history):
        move = history.move(len(history) - back)
        if not (move.kind == moves.GO or (move.kind == moves.PLAY and move.player == BOARD)):
            break
        back += 1
    return back


def latest_deal(table: "Table") -> Dealt | None:
    history = table.store.history
    for index in range(len(history) - 1, -1, -1):
        move = history.move(index)
        if move.kind == moves.STARTER:
            return Dealt(history.setup.seed, move.deal_number, move.throws)
    return None
