"""A bench on the exact machine that times each input, from the pin to what the wires show."""

import random
from bisect import bisect
from typing import Any

from cribboard_sim.bench import Bench
from cribboard_sim.driving.rig import READY
from cribboard_sim.exact.controller import Event
from cribboard_sim.exact.machine import ExactMachine

_WIRE_MS = 7.3  # a frame that ends sooner than this after an input began before it
_LANDED_MS = 1400
_FLUSHING_MS = 100
_PIXELS_FOLLOW = 0x40


class TimedBench(Bench):
    """It begins switched off, with its drive's first start behind it, which takes longer."""

    machine: ExactMachine
    press_ms = 50.0
    detent_ms = 12.0

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, on=False)
        self.poll_ms = 4.0
        self.machine.power_on()
        while not self.machine.is_connected:
            self.wait(self.poll_ms)
        self.wait(_FLUSHING_MS)
        self.power_off()
        self.times: dict[str, list[float]] = {}
        self.timing = True
        self._chance = random.Random(0)

    @property
    def now(self) -> float:
        return self.machine.now

    def start(self) -> float:
        """Switch on, and return as soon as the firmware takes input, with the time that took."""
        began = self.now
        self.machine.power_on()
        self.wait_for(READY, self.console_length())
        return self.now - began

    def frames_after(self, ms: float) -> list[float]:
        return [event.ms for event in self._events_after(ms) if event.kind == "pixels"]

    def drawing_after(self, ms: float) -> list[float]:
        """When each message to the screen ended, other than commands."""
        messages = (event for event in self._events_after(ms) if event.kind == "screen")
        return [message.ms for message in messages if message.data[0] & _PIXELS_FOLLOW]

    def turn(self, detents: int, side: int = 1) -> None:
        """Each detent comes while the screen is still drawing the one before."""
        if not self.timing:
            super().turn(detents, side)
            return
        for _ in range(abs(detents)):
            super().turn(1 if detents > 0 else -1, side)
            last_edge = self.now - self.detent_ms / 4
            while not self._frames(last_edge) and self.now < last_edge + 100:
                self.wait(2)
            if self._frames(last_edge):  # with a screen, dialling a card changes no light
                self._note("detent to frame, ms", self._frames(last_edge)[0] - last_edge)
            self.wait(12 * self._chance.random())
        self.wait(700)
        self._note_screen("at rest", last_edge)

    def turn_after_each_start(self, delays_ms: range) -> None:
        """One detent for each power-on, since a detent puts off the rest of the loading."""
        for later in delays_ms:
            self.start()
            self.wait(later)
            super().turn(1)
            last_edge = self.now - self.detent_ms / 4
            self.wait(150)
            self._note("detent to frame, ms", self._frames(last_edge)[0] - last_edge)
            self.power_off()

    def turn_as_the_menu_closes(self) -> None:
        """A Pico loads the game's own flow and its pages again then, several files at once."""
        for later in range(0, 200, 25):
            self.hold("ok")
            self.wait(300)
            self.push("undo")
            self.wait(10 + later)
            super().turn(1)
            last_edge = self.now - self.detent_ms / 4
            self.release("undo")
            self.wait(600)
            self._note(
                "detent to frame as the menu closes, ms", self._frames(last_edge)[0] - last_edge
            )

    def open_and_close_the_menu(self) -> None:
        self.push("ok")
        opens = self.now + self.board.build.options["hold_ms"]
        self.wait(opens + 600 - self.now)
        self.release("ok")
        self._note(
            "menu to its first row on the screen, ms", self.drawing_after(opens + 30)[0] - opens
        )
        self._note("menu to its whole screen, ms", self.drawing_after(opens)[-1] - opens)
        self.wait(100)
        self.hold("ok")

    def press(self, *controls: str) -> None:
        if not self.timing:
            super().press(*controls)
            return
        for control in controls:
            self.wait(4 * self._chance.random())
            self.push(control)
            pressed = self.now
            self.wait(60 + 4 * self._chance.random())
            self.release(control)
            self._time_press(control == "undo", pressed if control == "undo" else self.now)

    def _time_press(self, undo: bool, acts: float) -> None:
        self.wait(_LANDED_MS)
        frames = self._frames(acts)
        if frames:
            self._note("Undo to frame, ms" if undo else "release to frame, ms", frames[0] - acts)
        moving = len(frames) > 3
        self._note_screen("while a peg moves" if moving else "at rest", acts)
        if moving:
            self._note("frames a second", 1000 * (len(frames) - 1) / (frames[-1] - frames[0]))

    def _events_after(self, ms: float) -> list[Event]:
        events = self.machine.events
        return events[bisect(events, ms, key=lambda event: event.ms) :]

    def _frames(self, since: float) -> list[float]:
        return self.frames_after(since + _WIRE_MS)

    def _note(self, what: str, figure: float) -> None:
        self.times.setdefault(what, []).append(figure)

    def _note_screen(self, when: str, since: float) -> None:
        """A count's reading moves on after a second, which is no part of this redraw."""
        writes = [at for at in self.drawing_after(since) if at < since + 700]
        if writes:
            self._note(f"input to screen {when}, ms", writes[-1] - since)
