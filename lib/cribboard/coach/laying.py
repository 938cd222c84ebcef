"""The opponent's card, and what it makes of the other hand."""

from cribboard.coach.opponent import HOME_STRAIGHT, misjudgement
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
    starter: int = 0,
    my_throw: "Sequence[int]" = (),
    luck: int | None = None,
) -> "Generator[None, None, int]":
    """Return the card to lay from `hand`, on the `pile` of this count.

    `seen` is every other card I know of: my throw, the starter, and the earlier counts.
    `their_laid` is those of `pile` and `seen` that they laid.
    `their_go_at` is the lowest count at which they have said go in this deal, or 0.
    `my_show` is what my four cards and the starter will count.
    `starter` and `my_throw`, which are also in `seen`, help to count their hand and the crib.
    """
    held, table = ranks_of(hand), ranks_of(pile)
    count = sum([VALUES[rank] for rank in table])
    fitting = [rank for rank in held if count + VALUES[rank] <= LIMIT]
    if not fitting:
        raise RuleError(f"no card fits at {count}: say go")
    if luck is not None or len(fitting) == 1:
        points = offers(table, count)  # A beginner takes what is there, and looks no further.
        rank = max(fitting, key=lambda rank: points[rank] + misjudgement(luck or 0, rank, count))
        return hand[held.index(rank)]
    need, their_need = target - my_score, target - their_score
    odds = _odds(held + table + ranks_of(seen), pile, their_laid, their_go_at)
    yield
    near = min(need, their_need) <= HOME_STRAIGHT
    if near:
        from cribboard.coach.endgame import judge

        yield
        worth = judge(need, their_need, i_deal, my_show, len(held), their_laid, starter, my_throw)
    else:
        worth = _lead
    to_the_end = near and their_cards_left <= 2
    rank = yield from best_rank(held, table, count, their_cards_left, odds, need, worth, to_the_end)
    return hand[held.index(rank)]


def _lead(mine: int, theirs: int, replies: list[int]) -> float:
    return mine - theirs


def _odds(out: list[int], pile: "Sequence[int]", laid: "Sequence[int]", go_at: int) -> list[float]:
    """Return how likely each rank is to be in their hand, compared with the others."""
    odds = [4.0 - out.count(rank) for rank in range(14)]
    for shown in ranks_of(laid):  # Players keep cards that go together.
        for rank in range(1, 14):
            if -2 <= rank - shown <= 2 or VALUES[rank] + VALUES[shown] == 15:
                odds[rank] *= 1.6
    count = 0
    for at, card in enumerate(pile):  # Players seldom pass points by.
        if card in laid:
            points = offers(ranks_of(pile[:at]), count)
            for rank in range(1, 14):
                if points[rank] > points[card & RANK_BITS] and count + VALUES[rank] <= LIMIT:
                    odds[rank] *= 0.1
        count += VALUES[card & RANK_BITS]
    if go_at:
        for rank in range(LIMIT + 1 - go_at):
            odds[rank] = 0
    return [max(chance, 0.01) for chance in odds]  # The search divides by these, so none is 0.
