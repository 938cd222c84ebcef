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
        self.uid = b"SIMULATE"
        # What programs have written to the drive. None is a removed file, and "name/" a folder.
        self.written: dict[str, bytes | None] = {}
        self.drive_writes = 0
        self._written_over: dict[str, bytes | None] = {}

    def write(self, name: str, data: bytes | None, before: Path | bytes | None) -> None:
        if name not in self.written:
            self._written_over[name] = contents(before)
        self.written[name] = data
        self.drive_writes += 1

    def with_what_was_written(self, files: Files) -> Files:
        """A file that its owner has saved since a program wrote it is the owner's again."""
        for name, before in list(self._written_over.items()):
            if contents(files.get(name)) != before:
                self.written.pop(name, None)
                del self._written_over[name]
        return {name: data for name, data in (files | self.written).items() if data is not None}


def contents(source: Path | bytes | None) -> bytes | None:
    return source.read_bytes() if isinstance(source, Path) else source
