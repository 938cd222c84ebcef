"""`make bench`: the figures in docs/performance.md.

A chip's figures need CIRCUITPYTHON_UF2. Name parts to run only those.
"""

import os
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from statistics import mean, median
from typing import Any

from cribbage_scorer import cribbage_scorer

from cribboard.rules import count, moves
from cribboard.rules.cards import RANK_BITS, SUIT_SHIFT, SUITS
from cribboard_sim import sources
from cribboard_sim.bench import Bench
from cribboard_sim.driving.driver import Driver
from cribboard_sim.exact import image
from cribboard_sim.records import pack
from cribboard_sim.records.reader import Record
from workshop import arena, evening
from workshop.ballast import PICO_HEAP, ballast
from workshop.evening import pegboard_game, refereed_game, saved
from workshop.idle_page import idle_page
from workshop.site import visit
from workshop.stopwatch import TimedBench

_chance = random.Random(29)

_TIME_TOTALS = """
import time
from cribboard.rules import count
hands = {hands}
began = time.monotonic_ns()
for hand in hands:
    count.total(hand, 0)
print("took", (time.monotonic_ns() - began) / 1e6 / len(hands), "ms")
"""
_TIME_CHOICES = """
import gc
from supervisor import ticks_ms
from cribboard.coach.laying import choose_card
from cribboard.coach.throwing import choose_throw
def since(then):
    return (ticks_ms() - then) % (1 << 29)
began = ticks_ms()
import cribboard.coach.endgame
print("loaded in", since(began))
choices = {choices}
gc.collect()
in_a_game = min(gc.mem_free() - 30_000, 200_000)  # bytes of heap that the rest would take
crowd = [bytearray(1000) for _ in range(in_a_game // 1024)]
for given, known in choices:
    began = latest = ticks_ms()
    longest = 0
    for _ in choose_card(*given, **known) if known else choose_throw(*given):
        longest, latest = max(longest, since(latest)), ticks_ms()
    print("took", since(began), max(longest, since(latest)))
print("all chosen")
"""


def _report(what: str, figure: str) -> None:
    print(f"{what:<66}{figure}", flush=True)


def _hands(number: int) -> list[list[int]]:
    deals = (pack.deal(_chance, 1, 4) for _ in range(number))
    return [[*dealt.crib, dealt.starter] for dealt in deals]


def _uf2() -> str:
    if "CIRCUITPYTHON_UF2" not in os.environ:
        sys.exit("For a chip's figures, set CIRCUITPYTHON_UF2 to a CircuitPython image.")
    return os.environ["CIRCUITPYTHON_UF2"]


def _chip(program: str | None = None, **options: Any) -> TimedBench:
    """A Pico has only the heap that an official 10.3 gives it."""
    if program:
        options["files"] = options.get("files", {}) | {"code.py": program}
    if image.load(_uf2()).chip == "RP2040":
        options["settings"] = options.get("settings", "") + ballast(_uf2(), PICO_HEAP)
    return TimedBench(circuitpython=_uf2(), **options)


def desktop() -> None:
    hands = _hands(20_000)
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
    _report(
        "A hand's total on CPython, suits included / cribbage-scorer",
        f"{ours:.1f} / {other:.1f} us: {other / ours:.1f} times",
    )

    seconds = []
    for seed in range(5):
        game, began = refereed_game(seed), time.perf_counter()
        with Bench() as bench:
            Driver(bench).play(game)
        seconds.append(time.perf_counter() - began)
    _report(
        "A refereed game through the simulator, mean / worst of 5",
        f"{mean(seconds):.1f} / {max(seconds):.1f} s",
    )


def page() -> None:
    _report("The server behind an idle page, % of a core", f"{idle_page():.1f}")


def site() -> None:
    figures = visit.measure()
    _report("The site: its files, MB", f"{figures.size_mb:.1f}")
    _report("The site: a first visit, until it is ready, s", f"{figures.ready_s:.1f}")
    _report(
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
        _report(
            f"A deal on {board} ({len(deals)} deals): presses, mean / most; detents",
            f"{mean(presses):.1f} / {max(presses)}; {mean(detents):.1f}",
        )


def _woken(name: str, flash: bytes, source: bool = False) -> TimedBench:
    chip = _chip(flash=flash, source=source)
    began = chip.now
    ready = chip.start()
    chip.wait(3000 if source else 1500)
    moments = (chip.frames_after(began)[0] - began, ready, chip.drawing_after(began)[-1] - began)
    figures = " / ".join(f"{ms / 1000:.2f}" for ms in moments)
    _report(f"{name}: first light / input / screen, s", figures)
    return chip


def _last_deal(game: Record) -> tuple[int, int]:
    """The steps of the last whole one."""
    starters = [at for at, s in enumerate(game.steps) if s.move and s.move.kind == moves.STARTER]
    return starters[-2], starters[-1]


def start() -> None:
    fresh, game = saved(pegboard_game(), 0), refereed_game(3)
    after_a_game = saved(game, _last_deal(game)[0], saved(refereed_game(4)))
    for name, flash, source in (
        ("Fresh", fresh, False),
        ("Fresh, from source", fresh, True),
        ("Late in a second refereed game", after_a_game, False),
    ):
        _woken(name, flash, source).__exit__()
    with _chip(flash=fresh) as chip:
        chip.poll_ms = 2
        chip.start()
        chip.turn_as_each_chore_starts(36)
        _summarise("From the first moment", chip)


def _summarise(name: str, chip: TimedBench) -> None:
    for what, times in sorted(chip.times.items()):
        worst = min(times) if what == "frames a second" else max(times)
        _report(f"{name}: {what}", f"{median(times):.0f} median, {worst:.0f} worst of {len(times)}")


def pegboard() -> None:
    with _woken("Pegboard, 100 moves", saved(pegboard_game(), 100)) as chip:
        for turn in range(6):
            chip.turn(6 + turn)
            chip.press(f"side{1 + turn % 2}")
            chip.press("undo")
        chip.open_and_close_the_menu()
        chip.turn_as_the_menu_closes()
        _summarise("Pegboard", chip)


def referee() -> None:
    """The last whole deal of a game: played, then taken back."""
    game = refereed_game(3)
    first, end = _last_deal(game)
    with _woken(f"Referee, {first} moves", saved(game, first)) as chip:
        driver = Driver(chip)
        for step in game.steps[first:end]:
            driver.perform(step)
        for _ in range(first, end):
            chip.press("undo")
        chip.open_and_close_the_menu()
        _summarise("Referee", chip)


def thinking() -> None:
    with _chip() as chip:
        chip.timing = False
        chip.power_on()
        driver = Driver(chip)
        driver.menu("coach")
        for choice in ("throw", "mine", "4", "5", "6", "7", "8"):
            driver.choose(choice)
        driver.select("J")
        chip.wait(300)
        chip.hold("ok", 50)
        released = chip.now - chip.press_ms
        chip.wait(1500)
        drawn = chip.drawing_after(released)[-1] - released
        _report("Six cards: the last press to the ranking on the screen, ms", f"{drawn:.0f}")


class _Watched(arena.Coach):
    """A coach that keeps the arguments of each choice that it has to think about."""

    def __init__(self) -> None:
        super().__init__()
        self.choices: list[tuple[tuple[Any, ...], dict[str, Any]]] = []

    def throw(self, dealt: list[int], my_crib: bool, scores: tuple[int, int]) -> tuple[int, int]:
        self.choices.append(((dealt, my_crib, *scores, arena.TARGET), {}))
        return super().throw(dealt, my_crib, scores)

    def lay(self, view: arena.View) -> int:
        if len(view.hand) > 1:
            table = view.hand, view.pile, view.seen, 4 - len(view.their_laid)
            known = {"their_laid": view.their_laid, "starter": view.starter}
            known |= {"i_deal": view.i_deal, "my_show": view.my_show}
            self.choices.append(((*table, *view.scores, arena.TARGET), known))
        return super().lay(view)


def choosing() -> None:
    """Both sides' choices in some deals. At 100 all, few lines are cut short by a win."""
    for stage, score, deals in (("in mid-game", 0, 4), ("near the finish", 100, 12)):
        chance, coach = random.Random(score), _Watched()
        for _ in range(deals):
            arena.play_deal((coach, coach), arena.shuffled(chance), (score, score))
        with _chip(_TIME_CHOICES.format(choices=coach.choices)) as chip:
            chip.power_on()
            chip.wait_for("all chosen", limit_ms=2000 * len(coach.choices))
            took = [(int(a), int(b)) for a, b in re.findall(r"took (\d+) (\d+)", chip.console)]
            loading = re.findall(r"loaded in (\d+)", chip.console)[0]
        for what in ("card", "throw"):
            timed = zip(took, coach.choices, strict=True)
            chosen = [ms for ms, (_, known) in timed if bool(known) == (what == "card")]
            times, slices = zip(*chosen, strict=True)
            _report(
                f"A {what} {stage}: median / worst of {len(times)}; longest slice, ms",
                f"{median(times):.0f} / {max(times)}; {max(slices)}",
            )
    _report("Loading the code for the finish, ms", loading)


def woken() -> None:
    """What `memory` answers just after power-on."""
    with Bench() as bench:
        Driver(bench).play_the_board("best")
        solo = bytes(bench.flash.image)
    for name, flash in (
        ("pegboard", saved(pegboard_game(), 60)),
        ("referee", saved(refereed_game(3), 60)),
        ("against the board", solo),
    ):
        with _chip(flash=flash) as chip:
            chip.power_on()
            in_use = int(chip.ask("memory").split()[0])
            _report(f"Heap after power-on, {name}, KB", f"{in_use / 1024:.1f}")


def heap() -> None:
    with _chip(evening.WEIGHING_PLAYER, **evening.everything().for_a_bench()) as chip:
        chip.power_on()
        for mark in evening.play(chip):
            _report(
                f"Heap, {mark.name}: at rest / peak, KB", f"{mark.at_rest:.1f} / {mark.peak:.1f}"
            )


def total() -> None:
    with _chip(_TIME_TOTALS.format(hands=_hands(100))) as chip:
        chip.power_on()
        chip.wait_for(" ms")
        _report(
            "A hand's total on the chip, mean of 100",
            f"{float(chip.console.split('took ')[1].split()[0]):.2f} ms",
        )


def first_test() -> None:
    """The one that docs/simulator.md begins with, from the command to its exit."""
    manual = (sources.ROOT / "docs/simulator.md").read_text(encoding="utf-8")
    examples = re.findall(r"Save this as `(\S+)`.*?```python\n(.*?)```", manual, re.DOTALL)
    command = [sys.executable, "-P", "-m", "pytest", "--circuitpython", os.path.abspath(_uf2())]
    with tempfile.TemporaryDirectory() as folder:
        for name, text in examples:
            Path(folder, name).write_text(text, encoding="utf-8")
        for _ in range(2):  # The first may fetch the emulator.
            began = time.perf_counter()
            subprocess.run(command, cwd=folder, check=True, capture_output=True)
        _report("The manual's first test on the chip, s", f"{time.perf_counter() - began:.1f}")


_ON_A_CHIP = first_test, total, start, pegboard, referee, thinking, choosing, woken, heap
PARTS = {part.__name__: part for part in (desktop, page, site, effort, *_ON_A_CHIP)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
