"""The board as an opponent. It is told only what a player in its chair could see.

With `luck=None` it plays its best. With any whole number it is gentle, and its slips depend on
that number and the cards alone, so a game replayed after a power cut goes the same way.
"""

from cribboard.coach import pegging, throws
from cribboard.rules.cards import RANK_BITS, VALUES, RuleError, ranks_of
from cribboard.rules.play import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence


def choose_throw(
    cards: "Sequence[int]",
    my_crib: bool,
    my_score: int,
    their_score: int,
    target: int,
    luck: int | None = None,
) -> "Generator[None, None, tuple[int, int]]":
    """The two of six cards to throw."""
    ranked = yield from throws.rank(cards, my_crib)
    if luck is not None:
        return max(ranked, key=lambda throw: throw.net + 3 * _whim(luck, *throw.cards)).cards
    return ranked[0].cards


def choose_card(
    hand: "Sequence[int]",
    pile: "Sequence[int]",
    seen: "Sequence[int]",
    their_cards_left: int,
    my_score: int,
    their_score: int,
    target: int,
    *,
    their_go_at: int = 0,
    i_deal: bool = False,
    my_show: int = 8,
    luck: int | None = None,
) -> "Generator[None, None, int]":
    """The card to lay from `hand`, on the `pile` of this count.

    `seen` is every other card I know of: my throw, the starter, and the earlier counts.
    `their_go_at` is the lowest count at which they have said go in this deal, or 0.
    `my_show` is what my four cards and the starter will count.
    """
    held, pile = ranks_of(hand), ranks_of(pile)
    count = sum([VALUES[rank] for rank in pile])
    out = held + pile + ranks_of(seen)
    odds = [0.0] * 14
    for rank in range(1, 14):
        if not their_go_at or their_go_at + VALUES[rank] > LIMIT:
            odds[rank] = 4 - out.count(rank)
    choices = []
    for card in hand:
        rank = card & RANK_BITS
        if count + VALUES[rank] <= LIMIT:
            value = yield from pegging.weigh(
                rank, held, pile, count, their_cards_left, odds, lambda mine, theirs: mine - theirs
            )
            if luck is not None:
                value += 1.5 * _whim(luck, card, count)
            choices.append((round(value * 10000), rank, card))
    if not choices:
        raise RuleError(f"no card fits at {count}: say go")
    return max(choices)[2]


def _whim(luck: int, first: int, second: int) -> float:
    """From 0 to 1, as if by chance."""
    mixed = luck % 10007 + 83 * first + 211 * second
    return mixed % 10007 * (mixed % 9973) % 101 / 100
