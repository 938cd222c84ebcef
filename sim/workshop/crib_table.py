"""The average crib for each throw, found by letting the policy throw against itself."""

from collections import Counter, defaultdict
from functools import cache
from itertools import combinations_with_replacement
from math import comb, prod

from cribboard.coach import throws
from cribboard.rules import count
from cribboard.rules.cards import JACK
from cribboard_sim.advice import finished

Pair = tuple[int, int]
Ranks = tuple[int, ...]
Table = dict[Pair, float]
Habits = dict[Pair, Counter[int]]  # for each throw, how often each rank is kept back

RANKS = range(1, 14)
PAIRS = [(low, high) for high in RANKS for low in range(1, high + 1)]  # in the order of `place`
SETTLED = 0.005  # points: no average moves further in the last round
_FULL_FLUSH = 5 * 4 * comb(13, 5) / comb(52, 5)  # its average worth in a crib


def settle() -> tuple[Table, Table]:
    """The averages of their crib and of mine. The first guess is that no crib counts."""
    hands = [_choices(my_crib) for my_crib in (False, True)]
    theirs, mine = dict.fromkeys(PAIRS, 0.0), dict.fromkeys(PAIRS, 0.0)
    moved = 1.0
    while moved > SETTLED:
        before = [*theirs.values(), *mine.values()]
        mine = _halfway(mine, _averages(_habits(hands[False], theirs, -1)))
        theirs = _halfway(theirs, _averages(_habits(hands[True], mine, 1)))
        after = [*theirs.values(), *mine.values()]
        moved = max(abs(new - old) for new, old in zip(after, before, strict=True))
    return theirs, mine


def _halfway(old: Table, new: Table) -> Table:
    """Full steps would let a common hand flip between two throws for ever."""
    return {pair: (old[pair] + new[pair]) / 2 for pair in PAIRS}


def _ways(ranks: Ranks, out: Ranks = ()) -> int:
    """How many ways a pack without `out` can give these ranks."""
    return prod(comb(4 - out.count(rank), ranks.count(rank)) for rank in set(ranks))


def _choices(my_crib: bool) -> list[tuple[Ranks, Table]]:
    """Every six ranks that can be dealt, and what each throw is worth before the crib."""
    sign = 1 if my_crib else -1
    return [
        (dealt, {t.cards: t.net - sign * t.crib for t in finished(throws.rank(dealt, my_crib))})
        for dealt in combinations_with_replacement(RANKS, 6)
        if _ways(dealt)
    ]


def _habits(hands: list[tuple[Ranks, Table]], cribs: Table, sign: int) -> Habits:
    habits: Habits = defaultdict(Counter)
    for dealt, worth in hands:
        thrown = max(worth, key=lambda pair: worth[pair] + sign * cribs[pair])
        ways = _ways(dealt)
        for rank in throws.without(dealt, thrown):
            habits[thrown][rank] += ways
    return habits


def _averages(habits: Habits) -> Table:
    """The crib that each throw makes with one from a player of these habits."""
    table = {}
    for pair in PAIRS:
        points = all_ways = 0.0
        for other, kept in habits.items():
            ways = sum(kept.values()) * _ways(other, pair) / _ways(other)
            points += ways * _crib_average(pair + other, kept)
            all_ways += ways
        table[pair] = points / all_ways
    return table


def _crib_average(crib: Ranks, kept: Counter[int]) -> float:
    """Players keep cards that go together, so the starter tends to suit what they throw."""
    hands = sum(kept.values()) / 4
    left = {rank: max(0, 4 - crib.count(rank) - kept[rank] / hands) for rank in RANKS}
    return sum(left[rank] * _count(crib, rank) for rank in RANKS) / sum(left.values())


@cache
def _count(crib: Ranks, starter: int) -> float:
    nobs = 0 if starter == JACK else crib.count(JACK) / 4
    return count.total([*crib, starter]) + nobs + _FULL_FLUSH
