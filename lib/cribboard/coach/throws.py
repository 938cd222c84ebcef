"""What each throw from six cards is worth, in a game for two."""

from cribboard.coach.tables import CRIB, PEGGING
from cribboard.rules.cards import JACK, RANK_BITS, SUIT_SHIFT, RuleError, check_pack, ranks_of
from cribboard.rules.count import total

if False:  # for the type checker
    from collections.abc import Generator, Sequence

NEAR_TIE = 0.1  # The tables cannot tell apart throws that are within this many points.


class Throw:
    """A throw's averages. `net` is `hand`, plus my `crib` or less theirs, plus the pegging edge."""

    to_win = 0.0

    def __init__(self, cards: tuple[int, int], hand: float, crib: float, net: float) -> None:
        self.cards = cards
        self.hand = hand
        self.crib = crib
        self.net = net


def rank(cards: "Sequence[int]", my_crib: bool) -> "Generator[None, None, list[Throw]]":
    """Return every distinct throw, best first, in whatever order the cards come."""
    if len(cards) != 6:
        raise RuleError(f"advice is for the six cards of a two-player game, not {len(cards)}")
    check_pack(cards)
    dealt = sorted(cards, key=lambda card: (card & RANK_BITS, card))
    found = {}
    for second in range(6):
        for first in range(second):
            thrown = dealt[first], dealt[second]
            kept = without(dealt, thrown)
            yield
            hand = 0.0
            for points, chance in outcomes(kept, dealt).items():
                hand += points * chance
            crib = CRIB[my_crib][place(*thrown)] / 25
            net = hand + (crib if my_crib else -crib) + pegging_edge(kept, my_crib)
            found[thrown] = Throw(thrown, hand, crib, net)
            yield
    # The key is rounded, so that a board's short floats and a desktop's find the same ties.
    return sorted(found.values(), key=lambda throw: (round(throw.net * -1000), throw.cards))


def without(cards: "Sequence[int]", gone: "Sequence[int]") -> list[int]:
    left = list(cards)
    for card in gone:
        left.remove(card)
    return left


def outcomes(kept: list[int], dealt: "Sequence[int]") -> dict[float, float]:
    """Return the chance of each count that a starter gives, with flush and nobs averaged."""
    suit = kept[0] >> SUIT_SHIFT
    flush = suit and min(kept) >> SUIT_SHIFT == max(kept) >> SUIT_SHIFT
    bonus = 4 + _suit_chance(kept[0], dealt) if flush else 0
    for card in kept:
        if card & RANK_BITS == JACK:
            bonus += _suit_chance(card, dealt)
    out = ranks_of(dealt)
    chances: dict[float, float] = {}
    for starter in range(1, 14):
        points = total(kept + [starter]) + bonus
        chances[points] = chances.get(points, 0) + (4 - out.count(starter)) / 46
    return chances


def pegging_edge(kept: list[int], my_crib: bool) -> float:
    """Return how much more than most hands this one leads by in the play."""
    edge = 0
    for second in range(4):
        for first in range(second):
            edge += PEGGING[my_crib][place(kept[first], kept[second])] - 128
    return edge / 100


def place(first: int, second: int) -> int:
    """Return where a table keeps these two cards."""
    low, high = first & RANK_BITS, second & RANK_BITS
    if low > high:
        low, high = high, low
    return high * (high - 1) // 2 + low - 1


def _suit_chance(card: int, dealt: "Sequence[int]") -> float:
    """Return the chance that the starter is of this card's suit."""
    left = 12.0
    for other in dealt:
        if other & RANK_BITS != card & RANK_BITS:
            known = min(card, other) > RANK_BITS
            left -= other >> SUIT_SHIFT == card >> SUIT_SHIFT if known else 0.25
    return left / 46
