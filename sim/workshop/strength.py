"""`make strength`: how well the coach plays, for docs/coach.md. Name parts to run only those."""

import os
import random
import sys
from collections.abc import Sequence
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

from workshop import arena
from workshop.arena import DEALER, PONE, TARGET, Baseline, Coach, play_deal, play_game, shuffled

# Until a side has this many points, a deal hardly ever reaches the home straight.
_OPENING = 80


def baseline(pairs: int = 10_000) -> str:
    """Each deal is played twice with the seats swapped, so that the cards' luck cancels."""
    chance, leads = random.Random(1), []
    for _ in range(pairs):
        dealt = shuffled(chance)
        as_pone = play_deal((Coach(), Baseline()), dealt)
        as_dealer = play_deal((Baseline(), Coach()), dealt)
        leads.append((as_pone[PONE] - as_pone[DEALER] + as_dealer[DEALER] - as_dealer[PONE]) / 2)
    return f"ahead by {_interval(leads, 3)} points a deal, over {pairs} duplicate pairs"


def itself(deals: int = 5_000) -> str:
    chance = random.Random(2)
    scores = [play_deal((Coach(), Coach()), shuffled(chance)) for _ in range(deals)]
    pone, dealer = (_interval([deal[seat] for deal in scores], 2) for seat in (PONE, DEALER))
    return f"{pone} points as pone and {dealer} as dealer, over {deals} deals"


def finish(pairs: int = 2_000) -> str:
    """Baselines open a game. It is finished twice on the same cards, each side minding once."""
    shares = []
    for seed in range(pairs):
        scores, pone = play_game([Baseline()] * 2, random.Random(f"opening {seed}"), until=_OPENING)
        start = scores[pone], scores[1 - pone]
        shares.append(_share(Coach(), Coach(minding_the_score=False), f"finish {seed}", start))
    return f"playing for the win takes {_interval(shares, 1)}% of {pairs} duplicate pairs of games"


def gentle(pairs: int = 400) -> str:
    shares = [_share(Coach(), Coach(luck=seed), seed) for seed in range(pairs)]
    return f"the best takes {_interval(shares, 1)}% of {pairs} duplicate pairs of games"


def rival(pairs: int = 10_000) -> str:
    """The coach plays that of the project in the folder RIVAL, from scores of 100 to 120."""
    folder = Path(os.environ.get("RIVAL", ""))
    if "RIVAL" not in os.environ or not (folder / "lib/cribboard/coach").is_dir():
        return "not played: set RIVAL to a folder that holds another copy of this project"
    chance, other, shares = random.Random(3), arena.Rival(folder), []
    for seed in range(pairs):
        start = chance.randrange(100, TARGET), chance.randrange(100, TARGET)
        shares.append(_share(Coach(), other, f"rival {seed}", start))
    return f"this coach takes {_interval(shares, 2)}% of {pairs} duplicate pairs of games"


def _share(
    player: arena.Player, other: arena.Player, seed: int | str, start: Sequence[int] = (0, 0)
) -> int:
    """Return the percentage that `player` wins of two games on the same cards, one in each seat."""
    first, _ = play_game((player, other), random.Random(seed), start)
    second, _ = play_game((other, player), random.Random(seed), start)
    return 50 * (first[0] >= TARGET) + 50 * (second[1] >= TARGET)


def _interval(samples: list[float] | list[int], places: int) -> str:
    """The mean, and 95% confidence either side."""
    return f"{mean(samples):.{places}f} ± {1.96 * stdev(samples) / sqrt(len(samples)):.{places}f}"


PARTS = {part.__name__: part for part in (baseline, itself, finish, gentle, rival)}


def main(names: list[str]) -> None:
    if not set(names) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}")
    for name in names or PARTS:
        print(f"{name}: {PARTS[name]()}", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
