"""The average crib for each throw, found by letting the policy throw against itself.

The averages start at nothing. From each set of six ranks, pone and the dealer make the throw with
the best hand and crib. Those throws give new averages, and so on until they settle.
"""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cribboard.coach import throws
from cribboard.rules import count
from cribboard.rules.cards import JACK
from cribboard_sim.advice import finished

Ranks = tuple[int, ...]  # lowest first
Table = dict[Ranks, float]  # a figure for each two ranks
Policy = dict[Ranks, Ranks]  # the throw from each six

RANKS = range(1, 14)
PAIRS: list[Ranks] = [(low, high) for high in RANKS for low in range(1, high + 1)]
SETTLED = 0.005  # points: no average moves further in the last round
_FULL_FLUSH = 5 * 4 * comb(13, 5) / comb(52, 5)  # its average worth in a crib


class _Habits:
    """How often a policy makes each throw, and which ranks it keeps back when it does."""

    def __init__(self, policy: Policy) -> None:
        self.ways: Counter[Ranks] = Counter()
        self._kept: Counter[tuple[Ranks, int]] = Counter()
        for dealt, thrown in policy.items():
            ways = _ways(dealt)
            self.ways[thrown] += ways
            for rank in throws.without(dealt, thrown):
                self._kept[thrown, rank] += ways

    def kept(self, thrown: Ranks, rank: int) -> float:
        return self._kept[thrown, rank] / (self.ways[thrown] or 1)


def settle() -> tuple[list[Table], list[Policy]]:
    """The crib averages and the policies that go by them, each for pone and then the dealer."""
    hands: dict[Ranks, Table] = {
        dealt: {throw.cards: throw.hand for throw in finished(throws.rank(dealt, True))}
        for dealt in combinations_with_replacement(RANKS, 6)
        if _ways(dealt)
    }
    cribs = [dict.fromkeys(PAIRS, 0.0)] * 2  # the first guess
    while True:
        policies = [_policy(hands, cribs[0], -1), _policy(hands, cribs[1], 1)]
        pone, dealer = map(_Habits, policies)
        found = [_averages(pone, dealer), _averages(dealer, pone)]
        tables = list(zip(cribs, found, strict=True))
        # Only half a step: whole ones would let a common hand flip between two throws for ever.
        cribs = [{pair: (old[pair] + new[pair]) / 2 for pair in PAIRS} for old, new in tables]
        if all(abs(new[pair] - old[pair]) / 2 < SETTLED for old, new in tables for pair in PAIRS):
            return cribs, policies


def _ways(ranks: Ranks, out: Ranks = ()) -> int:
    """How many ways a pack without `out` can give these ranks."""
    return prod(comb(4 - out.count(rank), ranks.count(rank)) for rank in set(ranks))


def _policy(hands: dict[Ranks, Table], cribs: Table, sign: int) -> Policy:
    return {
        dealt: max((hand + sign * cribs[thrown], thrown) for thrown, hand in averages.items())[1]
        for dealt, averages in hands.items()
    }


def _averages(mine: _Habits, theirs: _Habits) -> Table:
    """The crib that each of my throws makes with theirs."""
    table = {}
    for pair in PAIRS:
        points = all_ways = 0.0
        for other, how_often in theirs.ways.items():
            crib, ways = pair + other, how_often * _ways(other, pair) / _ways(other)
            # Players seldom keep ranks that suit their throw, so more of those are left to be cut.
            starters = {
                rank: max(
                    0, 4 - crib.count(rank) - mine.kept(pair, rank) - theirs.kept(other, rank)
                )
                for rank in RANKS
            }
            average = sum(n * _count(crib, rank) for rank, n in starters.items())
            points += ways * average / sum(starters.values())
            all_ways += ways
        table[pair] = points / all_ways
    return table


@cache
def _count(crib: Ranks, starter: int) -> float:
    nobs = 0 if starter == JACK else crib.count(JACK) / 4
    return count.total([*crib, starter]) + nobs + _FULL_FLUSH
