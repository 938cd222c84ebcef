"""A bench that the page is looking at."""

import base64
import math
import re
from pathlib import Path
from typing import Any

from cribboard_sim.bench import Bench
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.drawing import picture
from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.web.caption import caption, caption_of_other_firmware

_TRANSCRIPT_KEPT = 12_000
_HEARD_WITHIN_MS = 200
_ANSWERED_WITHIN_MS = 5000
_ASK_AGAIN_MS = 400


class WatchedBench(Bench):
    """`transcript` is the console without the questions that were asked on the page's behalf."""

    edits_sought_ms = math.inf  # The page looks for them by real time.

    def __init__(
        self, board: BoardFile, flash: bytes | None = None, drive: Path | None = None
    ) -> None:
        super().__init__(board, flash=flash, drive=drive, seed=None, on=False)
        self.transcript = ""
        self.latest: dict[str, Any] | None = None  # `status`, unless the firmware gave none
        self._outputs: object = None
        self._ask_at: float | None = None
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

    def touched(self) -> None:
        """An input may change the question without changing a light."""
        self._ask_at = self.machine.now

    def view(self) -> dict[str, Any]:
        """What the page shows. While nothing changes, nothing is asked or worked out again."""
        circuit, panel = self.circuit, self.circuit.panel
        outputs = (list(circuit.wire.values()), self.screen_pixels(), self.machine.run)
        if outputs != self._outputs or (
            self._ask_at is not None and self.machine.now >= self._ask_at
        ):
            self._outputs = outputs
            self._ask_status()
            self._view = self._rendered()
        self._transcribe()
        return self._view | {
            "contrast": panel.contrast if panel else 0,
            "down": [name for name, switch in circuit.switches.items() if switch in circuit.closed],
            "knobs": list(self.knob_positions),
            "console": self.transcript,
        }

    def _after_quitting_the_debugger(self, error: BaseException) -> None:
        """That has switched the board off, and the page goes on."""

    def _ask_status(self) -> None:
        try:
            self.latest = self.status()
        except NoAnswer:
            self.latest = None
        # A notice runs out unseen on a board with no screen.
        unsettled = self.latest["notice"] if self.latest else self.machine.run
        self._ask_at = self.machine.now + _ASK_AGAIN_MS if unsettled else None

    def _rendered(self) -> dict[str, Any]:
        lit, panel, powered = self.circuit.lit(), self.circuit.panel, bool(self.machine.run)
        plugged, ours = bool(panel and panel.plugged), self.runs_cribboard()
        if self.machine.run and not ours:
            words = caption_of_other_firmware(self.machine.run.finished)
        else:
            words = caption(self.latest, lit, self.board.build.holes() - 1, plugged, powered)
        return {
            "lights": [
                [track, hole, *hue, round(strength, 3)]
                for track, holes in enumerate(lit)
                for hole, colour in holes.items()
                for hue, strength in [picture.as_seen(colour)]
            ],
            "screen": base64.b64encode(self.screen_pixels()).decode(),
            "plugged": plugged,
            "power": powered,
            "current": round(self.circuit.current_ma()) if powered else 0,
            "caption": words,
            "cribboard": ours,
        }

    def _transcribe(self, text: str | None = None) -> None:
        """Empties the console into the transcript, or puts `text` there in its place."""
        text = self.console if text is None else text
        self.machine.console.seek(0)
        self.machine.console.truncate()
        self.transcript = (self.transcript + text)[-_TRANSCRIPT_KEPT:]
