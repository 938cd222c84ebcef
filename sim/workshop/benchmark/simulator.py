"""How fast the simulator is, and how much a deal asks of a player."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import mean, median

from cribbage_scorer import cribbage_scorer

from cribboard.rules import count
from cribboard.rules.cards import RANK_BITS, SUIT_SHIFT, SUITS
from cribboard_sim import sources
from cribboard_sim.bench import Bench
from cribboard_sim.driving.driver import Driver
from workshop.benchmark.common import hands_to_count, report, uf2
from workshop.evening import refereed_game
from workshop.idle_page import idle_page
from workshop.site import visit


def desktop() -> None:
    hands = hands_to_count(20_000)
    theirs = [
        [(card & RANK_BITS, SUITS[(card >> SUIT_SHIFT) - 1]) for card in hand] for hand in hands
    ]

    def best_of_five(work: Callable[[], object]) -> float:
        times = []
        for _ in range(5):
            began = time.perf_counter()
            work()
            times.append(time.perf_counter() - began)
        return min(times) / len(hands) * 1e6

    ours = best_of_five(
        lambda: [count.total(h, count.possible_bonuses(h, False)[0]) for h in hands]
    )
    other = best_of_five(lambda: [cribbage_scorer.show_calc_score(h[4], h[:4]) for h in theirs])
    report(
        "A hand's total on CPython, suits included / cribbage-scorer",
        f"{ours:.1f} / {other:.1f} us: {other / ours:.1f} times",
    )

    seconds = []
    for seed in range(5):
        game, began = refereed_game(seed), time.perf_counter()
        with Bench() as bench:
            Driver(bench).play(game)
        seconds.append(time.perf_counter() - began)
    report(
        "A refereed game through the simulator, mean / worst of 5",
        f"{mean(seconds):.1f} / {max(seconds):.1f} s",
    )


def page() -> None:
    report("The server behind an idle page, % of a core", f"{idle_page():.1f}")


def site() -> None:
    figures = visit.measure()
    report("The site: its files, MB", f"{figures.size_mb:.1f}")
    report("The site: a first visit, until it is ready, s", f"{figures.ready_s:.1f}")
    report(
        f"The site: a press to the lights, median / worst of {len(figures.presses_ms)}, ms",
        f"{median(figures.presses_ms):.0f} / {max(figures.presses_ms):.0f}",
    )


def effort() -> None:
    for board in ("pico", "keypad"):
        deals = []
        for seed in range(12):
            game = refereed_game(seed)
            with Bench(board) as bench:
                driver = Driver(bench)
                driver.start(game.setup)
                marks = [(bench.presses, bench.detents)]
                for step in game.steps:
                    driver.perform(step)
                    if driver.status["question"] == "starter":
                        marks.append((bench.presses, bench.detents))
            deals += [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(marks)]
        presses, detents = zip(*deals, strict=True)
        report(
            f"A deal on {board} ({len(deals)} deals): presses, mean / most; detents",
            f"{mean(presses):.1f} / {max(presses)}; {mean(detents):.1f}",
        )


def first_test() -> None:
    """The one that docs/simulator.md begins with, from the command to its exit."""
    manual = (sources.ROOT / "docs/simulator.md").read_text(encoding="utf-8")
    examples = re.findall(r"Save this as `(\S+)`.*?```python\n(.*?)```", manual, re.DOTALL)
    command = [sys.executable, "-P", "-m", "pytest", "--circuitpython", os.path.abspath(uf2())]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in examples:
            Path(folder, name).write_text(text, encoding="utf-8")
        for _ in range(2):  # The first may fetch the emulator.
            began = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        report("The manual's first test on the chip, s", f"{time.perf_counter() - began:.1f}")
