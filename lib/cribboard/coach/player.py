"""The board as an opponent. It is told only what a player in its chair could see.

With `luck=None` it plays its best. With any whole number it is gentle, and its slips depend on
that number and the cards alone, so a game replayed after a power cut goes the same way.
"""

from cribboard.coach import throws
from cribboard.coach.chances import rank_odds, win_chance
from cribboard.coach.pegging import best_rank, offers
from cribboard.rules.cards import VALUES, RuleError, ranks_of
from cribboard.rules.play import LIMIT

if False:  # for the type checker
    from collections.abc import Generator, Sequence

HOME_STRAIGHT = 30  # once either side needs no more than this, the best plays for the win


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
    best, most = ranked[0], -1.0
    need, their_need = target - my_score, target - their_score
    if min(need, their_need) <= HOME_STRAIGHT:
        for throw in ranked[:6]:
            kept = throws.without(cards, throw.cards)
            edge = throws.pegging_edge(kept, my_crib)
            worth = throw.net / 1000  # decides when the game is as good as won or lost
            for show, chance in throws.outcomes(kept, cards).items():
                yield
                worth += chance * win_chance(need - edge, their_need, my_crib, 1, show, throw.crib)
            if worth > most:
                best, most = throw, worth
    return best.cards


def choose_card(
    hand: "Sequence[int]",
    pile: "Sequence[int]",
    seen: "Sequence[int]",
    their_cards_left: int,
    my_score: int,
    their_score: int,
    target: int,
    *,
    their_laid: "Sequence[int]" = (),
    their_go_at: int = 0,
    i_deal: bool = False,
    my_show: int = 8,
    luck: int | None = None,
) -> "Generator[None, None, int]":
    """The card to lay from `hand`, on the `pile` of this count.

    `seen` is every other card I know of: my throw, the starter, and the earlier counts.
    `their_laid` is those of `pile` and `seen` that they laid.
    `their_go_at` is the lowest count at which they have said go in this deal, or 0.
    `my_show` is what my four cards and the starter will count.
    """
    held, table = ranks_of(hand), ranks_of(pile)
    count = sum([VALUES[rank] for rank in table])
    fitting = [rank for rank in held if count + VALUES[rank] <= LIMIT]
    if not fitting:
        raise RuleError(f"no card fits at {count}: say go")
    need, their_need = target - my_score, target - their_score
    to_peg = (len(held) + their_cards_left) / 16
    known = {}

    def worth(mine: int, theirs: int) -> float:
        if need > HOME_STRAIGHT and their_need > HOME_STRAIGHT:
            return mine - theirs
        if theirs >= their_need or mine >= need:  # a little beyond any mere chance
            return -0.05 if theirs >= their_need else 1.05
        key = mine << 6 | theirs
        if key not in known:
            chance = win_chance(need - mine, their_need - theirs, i_deal, to_peg, my_show, 4.7)
            known[key] = chance + (mine - theirs) / 1000
        return known[key]

    if luck is not None or len(fitting) == 1:
        points = offers(table, count)  # a beginner takes what is there, and looks no further
        rank = max(fitting, key=lambda rank: points[rank] + _whim(luck or 0, rank, count))
    else:
        odds = rank_odds(held + table + ranks_of(seen), pile, their_laid, their_go_at)
        yield
        rank = yield from best_rank(held, table, count, their_cards_left, odds, need, worth)
    return hand[held.index(rank)]


def _whim(luck: int, first: int, second: int) -> float:
    """From 0 to 1, as if by chance."""
    mixed = luck % 10007 + 83 * first + 211 * second
    return mixed % 10007 * (mixed % 9973) % 101 / 100
