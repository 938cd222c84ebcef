"""A board as hands and a terminal know it."""

import json
from abc import ABC, abstractmethod
from typing import Any

from cribboard_sim.boards.boardfile import BoardFile

READY = "cribboard is ready"


class NoAnswer(RuntimeError):
    """The firmware is not running, or not listening."""


class Rig(ABC):
    press_ms = 40.0  # how long a key stays down, and then up
    detent_ms = 2.0
    poll_ms = 4.0

    def __init__(self, board: BoardFile) -> None:
        self.board = board
        self.presses = 0
        self.detents = 0

    @property
    @abstractmethod
    def console(self) -> str:
        """Everything that the firmware has printed."""

    @property
    @abstractmethod
    def boots(self) -> int: ...

    @abstractmethod
    def wait(self, ms: float) -> None: ...

    @abstractmethod
    def type(self, text: str) -> None: ...

    @abstractmethod
    def power_cut(self) -> None:
        """Off, and on again."""

    @abstractmethod
    def _set_switch(self, control: str, closed: bool) -> None: ...

    @abstractmethod
    def _click(self, direction: int, knob: int) -> None:
        """Turn a knob one detent, taking `detent_ms`."""

    def console_length(self) -> int:
        return len(self.console)

    def console_from(self, start: int) -> str:
        return self.console[start:]

    def push(self, control: str) -> None:
        """Put a finger on a control and leave it there."""
        if control not in self.board.controls():
            raise ValueError(
                f"{self.board.name} has no {control!r}, only {', '.join(self.board.controls())}"
            )
        self.presses += 1
        self._set_switch(control, True)

    def release(self, control: str) -> None:
        self._set_switch(control, False)

    def press(self, *controls: str) -> None:
        for control in controls:
            self.hold(control, self.press_ms)

    def hold(self, control: str, ms: float = 1100) -> None:
        self.push(control)
        self.wait(ms)
        self.release(control)
        self.wait(self.press_ms)

    def turn(self, detents: int, side: int = 1) -> None:
        """Turn that side's knob, or the one that the sides share."""
        knobs = len(self.board.build.knobs)
        if not knobs or (knobs > 1 and not 1 <= side <= knobs):
            raise ValueError(f"{self.board.name} has no knob" + f" for side {side}" * bool(knobs))
        self.detents += abs(detents)
        for _ in range(abs(detents)):
            self._click(1 if detents > 0 else -1, side - 1 if knobs > 1 else 0)

    def ask(self, command: str, ends_with: str = "\n") -> str:
        """Type a command on the console and return the answer."""
        start = self.console_length()
        self.type(command + "\r")
        start = self.wait_for(command + "\n", start)
        self.wait_for(ends_with, start)
        return self.console_from(start)

    def status(self) -> dict[str, Any]:
        status: dict[str, Any] = json.loads(self.ask("status", "}\n").splitlines()[0])
        return status

    def record(self) -> str:
        """The game so far, as `cribboard play` takes it."""
        return self.ask("log", "# end of log\n").partition("# end of log")[0]

    def wait_for(self, text: str, start: int = 0, limit_ms: float = 15_000) -> int:
        """Run until the console shows `text` after position `start`. Returns where it ends."""
        for _ in range(int(limit_ms / self.poll_ms)):
            found = self.console_from(start).find(text)
            if found >= 0:
                return start + found + len(text)
            self.wait(self.poll_ms)
        raise NoAnswer(
            f"the board never printed {text!r}. Its console ends:\n{self.console[-1500:]}"
        )
