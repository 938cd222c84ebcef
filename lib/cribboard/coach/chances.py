"""What the opponent is likely to hold, and who is likely to win."""

from cribboard.coach.pegging import offers
from cribboard.rules.cards import RANK_BITS, VALUES, ranks_of
from cribboard.rules.play import LIMIT

if False:  # for the type checker
    from collections.abc import Sequence


def rank_odds(
    out: list[int], pile: "Sequence[int]", laid: "Sequence[int]", go_at: int
) -> list[float]:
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


def win_chance(
    need: float, their_need: int, i_deal: bool, to_peg: float, my_show: float, crib: float
) -> float:
    """A rough chance of winning, with the share `to_peg` of this deal's play still to come.

    The sides score by turns: the dealer pegs, pone pegs and shows, the dealer shows with the crib,
    and then the deal passes. Each total is a bell curve whose variance is twice its unknown points.
    """
    this_deal = 3.5 * to_peg, 2.1 * to_peg + 8.1 * i_deal, crib + 8 * (not i_deal)
    short, variance, home = [their_need - 0.5, need - 0.5], [0.3, 0.3], [0.0, 0.0]
    me, won = i_deal, 0.0
    for turn, points in enumerate(this_deal + (3.5, 10.2, 12.7) * 3):
        short[me] -= points + (my_show if me and 0 < turn < 3 else 0)
        variance[me] += 2 * points
        by_now = 1 / (1 + 5.5 ** (short[me] / variance[me] ** 0.5))  # close to the normal curve
        if me:
            won += (by_now - home[1]) * (1 - home[0])
        home[me] = by_now
        if by_now > 0.99:
            break
        me = not me
    return won
