"""Near the finish, a throw or a card is judged by the chance of winning, and not by points."""

from cribboard.rules.cards import ranks_of
from cribboard.rules.count import NOBS, possible_bonuses, total

if False:  # for the type checker
    from collections.abc import Callable, Sequence

TIE_BREAK = 0.0001  # Points still count this much, for a game that is as good as won or lost.
_LATER_DEALS = (3.5, 10.2, 12.7) * 3  # The dealer pegs, pone pegs and shows, and the dealer shows.
# The square root of a side's points lies close to a bell curve with this variance.
_ROOT_VARIANCE = 0.5
# On that curve, the odds against reaching a score grow this many times for each 1 in its root.
_ODDS_A_ROOT = 11
_AS_GOOD_AS_SURE = 0.998
_LOST, _WON = -0.01, 1.01  # A game that is over outweighs any mere chance.
# Averages, in points.
_HAND = 7.9
_CRIB, _CRIB_BESIDES_MY_THROW = 4.7, 3.7
_PEGGED_A_CARD = 0.7
_CARDS_SEARCHED = 2.5  # The search itself pegs about this many of each side's cards.
_RANKS = 14  # Ranks are 1 to 13, and 0 is none.
_NOT_COUNTED = 0xFF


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
    # Each of these has their figure and then mine. `home` is the chance of having gone out.
    short, expected, home = [their_need - 0.5, need - 0.5], [0.0, 0.0], [0.0, 0.0]
    me, won = i_deal, 0.0
    for turn, points in enumerate(averages + _LATER_DEALS):
        short[me] -= sure[turn] if turn < len(sure) else 0
        mean = expected[me] = expected[me] + points
        by_now = 1.0 if short[me] < 0 else 0.0
        if mean and not by_now:
            mean_root = mean / (mean + _ROOT_VARIANCE) ** 0.5
            by_now = 1 / (1 + _ODDS_A_ROOT ** (short[me] ** 0.5 - mean_root))
        if me:
            won += (by_now - home[1]) * (1 - home[0])
        home[me] = by_now
        if by_now > _AS_GOOD_AS_SURE:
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
    likely = [0, 0, 0, _CRIB_BESIDES_MY_THROW if my_throw else _CRIB]
    if their_cards > 2:
        likely[2] = _HAND
        likely[not i_deal] = max(my_cards - _CARDS_SEARCHED, 0) * _PEGGED_A_CARD
        likely[i_deal] = (their_cards - _CARDS_SEARCHED) * _PEGGED_A_CARD
    in_crib = total(list(my_throw) + cut)
    bonus = possible_bonuses(list(their_laid) + cut, False)[0] if their_cards <= 2 else 0
    # These are filled in as they are needed. The heap may have no gap for all chances in one dict.
    counts = bytearray(bytes((_NOT_COUNTED,)) * _RANKS * _RANKS)  # by their last two ranks
    chances_by_mine: dict[int, dict[int, float]] = {}

    def worth(mine: int, theirs: int, replies: list[int]) -> float:
        if theirs >= their_need or mine >= need:
            return _LOST if theirs >= their_need else _WON
        at = replies[0] * _RANKS + replies[-1] if 0 < their_cards <= 2 else 0
        if counts[at] == _NOT_COUNTED:
            hand = ranks_of(their_laid) + (replies if at else [])
            flush = their_cards <= 1 and len(set(hand)) == 4  # Three of a suit mostly mean four.
            counts[at] = total(hand + cut, bonus if flush else bonus & NOBS)
            counts[at % _RANKS * _RANKS + at // _RANKS] = counts[at]  # in the other order
        if mine not in chances_by_mine:
            chances_by_mine[mine] = {}
        chances, key = chances_by_mine[mine], theirs + counts[at]
        if key not in chances:
            shows = counts[at] + in_crib * (not i_deal), my_show + in_crib * i_deal
            chances[key] = win_chance(need - mine, their_need - theirs, i_deal, shows, likely)
        return chances[key] + (mine - theirs) * TIE_BREAK

    return worth
