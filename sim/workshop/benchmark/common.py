"""What the parts of the benchmark share."""

import os
import random
import sys
from typing import Any

from cribboard_sim.exact import image
from cribboard_sim.records import pack
from workshop.ballast import PICO_HEAP, ballast
from workshop.stopwatch import TimedBench


def report(what: str, figure: str) -> None:
    print(f"{what:<66}{figure}", flush=True)


def hands_to_count(number: int) -> list[list[int]]:
    chance = random.Random(29)
    deals = (pack.deal(chance, 1, 4) for _ in range(number))
    return [[*dealt.crib, dealt.starter] for dealt in deals]


def uf2() -> str:
    if "CIRCUITPYTHON_UF2" not in os.environ:
        sys.exit("For a chip's figures, set CIRCUITPYTHON_UF2 to a CircuitPython image.")
    return os.environ["CIRCUITPYTHON_UF2"]


def chip_for(program: str | None = None, **options: Any) -> TimedBench:
    """A Pico has only the heap that an official 10.3 gives it."""
    if program:
        options["files"] = options.get("files", {}) | {"code.py": program}
    if image.load(uf2()).chip == "RP2040":
        options["settings"] = options.get("settings", "") + ballast(uf2(), PICO_HEAP)
    return TimedBench(circuitpython=uf2(), **options)
