"""Leaves a program on the exact machine no more heap than the tightest CircuitPython has."""

from functools import cache
from pathlib import Path

from cribboard_sim.bench import Bench

# Bytes free on a Pico with an official CircuitPython 10.3, the least of any that we support.
PICO_HEAP = 164_300
_USUAL_STACK = 2048


def ballast(uf2: str | Path, heap: int) -> str:
    """A line for settings.toml, which gives the rest of the RAM to Python's stack.

    A large object would take as much, but would change how the heap grows.
    """
    return f"\nCIRCUITPY_PYSTACK_SIZE = {_USUAL_STACK + max(_heap_of(uf2) - heap, 0)}\n"


@cache
def _heap_of(uf2: str | Path) -> int:
    with Bench(circuitpython=uf2, files={"code.py": "import gc\nprint(gc.mem_free())"}) as bench:
        return int(bench.console.split()[0])
