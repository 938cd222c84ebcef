"""`make bench`. A chip's figures need CIRCUITPYTHON_UF2. Name parts to run only those."""

import sys

from workshop.benchmark.memory import heap, woken
from workshop.benchmark.response import pegboard, referee, start
from workshop.benchmark.simulator import desktop, effort, first_test, page, site
from workshop.benchmark.thought import choosing, thinking, total

_ON_A_CHIP = first_test, total, start, pegboard, referee, thinking, choosing, woken, heap
PARTS = {part.__name__: part for part in (desktop, page, site, effort, *_ON_A_CHIP)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        PARTS[name]()
