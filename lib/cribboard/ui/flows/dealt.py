"""What the throw, the play and the show share in a game against the board: chiefly its cards."""

from cribboard.rules import cards, moves, pack
from cribboard.rules.setup import GENTLE

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.rules.game import Game
    from cribboard.ui.dialog import Asking
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

PAUSE_MS = 1300  # The board waits this long to move, so that the move before is seen.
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


def latest_deal(table: "Table") -> Dealt | None:
    history = table.store.history
    for index in range(len(history) - 1, -1, -1):
        move = history.move(index)
        if move.kind == moves.STARTER:
            return Dealt(history.setup.seed, move.deal_number, move.throws)
    return None


def luck_for(game: "Game", deal_number: int) -> int | None:
    """The opponent is not given the seed itself, from which every card could be worked out."""
    return game.setup.seed % 997 + deal_number if game.setup.opponent == GENTLE else None


def pick(question: "Question", held: list[int], allowed: list[int]) -> "Asking[int]":
    question.subject = held
    question.known = names = [cards.name(card) for card in held]
    question.options = [cards.name(card) for card in allowed]
    question.takes_sides = True
    name, _ = yield question
    return held[names.index(name)]
