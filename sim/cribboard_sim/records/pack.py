"""A virtual pack: deals for a visitor with no cards, and whole games for the demonstration."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

from cribboard.rules import cards, count, moves
from cribboard.rules.game import Game
from cribboard.rules.moves import Move
from cribboard.rules.setup import CRIB_SIZE, NOBODY, Setup
from cribboard.service import record
from cribboard.service.record_setup import setup_line


@dataclass
class Dealt:
    starter: int
    hands: list[list[int]]
    crib: list[int]


def deal(chance: random.Random, players: int, hand_size: int) -> Dealt:
    """The cards as they lie after the discards."""
    pack = [cards.make(rank, suit) for rank in range(1, 14) for suit in range(1, 5)]
    chance.shuffle(pack)

    def take(size: int) -> list[int]:
        return sorted((pack.pop() for _ in range(size)), key=lambda card: card & cards.RANK_BITS)

    return Dealt(pack.pop(), [take(hand_size) for _ in range(players)], take(CRIB_SIZE))


def game_record(chance: random.Random, setup: Setup) -> str:
    """A refereed game between players who lay any card that fits."""
    game, lines = Game(setup), [setup_line(setup)]
    while game.winner == NOBODY:
        for move in _deal_moves(chance, game):
            game.apply(move)
            lines += record.move_lines(move)
            if game.winner != NOBODY:
                break
    return "\n".join(lines) + "\n"


def _deal_moves(chance: random.Random, game: Game) -> Iterator[Move]:
    dealt = deal(chance, game.form.players, game.form.hand_size)
    yield Move(moves.STARTER, cards=[dealt.starter])
    table = game.deal
    assert table
    while (player := table.turn) != NOBODY:
        fitting = [
            card
            for card in dealt.hands[player]
            if card not in table.hands[player] and table.fits(card)
        ]
        yield (
            Move(moves.PLAY, player=player, cards=[chance.choice(fitting)])
            if fitting
            else Move(moves.GO, player=player)
        )
    while game.deal:
        crib = table.to_show() == NOBODY
        player = 0 if crib else table.to_show()
        move = Move(
            moves.CRIB if crib else moves.SHOW,
            player=player,
            cards=[*(dealt.crib if crib else dealt.hands[player]), dealt.starter],
        )
        (move.bonus,) = count.possible_bonuses(move.cards, crib)
        yield move
