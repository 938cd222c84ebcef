"""How long a chip takes to count and to choose."""

import random
import re
from statistics import median
from typing import Any

from cribboard_sim.driving.driver import Driver
from workshop import arena
from workshop.benchmark.common import chip_for, hands_to_count, report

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


def total() -> None:
    with chip_for(_TIME_TOTALS.format(hands=hands_to_count(100))) as chip:
        chip.power_on()
        chip.wait_for(" ms")
        report(
            "A hand's total on the chip, mean of 100",
            f"{float(chip.console.split('took ')[1].split()[0]):.2f} ms",
        )


def thinking() -> None:
    with chip_for() as chip:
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
        report("Six cards: the last press to the ranking on the screen, ms", f"{drawn:.0f}")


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
        with chip_for(_TIME_CHOICES.format(choices=coach.choices)) as chip:
            chip.power_on()
            chip.wait_for("all chosen", limit_ms=2000 * len(coach.choices))
            took = [(int(a), int(b)) for a, b in re.findall(r"took (\d+) (\d+)", chip.console)]
            loading = re.findall(r"loaded in (\d+)", chip.console)[0]
        for what in ("card", "throw"):
            timed = zip(took, coach.choices, strict=True)
            chosen = [ms for ms, (_, known) in timed if bool(known) == (what == "card")]
            times, slices = zip(*chosen, strict=True)
            report(
                f"A {what} {stage}: median / worst of {len(times)}; longest slice, ms",
                f"{median(times):.0f} / {max(times)}; {max(slices)}",
            )
    report("Loading the code for the finish, ms", loading)
