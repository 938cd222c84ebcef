"""`make bench`: the figures in docs/performance.md.

The Pico's figures need CIRCUITPYTHON_UF2. Name parts to run only those.
"""

import os
import random
import re
import sys
import time
from collections.abc import Callable
from itertools import pairwise
from statistics import mean, median
from typing import Any

from cribbage_scorer import cribbage_scorer

from cribboard.rules import count, moves
from cribboard.rules.cards import RANK_BITS, SUIT_SHIFT, SUITS
from cribboard.rules.setup import Setup
from cribboard_sim import sources
from cribboard_sim.bench import Bench
from cribboard_sim.driving.driver import Driver
from cribboard_sim.records import pack, reader
from cribboard_sim.records.reader import Record
from workshop.script import ScriptingBench
from workshop.stopwatch import TimedPico

_chance = random.Random(29)

_TIME_TOTALS = """
import time
from cribboard.rules import count, moves
hands = {hands}
start = time.monotonic_ns()
for hand in hands:
    count.total(hand, 0)
print("took", (time.monotonic_ns() - start) / 1e6 / len(hands), "ms")
"""

_WEIGH_MODULES = """
import gc, time
for package, names in {groups}:
    gc.collect()
    heap, start = gc.mem_alloc(), time.monotonic_ns()
    for name in names:
        __import__(name)
    took = (time.monotonic_ns() - start) // 1000000
    gc.collect()
    print("weighed: " + package + ":", took, gc.mem_alloc() - heap)
print("all weighed")
"""

# The real firmware, with a script for its controls and the waits cut out of its clock.
_PLAY_GAMES = """
import gc
from cribboard.hardware.device import Device
device = Device()
from cribboard import loop
now, script, skipped, peak, passes = device.chip.now, open("/script.txt"), 0, 0, 0
def scripted(at):
    global skipped, peak, passes
    if now() < 7000:
        return ()
    passes += 1
    if passes % 3 == 0:
        return ()  # one for the screen
    words = script.readline().split()
    if len(words) < 3 or words[1] == "1":
        gc.collect()
        peak = max(peak, gc.mem_alloc())
    if len(words) < 3:
        print("heap" if words else "all played", gc.mem_alloc(), peak)
        return ()
    skipped += int(words[2])
    return ((words[0], int(words[1]), now() + skipped),)
device.chip.now = lambda: now() + skipped
device.controls.read = scripted
loop.run(device)
"""


def _report(what: str, figure: str) -> None:
    print(f"{what:<62}{figure}", flush=True)


def _refereed_game(seed: int) -> Record:
    setup = Setup()
    setup.referee, setup.dealer = True, 0
    return reader.parse(pack.game_record(random.Random(seed), setup))


def _pegboard_game() -> Record:
    lines = [f"peg {1 + turn % 2} {1 + turn % 3}" for turn in range(100)]
    return reader.parse("\n".join(["game pegboard", *lines, "peg 1 29"]))


def _hands(number: int) -> list[list[int]]:
    deals = (pack.deal(_chance, 1, 4) for _ in range(number))
    return [[*dealt.crib, dealt.starter] for dealt in deals]


def _pico(**options: Any) -> TimedPico:
    if "CIRCUITPYTHON_UF2" not in os.environ:
        sys.exit("For the Pico's figures, set CIRCUITPYTHON_UF2 to a CircuitPython image.")
    return TimedPico(os.environ["CIRCUITPYTHON_UF2"], **options)


def desktop() -> None:
    hands = _hands(20_000)
    theirs = [
        [(card & RANK_BITS, SUITS[(card >> SUIT_SHIFT) - 1]) for card in hand] for hand in hands
    ]

    def best_of_five(work: Callable[[], object]) -> float:
        times = []
        for _ in range(5):
            start = time.perf_counter()
            work()
            times.append(time.perf_counter() - start)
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
        game, start = _refereed_game(seed), time.perf_counter()
        with Bench() as bench:
            Driver(bench).play(game)
        seconds.append(time.perf_counter() - start)
    _report(
        "A refereed game through the simulator, mean / worst of 5",
        f"{mean(seconds):.1f} / {max(seconds):.1f} s",
    )


def effort() -> None:
    for board in ("pico", "keypad"):
        deals = []
        for seed in range(12):
            game = _refereed_game(seed)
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


def _resumed(name: str, game: Record, steps: int) -> TimedPico:
    """A Pico that has just woken into the first `steps` of a game."""
    with Bench() as bench:
        Driver(bench).play(Record(game.name, game.setup, game.steps[:steps]))
        pico = _pico(flash=bytes(bench.flash.image))
    pico.wait(3000)  # a drive's very first start also writes boot_out.txt
    pico.power_cut()
    ready = pico.now
    pico.wait(3000)
    moments = (pico.times_of("leds")[0], ready, pico.times_of("oled")[-1])
    figures = " / ".join(f"{ms / 1000:.2f}" for ms in moments)
    _report(f"{name}, {steps} moves: first light / input / screen, s", figures)
    return pico


def _summarise(name: str, pico: TimedPico) -> None:
    for what, times in sorted(pico.times.items()):
        worst = min(times) if what == "frames a second" else max(times)
        _report(f"{name}: {what}", f"{median(times):.0f} median, {worst:.0f} worst of {len(times)}")


def pegboard() -> None:
    with _resumed("Pegboard", _pegboard_game(), 100) as pico:
        for turn in range(8):
            pico.turn(6 + turn)
            pico.press(f"side{1 + turn % 2}")
            pico.press("undo")
        _summarise("Pegboard", pico)


def referee() -> None:
    """The last whole deal of a game: played, then taken back."""
    game = _refereed_game(3)
    starters = [at for at, s in enumerate(game.steps) if s.move and s.move.kind == moves.STARTER]
    deal = game.steps[starters[-2] : starters[-1]]
    with _resumed("Referee", game, starters[-2]) as pico:
        driver = Driver(pico)
        for step in deal:
            driver.perform(step)
        for _ in deal:
            pico.press("undo")
        _summarise("Referee", pico)


def heap() -> None:
    """Five refereed games and five pegboard ones, by turns."""
    with ScriptingBench() as bench:
        for number in range(10):
            Driver(bench).play(_pegboard_game() if number % 2 else _refereed_game(number))
            bench.end_game()
    with _pico(files={"code.py": _PLAY_GAMES, "script.txt": bench.script}) as pico:
        pico.wait_for("all played", limit_ms=600_000)
        games = [line.split()[1:] for line in pico.console.splitlines() if line.startswith("heap")]
    _report("Heap after each of ten games, KB", " ".join(f"{int(g[0]) / 1024:.1f}" for g in games))
    _report("Heap at its peak, KB", f"{int(games[-1][1]) / 1024:.1f}")


def modules() -> None:
    """What compiling each package of the firmware costs."""
    names = [
        path.removeprefix("lib/").removesuffix(".py").replace("/", ".")
        for path in sources.firmware_files()
        if path.endswith(".py") and not path.endswith(("__init__.py", "selftest.py", "stopped.py"))
    ]
    packages = ("config", "rules", "saving", "ui", "lights", "screen", "hardware")
    groups = {package: [n for n in names if n.split(".")[1] == package] for package in packages}
    groups["app, loop and console"] = [name for name in names if name.count(".") == 1]
    with _pico(files={"code.py": _WEIGH_MODULES.format(groups=list(groups.items()))}) as pico:
        pico.wait_for("all weighed")
        for found in re.finditer(r"weighed: (.*?): (\d+) (\d+)", pico.console):
            _report(f"Importing {found[1]}", f"{found[2]} ms, {int(found[3]) / 1024:.1f} KB")


def total() -> None:
    with _pico(files={"code.py": _TIME_TOTALS.format(hands=_hands(100))}) as pico:
        pico.wait_for(" ms")
        _report(
            "A hand's total on the Pico, mean of 100",
            f"{float(pico.console.split('took ')[1].split()[0]):.2f} ms",
        )


PARTS = {part.__name__: part for part in (desktop, effort, total, pegboard, referee, modules, heap)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
