"""All that the page shows: the build on the table, or the demonstration that stands in for it.

Nothing here waits or needs a thread, so the server and the site's worker both run it.
"""

import random
import time
from collections.abc import Callable, Hashable
from typing import Protocol

from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.errors import InputError
from cribboard_sim.web.caption import caption_of_a_restart
from cribboard_sim.web.demonstration import Demonstration, short_game
from cribboard_sim.web.table import Message, Table

_FRAME_S = 0.016
_IDLE_FRAME_S = 0.1
_IDLE_AFTER_S = 1.5
_LONGEST_FRAME_S = 0.25  # Time that a busy computer has lost is not made up.


class Builds(Protocol):
    names: list[str]

    def table(self, name: str) -> Table: ...


def changes(before: Message, now: Message) -> Message:
    return {key: part for key, part in now.items() if before.get(key) != part}


class Room:
    """`state` is replaced, never altered."""

    def __init__(self, builds: Builds, first: str) -> None:
        self.table = builds.table(first)
        self._builds = builds
        self._demo: Demonstration | None = None
        self.state = self._view()
        self._changed_at = self._frame_at = time.monotonic()

    def close(self) -> None:
        self._end_demo()
        self.table.close()

    def act(self, page: Hashable, action: object) -> Message:
        """Return what to tell that page alone."""
        try:
            return self._act(page, action)
        except (ValueError, OSError, NoAnswer) as error:
            return {"refused": str(error).partition("\n")[0]}

    def seconds_to_next_frame(self) -> float:
        now = time.monotonic()
        length = _IDLE_FRAME_S if now - self._changed_at > _IDLE_AFTER_S else _FRAME_S
        return max(self._frame_at + length - now, 0)

    def frame(self) -> bool:
        """Bring the board up to the present. Return True if `state` has changed."""
        last, self._frame_at = self._frame_at, time.monotonic()
        self._let_pass(1000 * min(self._frame_at - last, _LONGEST_FRAME_S))
        state = self._view()
        if state == self.state:
            return False
        self.state, self._changed_at = state, time.monotonic()
        return True

    def restart_if_edited(self, show: Callable[[], None]) -> None:
        """`show` comes first, with the lights out, since a stuck loop takes seconds to catch."""
        if self.table.edited():
            dark = {"lights": [], "screen": "", "traceback": "", "caption": caption_of_a_restart()}
            self.state = self.state | dark
            show()
            self.table.restart_after_an_edit()

    def _act(self, page: Hashable, action: object) -> Message:
        match action:
            case {"do": "build", "name": str(name)}:
                self._bring_out(name)
            case {"do": "demo", "on": True} if not self._demo:
                self.table.fingers.withdraw()
                board, machine = self.table.bench.board, self.table.bench.machine
                self._demo = Demonstration(board, machine.run_class, short_game(), random.Random())
            case {"do": "demo", "on": False}:
                self._end_demo()
            case {"do": "demo" | "stay" | "release"} if self._demo:
                pass
            case _ if self._demo:  # It was aimed at the second board, not at the visitor's.
                self._end_demo()
            case _:
                return self.table.act(page, action)
        return {}

    def _bring_out(self, name: str) -> None:
        if name != self.table.bench.board.name:
            table = self._builds.table(name)
            self.table.close()
            self.table = table
        self._end_demo()

    def _let_pass(self, ms: float) -> None:
        if not self._demo:
            self.table.fingers.let_pass(ms)
            return
        try:
            goes_on = self._demo.let_pass(ms)
        except (NoAnswer, InputError):  # Edited firmware may not follow the game.
            goes_on = False
        if not goes_on:
            self._end_demo()

    def _end_demo(self) -> None:
        if self._demo:
            self._demo.close()
            self._demo = None

    def _view(self) -> Message:
        if self._demo:
            own = {"piles": [], "traceback": "", "unsaved": self.state["unsaved"]}
            view = self._demo.bench.view() | own
        else:
            view = self.table.view()
        around = {"board": self.table.description, "builds": self._builds.names}
        return view | around | {"demo": bool(self._demo)}
