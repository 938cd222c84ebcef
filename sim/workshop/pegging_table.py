"""What each two cards in a hand add to its lead in the play, fitted to deals in the arena."""

import random
from collections import Counter
from itertools import combinations

from cribboard.coach import throws
from cribboard.rules.cards import ranks_of
from workshop import arena
from workshop.crib_table import PAIRS, Policy, Ranks, Table

DEALS = 300_000
_CAUTION = 500  # each figure is pulled toward nothing, as if by this many deals that showed none
_ROUNDS = 50


def fit(policies: list[Policy]) -> list[Table]:
    """For pone and then the dealer. Baselines do the pegging, as they play far more deals."""
    chance, players = random.Random(0), [arena.Baseline()] * 2
    times: list[Counter[Ranks]] = [Counter(), Counter()]
    leads: list[Counter[Ranks]] = [Counter(), Counter()]
    for _ in range(DEALS):
        dealt = ranks_of(arena.shuffled(chance))
        sixes = tuple(sorted(dealt[:6])), tuple(sorted(dealt[6:12]))
        thrown = [policy[six] for policy, six in zip(policies, sixes, strict=True)]
        kept = [throws.without(six, two) for six, two in zip(sixes, thrown, strict=True)]
        scores = [0, 0]
        arena.peg(players, kept, thrown, dealt[12], scores)
        for seat, hand in enumerate(map(tuple, kept)):
            times[seat][hand] += 1
            leads[seat][hand] += scores[seat] - scores[1 - seat]
    return [_least_squares(times[seat], leads[seat]) for seat in (arena.PONE, arena.DEALER)]


def _least_squares(times: Counter[Ranks], leads: Counter[Ranks]) -> Table:
    """Each pair in turn takes up what is still unexplained in the hands that hold it."""
    usual = sum(leads.values()) / DEALS
    unexplained = {hand: leads[hand] / times[hand] - usual for hand in times}
    holders: dict[Ranks, Counter[Ranks]] = {pair: Counter() for pair in PAIRS}
    for hand in times:
        for two in combinations(hand, 2):
            holders[two][hand] += 1
    edges = dict.fromkeys(PAIRS, 0.0)
    for pair in PAIRS * _ROUNDS:
        hands = holders[pair].items()
        pull = sum(n * times[hand] * unexplained[hand] for hand, n in hands)
        weight = sum(n * n * times[hand] for hand, n in hands)
        step = (pull - _CAUTION * edges[pair]) / (weight + _CAUTION)
        edges[pair] += step
        for hand, n in hands:
            unexplained[hand] -= n * step
    return edges
