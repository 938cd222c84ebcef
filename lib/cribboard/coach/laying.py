"""The opponent's card, and what it makes of the other hand."""

from cribboard.coach.chances import HOME_STRAIGHT, whim, win_chance
from cribboard.coach.pegging import best_rank, offers
from cribboard.rules.cards import RANK_BITS, VALUES, RuleError, ranks_of
from cribboard.rules.play import LIMIT

if False:  # for the type checker
    from collections.abc import Generator, Sequence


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
        rank = max(fitting, key=lambda rank: points[rank] + whim(luck or 0, rank, count))
    else:
        odds = _odds(held + table + ranks_of(seen), pile, their_laid, their_go_at)
        yield
        rank = yield from best_rank(held, table, count, their_cards_left, odds, need, worth)
    return hand[held.index(rank)]


def _odds(out: list[int], pile: "Sequence[int]", laid: "Sequence[int]", go_at: int) -> list[float]:
    """How likely each rank is to be in their hand, next to the others."""
    odds = [4.0 - out.count(rank) for rank in range(14)]
    for shown in ranks_of(laid):  # players keep cards that go together
        for rank in range(1, 14):
            if -2 <= rank - shown <= 2 or VALUES[rank] + VALUES[shown] == 15:
                odds[rank] *= 1.6
    count = 0
    for at, card in enumerate(pile):  # and seldom pass points by
        if card in laid:
            points = offers(ranks_of(pile[:at]), count)
            for rank in range(1, 14):
                if points[rank] > points[card & RANK_BITS] and count + VALUES[rank] <= LIMIT:
                    odds[rank] *= 0.1
        count += VALUES[card & RANK_BITS]
    if go_at:
        for rank in range(LIMIT + 1 - go_at):
            odds[rank] = 0
    return [max(chance, 0.01) for chance in odds]  # never nil, as the search divides by them
