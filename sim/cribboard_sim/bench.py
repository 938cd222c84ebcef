"""A simulated board on the test bench. docs/simulator.md is its manual."""

from pathlib import Path
from typing import Self

from PIL import Image

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.drawing import picture
from cribboard_sim.driving import readout
from cribboard_sim.driving.rig import READY, WiredRig
from cribboard_sim.machine.buzzer import Tone
from cribboard_sim.machine.circuit import Circuit, Colour
from cribboard_sim.machine.flash import Flash
from cribboard_sim.machine.machine import Machine
from cribboard_sim.machine.world import Files

AT_REST_MS = 1500


class Bench(WiredRig):
    """`settings` adds to settings.toml, and `files` to the drive. `on=False` leaves it off."""

    def __init__(
        self,
        board: str | Path | BoardFile = "pico",
        *,
        settings: str = "",
        files: dict[str, str | bytes] | None = None,
        flash: bytes | None = None,
        seed: int | None = 0,
        on: bool = True,
    ) -> None:
        super().__init__(board if isinstance(board, BoardFile) else boardfile.load(board))
        self.flash = Flash() if flash is None else Flash(flash)
        self.circuit = Circuit(self.board, self.flash)
        self.files = {
            f"boards/{self.board.name}.json": self.board.text,
            "settings.toml": f'CRIB_BOARD = "{self.board.name}"\n{settings}\n',
            **(files or {}),
        }
        self.knob_positions = [0] * len(self.board.build.knobs)
        self.machine = Machine(self.circuit, self._drive, seed)
        if on:
            self.power_on()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.power_off()

    @property
    def console(self) -> str:
        return self.machine.console.getvalue()

    @property
    def boots(self) -> int:
        return self.machine.boots

    @property
    def tones(self) -> list[Tone]:
        """What the buzzer has played, as `(start_ms, hertz, length_ms)`."""
        return self.circuit.buzzer.tones(self.machine.now)

    # These spare a long record from copying the whole console at every question.
    def console_length(self) -> int:
        return self.machine.console.tell()

    def console_from(self, start: int) -> str:
        self.machine.console.seek(start)
        return self.machine.console.read()

    def wait(self, ms: float) -> None:
        self.machine.advance(ms)

    def settle(self) -> None:
        """Wait until any peg has landed."""
        self.wait(AT_REST_MS)

    def type(self, text: str) -> None:
        if self.machine.run:
            self.machine.run.typed += text.encode()

    def power_on(self) -> None:
        """Returns once the firmware takes input and has drawn its screen."""
        start = self.console_length()
        self.machine.power_on()
        self.wait_for(READY, start)
        self.wait(400)

    def power_off(self) -> None:
        self.machine.power_off()

    def power_cut(self) -> None:
        self.power_off()
        self.power_on()

    def plug_screen(self, plugged: bool) -> None:
        panel = self.circuit.panel
        if panel and panel.plugged != plugged:
            panel.plugged = plugged
            panel.reset()

    def lit(self, track: int) -> dict[int, Colour]:
        """The colour of each lit hole, decoded from the wire. Tracks and holes count from 1."""
        return self.circuit.lit()[track - 1]

    def tracks(self) -> str:
        return readout.tracks(self.circuit.lit(), self.board.build.holes())

    def screen_pixels(self) -> bytes:
        return self.circuit.panel.pages() if self.circuit.panel else b""

    def picture(self) -> Image.Image:
        return picture.draw(self.board, self.circuit.lit(), self.screen_pixels())

    def _drive(self) -> Files:
        given = {
            path: text.encode() if isinstance(text, str) else text
            for path, text in self.files.items()
        }
        return {**sources.program_files(), **given}

    def _set_switch(self, control: str, closed: bool) -> None:
        switch = self.circuit.switches[control]
        (self.circuit.closed.add if closed else self.circuit.closed.discard)(switch)

    def _click(self, direction: int, knob: int) -> None:
        self.knob_positions[knob] += direction
        self.machine.turn(direction, knob)
        self.wait(self.detent_ms)
