"""Words and cards as people write them."""

import re
import unicodedata

from cribboard.rules import cards
from cribboard.rules.count import BONUS_WORDS
from cribboard_sim.errors import InputError

_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤−–‑", "cdhscdhs---", "\ufe0e\ufe0f\ufeff\u200b\x1a")
_CARD = re.compile(r"(10|[1-9atjqk])([cdhs]?)")
_RANK_SPELLINGS = {"1": "A", "T": "10"}
_BONUSES = {word: flag for flag, word in BONUS_WORDS}


def plain(line: str) -> str:
    """Lower case, without its comment, and with suit signs as letters."""
    return unicodedata.normalize("NFKC", line.partition("#")[0]).translate(_PLAIN).lower()


def words(line: str) -> list[str]:
    return re.sub(r"[,;]", " ", plain(line)).split()


def quoted(word: str) -> str:
    return repr(word if len(word) <= 20 else word[:20] + "...")


def card(word: str) -> int:
    found = _CARD.fullmatch(word)
    if not found:
        raise InputError(f"{quoted(word)} is not a card: write a rank and a suit, such as 10H or J")
    rank, suit = found[1].upper(), found[2].upper()
    number = cards.RANKS.index(_RANK_SPELLINGS.get(rank, rank)) + 1
    return cards.make(number, cards.SUITS.index(suit) + 1 if suit else 0)


def cards_and_bonus(given: list[str]) -> tuple[list[int], int]:
    """Cards, and the flags of any `nobs`, `flush` or `full-flush` among them."""
    bonus = sum({_BONUSES[word] for word in given if word in _BONUSES})
    return [card(word) for word in given if word not in _BONUSES], bonus
