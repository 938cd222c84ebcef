"""Near the finish, a throw or a card is judged by the chance of winning, and not by points."""

from cribboard.rules.cards import ranks_of
from cribboard.rules.count import NOBS, possible_bonuses, total

if False:  # for the type checker
    from collections.abc import Callable, Sequence

TIE_BREAK = 0.0001  # Points still count this much, for a game that is as good as won or lost.
_LATER_DEALS = (3.5, 10.2, 12.7) * 3  # The dealer pegs, pone pegs and shows, and the dealer shows.


def win_chance(
    need: int, their_need: int, i_deal: bool, shows: "Sequence[float]", likely: "Sequence[float]"
) -> float:
    """Estimate my chance of winning, by following the order in which the two sides score.

    `shows` is what they and I are sure to count in this deal. `likely` is the averages still to
    come: the dealer's pegging besides its one sure point, pone's pegging, their hand, and the crib.
    """
    dealer_pegs, pone_pegs, hand, crib = likely
    averages = dealer_pegs, pone_pegs, 0, hand * i_deal, crib + hand * (not i_deal)
    sure = 0, 0, dealer_pegs > 0, shows[not i_deal], shows[i_deal]
    short, expected, home = [their_need - 0.5, need - 0.5], [0.0, 0.0], [0.0, 0.0]
    me, won = i_deal, 0.0
    for turn, points in enumerate(averages + _LATER_DEALS):
        short[me] -= sure[turn] if turn < len(sure) else 0
        mean = expected[me] = expected[me] + points
        by_now = 1.0 if short[me] < 0 else 0.0
        if mean and not by_now:  # The square root of a side's points lies close to a bell curve.
            by_now = 1 / (1 + 11 ** (short[me] ** 0.5 - mean / (mean + 0.5) ** 0.5))
        if me:
            won += (by_now - home[1]) * (1 - home[0])
        home[me] = by_now
        if by_now > 0.998:
            break
        me = not me
    return won


def judge(
    need: int,
    their_need: int,
    i_deal: bool,
    my_show: int,
    my_cards: int,
    their_laid: "Sequence[int]",
    starter: int,
    my_throw: "Sequence[int]",
) -> "Callable[[int, int, list[int]], float]":
    """Return a `worth` for `pegging.best_rank`: my chance of winning once a line has been played.

    If they hold two cards or fewer, a line reaches the end of the play and so gives their hand.
    """
    their_cards, cut = 4 - len(their_laid), [starter] if starter else []
    likely = [0, 0, 0, 3.7 if my_throw else 4.7]
    if their_cards > 2:
        likely[2] = 7.9
        likely[not i_deal], likely[i_deal] = max(my_cards - 2.5, 0) * 0.7, (their_cards - 2.5) * 0.7
    in_crib = total(list(my_throw) + cut)
    bonus = possible_bonuses(list(their_laid) + cut, False)[0] if their_cards <= 2 else 0
    # These are filled in as they are needed. The heap may have no gap for all chances in one dict.
    counts = bytearray(b"\xff" * 14 * 14)
    chances_by_mine: dict[int, dict[int, float]] = {}

    def worth(mine: int, theirs: int, replies: list[int]) -> float:
        if theirs >= their_need or mine >= need:  # A game that is over beats any mere chance.
            return -0.01 if theirs >= their_need else 1.01
        at = replies[0] * 14 + replies[-1] if 0 < their_cards <= 2 else 0
        if counts[at] == 0xFF:
            hand = ranks_of(their_laid) + (replies if at else [])
            flush = their_cards <= 1 and len(set(hand)) == 4  # Three of a suit mostly mean four.
            counts[at] = total(hand + cut, bonus if flush else bonus & NOBS)
            counts[at % 14 * 14 + at // 14] = counts[at]  # Their two cards may come either way.
        if mine not in chances_by_mine:
            chances_by_mine[mine] = {}
        chances, key = chances_by_mine[mine], theirs + counts[at]
        if key not in chances:
            shows = counts[at] + in_crib * (not i_deal), my_show + in_crib * i_deal
            chances[key] = win_chance(need - mine, their_need - theirs, i_deal, shows, likely)
        return chances[key] + (mine - theirs) * TIE_BREAK

    return worth
