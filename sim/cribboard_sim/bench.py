"""A simulated board on the test bench. docs/simulator.md is its manual."""

from collections.abc import Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Self

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.driving import readout
from cribboard_sim.driving.rig import READY, NoAnswer, Rig
from cribboard_sim.machine import libraries
from cribboard_sim.machine.buzzer import Tone
from cribboard_sim.machine.chip import name_on_drive
from cribboard_sim.machine.circuit import Circuit, Colour
from cribboard_sim.machine.drive import Watcher, checked_folder, files_in, main_file
from cribboard_sim.machine.flash import Flash
from cribboard_sim.machine.machine import Machine
from cribboard_sim.machine.world import Files

if TYPE_CHECKING:
    from PIL import Image

    from cribboard_sim.exact.machine import ExactMachine

AT_REST_MS = 1500
_START_MS = 400
_EXACT_POLL_MS = 20.0  # Each look is a round trip to another process.
_EDITED = "The firmware changed: restarting."
_OUR_LOOP = "cribboard.loop"


class Bench(Rig):
    """`settings` adds to settings.toml, and `files` to the drive. `on=False` leaves it off.

    `drive` is a folder to run in place of cribboard's firmware. With `circuitpython`, a UF2 file,
    the machine is the exact one, and our firmware is precompiled unless `source` is set.
    """

    edits_sought_ms = 200.0

    def __init__(
        self,
        board: str | Path | BoardFile = "pico",
        *,
        settings: str = "",
        files: dict[str, str | bytes] | None = None,
        flash: bytes | None = None,
        drive: str | Path | None = None,
        seed: int | None = 0,
        on: bool = True,
        circuitpython: str | Path | None = None,
        source: bool = False,
    ) -> None:
        super().__init__(board if isinstance(board, BoardFile) else boardfile.load(board))
        self.flash = Flash() if flash is None else Flash(flash)
        self.circuit = Circuit(self.board, self.flash)
        self.files = {name_on_drive(path): content for path, content in (files or {}).items()}
        self.folder = None if drive is None else checked_folder(drive, self.files)
        self._has_cribboard = not self.folder or (self.folder / "lib/cribboard").is_dir()
        if self._has_cribboard:
            self.files.setdefault(f"boards/{self.board.name}.json", self.board.text)
        self.knob_positions = [0] * len(self.board.build.knobs)
        self.machine: Machine | ExactMachine
        if circuitpython is None:
            self.machine = Machine(self.circuit, self._drive, seed)
        else:
            from cribboard_sim.exact import image, machine  # The site has no Node.js to run it.

            uf2 = image.load(circuitpython)
            self.machine = machine.ExactMachine(self.circuit, self._drive, seed, uf2)
            self.poll_ms = _EXACT_POLL_MS
        # Precompiled files fit only each other.
        self._source = source or any(name.startswith("lib/cribboard/") for name in self.files)
        self.tracebacks_were_read = False
        self._settings = settings
        self._watcher: Watcher | None = None
        self._edits_sought_at = 0.0
        if on:
            self.power_on()

    def __repr__(self) -> str:
        power = "" if self.machine.powered else ", switched off"
        return f"<{self.board.name} board at {self.machine.now:.0f} ms{power}>"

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

    @property
    def tracebacks(self) -> list[str]:
        """Those that the firmware has printed or died of."""
        self.tracebacks_were_read |= bool(self.machine.tracebacks)
        return list(self.machine.tracebacks)

    # These spare a long record from copying the whole console at every question.
    def console_length(self) -> int:
        return self.machine.console.tell()

    def console_from(self, start: int) -> str:
        self.machine.console.seek(start)
        return self.machine.console.read()

    def wait(self, ms: float) -> None:
        if self._watcher and self.machine.now + ms >= self._edits_sought_at + self.edits_sought_ms:
            self._edits_sought_at = self.machine.now
            # Not every file counts, since a test may write pictures or logs beside code.py.
            used = self.machine.files_sought
            if any(name in used or name.endswith(".py") for name in self._watcher.edited()):
                self.restart_after_an_edit()
        self.machine.advance(ms)
        if error := self.machine.debugger_quit:
            self.machine.debugger_quit = None
            self._after_quitting_the_debugger(error)

    def settle(self) -> None:
        """Wait until any peg has landed."""
        self.wait(AT_REST_MS)

    def type(self, text: str) -> None:
        """Type on the console. Enter is a carriage return."""
        self.machine.type(text.encode())

    def runs_cribboard(self) -> bool:
        """Whether the program is cribboard's firmware, or starts it, or stands in for it."""
        if isinstance(self.machine, Machine):
            run = self.machine.run or self.machine.last_run
            if not run or _OUR_LOOP in run.loader.modules:
                return True
            program = run.main_source
        elif READY in self.console:
            return True
        else:
            program = self.machine.copied.get(main_file(self.machine.copied) or "") or b""
        return _OUR_LOOP.encode() in program or READY.encode() in program

    def ask(self, command: str, ends_with: str = "\n") -> str:
        self._check_that_it_can_answer(command)
        return super().ask(command, ends_with)

    def power_on(self) -> None:
        """Returns once cribboard's firmware takes input, or another has had time to start."""
        if self.machine.powered:
            return
        start = self.console_length()
        self._apply_power()
        if self.runs_cribboard():
            self.wait_for(READY, start)
        if isinstance(self.machine, Machine):
            self.wait(_START_MS)
        else:
            self.machine.let_it_start(_START_MS)

    def power_off(self) -> None:
        self._watcher = None
        self.machine.power_off()

    def restart_after_an_edit(self) -> None:
        if self.machine.powered:
            self.power_off()
            self.machine.console.write(f"\n{_EDITED}\n")
            self._apply_power()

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

    def front_peg(self, track: int) -> int:
        """The brightest hole of a track."""
        lit = self.lit(track)
        return max(lit, key=lambda hole: sum(lit[hole]), default=0)

    def screen(self) -> str:
        """The OLED's pixels, read back as text."""
        return readout.screen(self.screen_pixels())

    def tracks(self) -> str:
        return readout.tracks(self.circuit.lit(), self.board.build.holes())

    def screen_pixels(self) -> bytes:
        return self.circuit.panel.pages() if self.circuit.panel else b""

    def picture(self) -> "Image.Image":
        from cribboard_sim.drawing import picture  # The site runs a bench without Pillow.

        return picture.draw(self.board, self.circuit.lit(), self.screen_pixels())

    def _check_that_it_can_answer(self, command: str) -> None:
        if not self.runs_cribboard():
            raise NoAnswer(f"`{command}` needs cribboard's firmware, and this board runs another")

    def _after_quitting_the_debugger(self, error: BaseException) -> None:
        raise error

    def _apply_power(self) -> None:
        if self.folder:
            self._watcher = Watcher(self._drive)
        self.machine.power_on()

    def _drive(self) -> Files:
        found = files_in(self.folder) if self.folder else self._our_firmware()
        given = {
            path: text.encode() if isinstance(text, str) else text
            for path, text in self.files.items()
        }
        drive: Files = {**found, **given}
        own, added = drive.get("settings.toml"), f"{self._settings}\n".encode()
        if own is None:
            choice = f'CRIB_BOARD = "{self.board.name}"\n' if self._has_cribboard else ""
            drive["settings.toml"] = choice.encode() + added
        elif self._settings:  # They go first, since a board takes a key's first value.
            drive["settings.toml"] = added + (own.read_bytes() if isinstance(own, Path) else own)
        has_own_code = self.folder or any(name.endswith(".py") for name in given)
        if has_own_code and not isinstance(self.machine, Machine):  # The quick one lends by itself.
            drive |= libraries.lacking_from(drive)
        return drive

    def _our_firmware(self) -> Mapping[str, Path | bytes]:
        if isinstance(self.machine, Machine):
            return sources.program_files()
        return self.machine.our_firmware(self._source)

    def _set_switch(self, control: str, closed: bool) -> None:
        switch = self.circuit.switches[control]
        (self.circuit.closed.add if closed else self.circuit.closed.discard)(switch)

    def _click(self, direction: int, knob: int) -> None:
        self.knob_positions[knob] += direction
        self.machine.turn(direction, knob, self.detent_ms)
        if isinstance(self.machine, Machine):  # The exact one has spent the time on the edges.
            self.wait(self.detent_ms)
