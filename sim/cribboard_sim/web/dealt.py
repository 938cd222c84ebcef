"""Cards on the table, for a visitor who has none."""

import random
from typing import Any

from cribboard.rules import cards
from cribboard_sim.records import pack
from cribboard_sim.web.caption import player_name
from cribboard_sim.web.lines import Status


class DealtCards:
    def __init__(self, status: Status) -> None:
        self._dealt = pack.deal(random.Random(), status["players"], status["hand_size"])
        self._status = status
        self._laid: set[str] = set()

    def mark(self, card: str) -> None:
        self._laid ^= {card}

    def piles(self, status: Status | None) -> list[Any]:
        """Each pile's name, and its cards with whether they are laid. Names follow the sides'."""
        if status and status["players"] == len(self._dealt.hands):
            self._status = status
        hands = enumerate(self._dealt.hands, 1)
        piles = [
            ("Starter", [self._dealt.starter]),
            *((player_name(self._status, player), hand) for player, hand in hands),
            ("Crib", self._dealt.crib),
        ]
        return [
            [name, [[card, card in self._laid] for card in map(cards.name, pile)]]
            for name, pile in piles
        ]
