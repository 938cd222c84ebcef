"""Words, numbers and cards as people write them."""

import re
import unicodedata

from cribboard.rules import cards
from cribboard.rules.count import BONUS_WORDS
from cribboard_sim.errors import InputError

_PLAIN = str.maketrans("♣♦♥♠♧♢♡♤−–—‐", "cdhscdhs----", "\ufe0e\ufe0f\ufeff\u200b\x1a")
_TERMINAL_CODE = re.compile(r"\x1b\[[0-9;]*[A-Za-z]|\x1b\][^\x1b]*\x1b\\")  # in a console's log

_RANK_NAMES = "ace two three four five six seven eight nine ten jack queen king"
_RANKS = {
    **{rank.lower(): number for number, rank in enumerate(cards.RANKS, 1)},
    **{name: number for number, name in enumerate(_RANK_NAMES.split(), 1)},
    **{"1": 1, "deuce": 2, "t": 10, "0": 10},
}
_SUITS = {"": 0} | {suit.lower(): number for number, suit in enumerate(cards.SUITS, 1)}
_CARDS = {
    spelling: cards.make(rank, suit)
    for rank_word, rank in _RANKS.items()
    for letter, suit in _SUITS.items()
    for spelling in (rank_word + letter, letter + rank_word)
    if len(rank_word) <= 2 or not letter  # `fives` is not the five of spades
}
_BONUSES = {word.replace("-", ""): flag for flag, word in BONUS_WORDS}
_STARTER_WORDS = ("starter", "cut")
_FILLER_WORDS = ("", "and", "with")

_GAP = re.compile(r"""([-\s/|+&:.()\[\]{}"'“”‘’]+)""")
_RANK = "10|[02-9atjqk]"  # no 1: in `5511`, 11 may be meant as a jack
_RUN_TOGETHER = [re.compile(card) for card in (_RANK, f"(?:{_RANK})[cdhs]", f"[cdhs](?:{_RANK})")]
_SUIT_APART = re.compile(r"\b(\w+) (?:of )?(club|diamond|heart|spade|[cdhs]\b)s?\b")


def plain(line: str) -> str:
    """Lower case, singly spaced, without its comment, and with suit signs as letters."""
    text = unicodedata.normalize("NFKC", _TERMINAL_CODE.sub("", line).partition("#")[0])
    return " ".join(text.translate(_PLAIN).lower().split())


def words(line: str) -> list[str]:
    return re.sub(r"[,;]", " ", plain(line)).split()


def quoted(word: str) -> str:
    return repr(word if len(word) <= 20 else word[:20] + "...")


def number(word: str, what: str, low: int, high: int) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", word) or not low <= int(word) <= high:
        raise InputError(f"{what} must be from {low} to {high}, not {quoted(word)}")
    return int(word)


def card(word: str) -> int:
    if word not in _CARDS:
        raise InputError(f"{quoted(word)} is not a card: write a rank and a suit, such as 10H or J")
    return _CARDS[word]


def cards_in(given: list[str]) -> list[int]:
    """However they are spaced or joined: `7 8 9`, `7-8-9` or `789`."""
    return [card(word) for _, word in _pieces(given)]


def cards_and_bonus(given: list[str]) -> tuple[list[int], int]:
    """Cards, and the flags of any `nobs`, `flush` or `full-flush` among them."""
    hand: list[int] = []
    gaps, bonus, named_starter = [], 0, None
    for gap, word in _pieces(given):
        if word in _BONUSES:
            bonus |= _BONUSES[word]
        elif word in _STARTER_WORDS:
            named_starter = len(hand)
        else:
            hand.append(card(word))
            gaps.append(gap)
    if named_starter not in (None, len(hand) - 1) or _first_stands_apart(gaps[1:]):
        raise InputError("the starter goes last, after the hand")
    return hand, bonus


def _first_stands_apart(gaps: list[str]) -> bool:
    """As in `5 / 5 5 5 J`. Taking the jack as the starter would give a wrong count."""
    return len(gaps) > 2 and len(set(gaps[1:])) == 1 and gaps[0] not in ("", "-", gaps[1])


def _pieces(given: list[str]) -> list[tuple[str, str]]:
    """Each card or other word, after what parts it from the one before."""
    text = re.sub(r"\bfull[- ]flush\b", "fullflush", " ".join(given))
    parts = _GAP.split(_SUIT_APART.sub(_with_its_suit, text))
    return [
        ("" if at else gap, piece)
        for gap, word in zip(["", *parts[1::2]], parts[::2], strict=True)
        if word not in _FILLER_WORDS
        for at, piece in enumerate(_taken_apart(word))
    ]


def _with_its_suit(found: re.Match[str]) -> str:
    rank = _RANKS.get(found[1])
    return cards.RANKS[rank - 1].lower() + found[2][0] if rank else found[0]


def _taken_apart(word: str) -> list[str]:
    """Every card must have a suit, or none: the sign in `JQK♥` may be meant for all three."""
    is_a_number = len(word) == 2 and word.isdigit()
    if not (word in _CARDS or is_a_number):
        for spelling in _RUN_TOGETHER:
            if "".join(pieces := spelling.findall(word)) == word:
                return pieces
    return [word]
