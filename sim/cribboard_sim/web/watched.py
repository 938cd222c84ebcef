"""A bench that the page is looking at."""

import base64
import json
import math
import re
from pathlib import Path
from typing import Any

from cribboard.config.options import DEFAULTS
from cribboard_sim.bench import Bench
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.drawing.glow import as_seen
from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.machine.machine import Machine
from cribboard_sim.machine.run import Run
from cribboard_sim.web.caption import caption, caption_of_other_firmware, caption_with_no_answer
from cribboard_sim.web.lines import Status

_TRANSCRIPT_KEPT = 12_000
_HEARD_WITHIN_MS = 200
_ANSWERED_WITHIN_MS = 5000
_ASK_AGAIN_MS = 400
_SETTLED_AFTER_MS = 3500


class WatchedBench(Bench):
    """`transcript` is the console without the questions that were asked on the page's behalf."""

    machine: Machine
    edits_sought_ms = math.inf  # The page looks for them by real time.

    def __init__(
        self,
        board: BoardFile,
        flash: bytes | None = None,
        drive: Path | None = None,
        run_class: type[Run] = Run,
    ) -> None:
        super().__init__(board, flash=flash, drive=drive, seed=None, on=False)
        self.machine.run_class = run_class
        self.transcript = ""
        self.latest: Status | None = None  # `status`, unless the firmware gave none
        self._page: Status = {}
        self._page_changed_at = 0.0
        self._lights: object = None
        self._screen: object = None
        self._ask_at = math.inf
        self._view: dict[str, Any] = {}

    def ask(self, command: str, ends_with: str = "\n") -> str:
        """Cuts out just the echo and the answer, so whatever else is printed meanwhile stays."""
        self._check_that_it_can_answer(command)
        self._transcribe()
        run, line = self.machine.run, f"{command}\r".encode()
        if not run:
            raise NoAnswer("the board is switched off")
        exchange = re.compile(f"{re.escape(command)}\n(.*?{re.escape(ends_with)})", re.DOTALL)
        run.typed += line
        for waited in range(0, _ANSWERED_WITHIN_MS, int(self.poll_ms)):
            self.machine.advance(self.poll_ms)
            printed = self.console
            if found := exchange.search(printed):
                self._transcribe(printed[: found.start()] + printed[found.end() :])
                return found[1]
            if waited >= _HEARD_WITHIN_MS and run.typed.endswith(line):
                del run.typed[-len(line) :]
                break
        raise NoAnswer("the firmware is not answering")

    def page(self) -> Status:
        """Return the console's answer to `page`: what the screen would say, had the build one."""
        page: Status = json.loads(self.ask("page", "}\n"))
        return page

    def touched(self) -> None:
        """An input may change the question without changing a light."""
        self._ask_at = self.machine.now

    def view(self) -> dict[str, Any]:
        """What the page shows. While nothing changes, nothing is asked or worked out again."""
        circuit, panel = self.circuit, self.circuit.panel
        lights, screen = list(circuit.wire.values()), (self.screen_pixels(), self.machine.run)
        due = screen != self._screen or self.machine.now >= self._ask_at
        if due or lights != self._lights:
            self._lights, self._screen = lights, screen
            self._ask_the_firmware(due)
            self._view = self._rendered()
        self._transcribe()
        return self._view | {
            "contrast": panel.contrast if panel else 0,
            "down": [name for name, switch in circuit.switches.items() if switch in circuit.closed],
            "knobs": list(self.knob_positions),
            "console": self.transcript,
            "notes": list(circuit.notes),
        }

    def _after_quitting_the_debugger(self, error: BaseException) -> None:
        """That has switched the board off, and the page goes on."""

    def _ask_the_firmware(self, words_are_due: bool) -> None:
        """A peg on its way changes the lights at every frame, but not the words."""
        before, now = self.latest, self.machine.now
        try:
            self.latest = self.status()
            if not words_are_due and self.latest == before:
                return
            page = self.page()
        except NoAnswer:
            self.latest = None
            self._ask_at = now + _ASK_AGAIN_MS if self.machine.run else math.inf
            return
        if page != self._page:
            self._page, self._page_changed_at = page, now
        # With no screen, a notice runs out unseen, and a count is read out unseen.
        unsettled = self.latest["notice"] or now < self._page_changed_at + _SETTLED_AFTER_MS
        awake = self.latest["power"] != "asleep"
        self._ask_at = now + _ASK_AGAIN_MS if unsettled and awake else math.inf

    def _rendered(self) -> dict[str, Any]:
        lit, panel, powered = self.circuit.lit(), self.circuit.panel, bool(self.machine.run)
        plugged, ours = bool(panel and panel.plugged), self.runs_cribboard()
        if self.machine.run and not ours:
            words = caption_of_other_firmware(self.machine.run.finished, self.machine.run.failure)
        elif self.latest:
            screen = self.screen if plugged else None
            words = caption(self.latest, self._page, lit, self.board.build, screen)
        else:
            words = caption_with_no_answer(powered, self.screen())
        return {
            "lights": [
                [track, hole, *hue, round(strength, 3)]
                for track, holes in enumerate(lit)
                for hole, colour in holes.items()
                for hue, strength in [as_seen(colour)]
            ],
            "screen": base64.b64encode(self.screen_pixels()).decode(),
            "plugged": plugged,
            "power": powered,
            "current": round(self.circuit.current_ma()) if powered else 0,
            "caption": words,
            "cribboard": ours,
            "playing": _playing(self.latest),
            "underway": _underway(self.latest),
            "wins": sum(self.latest["wins"]) if self.latest else 0,
            "holdMs": self.latest["hold_ms"] if self.latest else DEFAULTS["hold_ms"],
        }

    def _transcribe(self, text: str | None = None) -> None:
        """Empties the console into the transcript, or puts `text` there in its place."""
        text = self.console if text is None else text
        self.machine.console.seek(0)
        self.machine.console.truncate()
        self.transcript = (self.transcript + text)[-_TRANSCRIPT_KEPT:]


def _playing(status: Status | None) -> str:
    """Return `pegboard`, `referee` or `solo`."""
    if not status:
        return "pegboard"
    return "solo" if status["solo"] else str(status["mode"])


def _underway(status: Status | None) -> bool:
    if not status or status["winner"] or status["power"] == "asleep":
        return False
    return bool(status["moves"] or status["solo"])
