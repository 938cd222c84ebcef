"""Presses that last as long on the board as they did in the browser, however late word comes.

A page dates each push and release by its own clock, and keeps saying so while a finger stays down.
The board's clock never runs past the last moment at which that finger is known to have been there.
"""

import time
from collections.abc import Hashable
from dataclasses import dataclass

from cribboard_sim.bench import Bench

SILENCE_S = 5.0  # after which a page's fingers are taken off, so that the board can go on
_SHORTEST_MS = 20  # a click may be shorter than the switches' debounce
_LONGEST_LEAP_MS = 20_000


@dataclass
class _Finger:
    page: Hashable
    lead: float  # of the board's clock over the page's
    known_until: float  # by the board's clock
    heard: float  # in real time


class Fingers:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench
        self._down: dict[str, _Finger] = {}
        self._gained = 0.0

    def push(self, page: Hashable, control: str, at: float) -> None:
        self.stay(page, at)
        if control not in self._down:
            now = self._bench.machine.now
            self._bench.push(control)
            self._down[control] = _Finger(page, now - at, now, time.monotonic())
            self._bench.wait(_SHORTEST_MS)

    def stay(self, page: Hashable, at: float) -> None:
        for finger in self._of(page).values():
            finger.known_until, finger.heard = at + finger.lead, time.monotonic()
            behind = finger.known_until - self._bench.machine.now
            self._bench.wait(min(max(behind, 0), _LONGEST_LEAP_MS))

    def release(self, page: Hashable, control: str, at: float) -> None:
        if control in self._of(page):
            self.stay(page, at)
            self._lift(control)

    def withdraw(self, page: Hashable | None = None) -> None:
        """Every finger of a page that has gone, or of all pages."""
        for control in list(self._down) if page is None else self._of(page):
            self._lift(control)

    def let_pass(self, ms: float) -> None:
        """As much of that time as every finger is known to have stayed for."""
        for control, finger in list(self._down.items()):
            if time.monotonic() - finger.heard > SILENCE_S:
                self._lift(control)
            else:
                ms = min(ms, finger.known_until - self._bench.machine.now)
        # The firmware may run on past the end of a wait. The next is shorter, or it would gain.
        machine = self._bench.machine
        until = machine.now + max(ms, 0) - self._gained
        self._bench.wait(max(until - machine.now, 0))
        self._gained = machine.now - until

    def _of(self, page: Hashable) -> dict[str, _Finger]:
        return {control: finger for control, finger in self._down.items() if finger.page == page}

    def _lift(self, control: str) -> None:
        del self._down[control]
        self._bench.release(control)
        self._bench.wait(self._bench.press_ms)
