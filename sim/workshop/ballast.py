"""Leaves a program on the exact machine no more heap than the tightest CircuitPython has."""

import re

from cribboard_sim import sources
from cribboard_sim.bench import Bench

# Bytes free on a Pico with an official CircuitPython 10.3, the least of any that we support.
PICO_HEAP = 164_300
OUR_PROGRAM = (sources.ROOT / "code.py").read_text(encoding="utf-8")
_BALLAST = """import gc
ballast = bytearray(max(gc.mem_free() - {heap}, 0))
print("ballast", len(ballast))
"""


def ballasted(program: str, heap: int | None) -> str:
    return _BALLAST.format(heap=heap) + program if heap else program


def heap_in_use(bench: Bench) -> int:
    """Bytes after a collection, as `memory` gives them, less any ballast."""
    ballast = ["0", *re.findall(r"ballast (\d+)", bench.console)][-1]
    return int(bench.ask("memory").split()[0]) - int(ballast)
