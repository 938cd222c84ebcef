"""A game as the raw inputs that play it, to feed the app where no driver can run."""

from typing import Any

from cribboard.build import KNOBS
from cribboard_sim.bench import Bench


class ScriptingBench(Bench):
    """`script` has a line for each input: control, change, milliseconds since the one before."""

    def __init__(self, **options: Any) -> None:
        self.script = ""
        self._noted_at = 0.0
        super().__init__(**options)

    def mark(self, name: str) -> None:
        """A line of one word. Whatever reads the script pauses there, so this bench does too."""
        self.script += name + "\n"
        self.wait(7000)
        self._noted_at = self.machine.now

    def turn(self, detents: int, side: int = 1) -> None:
        self._note(KNOBS[0], detents)
        super().turn(detents, side)

    def _set_switch(self, control: str, closed: bool) -> None:
        self._note(control, closed)
        super()._set_switch(control, closed)

    def _note(self, control: str, change: int) -> None:
        self.script += f"{control} {int(change)} {round(self.machine.now - self._noted_at)}\n"
        self._noted_at = self.machine.now
