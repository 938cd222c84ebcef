"""What lies around the controller, and outlasts its power."""

import io
import random
from pathlib import Path

from cribboard_sim.machine.circuit import Circuit

Files = dict[str, Path | bytes]


class World:
    def __init__(self, circuit: Circuit, seed: int | None) -> None:
        self.circuit = circuit
        self.now = 0.0  # milliseconds
        self.console = io.StringIO()
        self.terminal = "reading"  # or "stalled": open, but taking nothing; or "closed"
        self.tracebacks: list[str] = []
        self.debugger_quit: BaseException | None = None  # what it raised, until that is dealt with
        self.platform = "RP2040"
        # A loop counts as endless once it has stopped the clock for this much real time.
        self.hang_seconds = 5.0
        self.chance = random.Random(seed)
