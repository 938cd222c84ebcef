"""An emulated chip in the circuit, across power cycles."""

from base64 import b64decode, b64encode
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any

from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.exact import console, fat, firmware, node
from cribboard_sim.exact.image import Image
from cribboard_sim.machine.circuit import GROUND, Circuit
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.machine.world import Files, World

_LONGEST_START_MS = 30_000
_START_STEP_MS = 10
_FLUSHING_MS = 200
_ERASED = b"\xff"


@dataclass(frozen=True)
class Event:
    """`kind` is "pixels", "screen", "reset", "erase" or "program". `address` is in the flash."""

    kind: str
    ms: float
    address: int = 0
    data: bytes = b""

    def apply_to(self, memory: bytearray) -> None:
        span = slice(self.address, self.address + len(self.data))
        kept = int.from_bytes(memory[span]) & int.from_bytes(self.data)
        memory[span] = kept.to_bytes(len(self.data)) if self.kind == "program" else self.data


class Controller(World):
    """`memory` is the whole flash, and can be changed while the power is off."""

    def __init__(self, circuit: Circuit, seed: int | None, image: Image) -> None:
        super().__init__(circuit, seed)
        self.image = image
        self.memory = bytearray(image.flash)
        self.drive_start = len(image.flash)
        self.drive_read_at = 0.0
        self.is_connected = False  # by USB, which starts just before code.py
        self.boots = 0
        self.events: list[Event] = []
        self._emulator: node.Emulator | None = None
        self._typed = b""
        self._powered_at = 0.0
        self._decoder = console.Decoder()

    @property
    def powered(self) -> bool:
        return self._emulator is not None

    def type(self, data: bytes) -> None:
        self._typed += data

    def power_on(self) -> None:
        if self._emulator:
            return
        self._emulator = node.emulator_for(self.image)
        self.boots += 1
        self._typed, self._decoder = b"", console.Decoder()
        self._powered_at, self.is_connected = self.now, False
        board, circuit = self.circuit.board, self.circuit
        self._run(
            0,
            image=b64encode(self.memory.rstrip(_ERASED)).decode(),
            chip=self.image.chip,
            flashSize=len(self.memory),
            seed=self.chance.getrandbits(31),
            screenPins=[board.gpio(pin) for pin in board.build.screen],
            buzzerPin=circuit.buzzer.gpio,
            powerPin=board.gpio(board.build.power_pin) if board.build.power_pin else None,
        )

    def power_off(self) -> None:
        if self._emulator:
            self._emulator.release()
            self._emulator = None
        self.circuit.buzzer.sound(0, self.now)
        self.circuit.power_off()

    def advance(self, ms: float) -> None:
        if self._emulator:
            self._run(ms)
        else:
            self.now += ms

    def let_it_start(self, ms: float) -> None:
        """Runs until CircuitPython has started its USB, and then not read its drive for `ms`."""
        gives_up_at = self.now + _LONGEST_START_MS
        while not self.is_connected and self.now < gives_up_at:
            self.advance(_START_STEP_MS)
        began = self.now
        while self.now < min(max(began, self.drive_read_at) + ms, gives_up_at):
            self.advance(_START_STEP_MS)

    def turn(self, detents: int, knob: int, ms: float) -> None:
        """The edges are spread over `ms`, which this takes. The first comes at once."""
        edges = detents * self.circuit.edges_per_detent
        for _ in range(abs(edges)):
            self.circuit.knobs[knob].turn(1 if edges > 0 else -1, self.now, ms)
            self.advance(ms / abs(edges))

    def _run(self, ms: float, **request: object) -> dict[str, Any]:
        assert self._emulator
        typed, self._typed = b64encode(self._typed).decode(), b""
        until = self.now + ms - self._powered_at
        reply = self._emulator.ask(request | self._wires() | {"typed": typed, "until": until})
        for event in reply["events"]:
            self._take(event, self._powered_at + event["ms"], b64decode(event.get("data", "")))
        self.now = self._powered_at + reply["ms"]
        if reply["highestRead"] >= self.drive_start:
            self.drive_read_at = self.now
        return reply

    def _wires(self) -> dict[str, object]:
        circuit, board, panel = self.circuit, self.circuit.board, self.circuit.panel
        turned = [g for knob in circuit.knobs for g in knob.gpios if knob.grounds(g, self.now)]
        has_pull_ups = panel and (panel.plugged or not panel.holds_pull_ups)
        bus = [board.gpio(pin) for pin in board.build.screen] if has_pull_ups else []
        return {
            "closed": [*circuit.closed, *((gpio, GROUND) for gpio in turned)],
            "pulledUp": [*bus, board.controller.pins.get("VBUS_SENSE")],
            "screenAddress": panel.address if panel and panel.plugged else None,
            "terminal": self.terminal,
        }

    def _take(self, event: dict[str, Any], ms: float, data: bytes) -> None:
        circuit = self.circuit
        match kind := event["kind"]:
            case "console":
                self._print(self._decoder.text(data))
            case "connected":
                self.is_connected = True
            case "tone":
                circuit.buzzer.sound(event["hertz"], ms)
            case "level":
                circuit.drive(event["gpio"], event["level"])
            case "pull-down":
                circuit.pulled_down(event["gpio"])
            case "pixels":
                circuit.latch(event["gpio"], data)
                self.events.append(Event(kind, ms))
            case "screen" if circuit.panel:
                circuit.panel.receive(data)
                self.events.append(Event(kind, ms, data=data))
            case "erase" | "program":
                self._write(Event(kind, ms, event["address"], data or _ERASED * event["length"]))
            case "reset":
                self.boots += 1
                circuit.buzzer.sound(0, ms)
                for gpio in list(circuit.levels):
                    circuit.drive(gpio, None)
                self.events.append(Event(kind, ms))

    def _print(self, text: str) -> None:
        self.console.write(text)

    def _write(self, event: Event) -> None:
        event.apply_to(self.memory)
        self.events.append(event)


@cache
def new_board(image: Image) -> tuple[bytes, int]:
    """The flash after CircuitPython's first start, and where in it the drive has been made."""
    controller = Controller(Circuit(boardfile.load("pico")), 0, image)
    try:
        controller.power_on()
        controller.let_it_start(_FLUSHING_MS)
    finally:
        controller.power_off()
    erased = [event.address for event in controller.events if event.kind == "erase"]
    if not erased:
        raise InputError("that image of CircuitPython did not start on the emulated chip")
    return bytes(controller.memory), min(erased)


class ExactMachine(Controller):
    """Each power-on copies to the drive the `files` that have changed, as a computer would."""

    files_sought: frozenset[str] = frozenset()  # Nothing outside CircuitPython can tell.

    def __init__(
        self, circuit: Circuit, files: Callable[[], Files], seed: int | None, image: Image
    ) -> None:
        super().__init__(circuit, seed, image)
        self.files = files
        flash, self.drive_start = new_board(image)
        self.memory = bytearray(flash)
        self.copied: dict[str, bytes | None] = {"code.py": None}  # A new drive has its own.
        self._nvm = slice(self.drive_start - SECTOR, self.drive_start)
        self._scanned_to = 0
        self._first_words_at: int | None = None
        self._boot_out = self.drive_files()["boot_out.txt"]

    def drive_files(self) -> dict[str, bytes]:
        return fat.read(self.memory[self.drive_start :])

    def our_firmware(self, source: bool) -> dict[str, bytes]:
        board = self.circuit.board
        return firmware.installed(self._boot_out, board.name, board.text, source)

    def power_on(self) -> None:
        if not self.powered:
            self._copy_files()
            self.memory[self._nvm] = self.circuit.flash.image
            self._first_words_at = self.console.tell()
        super().power_on()

    def advance(self, ms: float) -> None:
        super().advance(ms)
        if self._first_words_at is not None and self.powered:
            self._mend_first_words(self._first_words_at)

    def _copy_files(self) -> None:
        files = {
            name: source if isinstance(source, bytes) else source.read_bytes()
            for name, source in self.files().items()
        }
        new = {name: data for name, data in files.items() if self.copied.get(name) != data}
        if stale := [*new, *self.copied.keys() - files.keys()]:
            drive = slice(self.drive_start, None)
            self.memory[drive] = fat.changed(self.memory[drive], new, removed=stale)
        self.copied = dict(files)

    def _mend_first_words(self, start: int) -> None:
        """A program that fails at once has printed most of its traceback before USB is up."""
        self.console.seek(start)
        words = self.console.read()
        if last_line := console.headless_traceback(words):
            ram = b64decode(self._run(0, wantsRam=True)["ram"])
            self._scanned_to = self.console.seek(start)
            self._print(console.head_of_traceback(last_line, ram) + words)
        if words.count("\n") > 3:
            self._first_words_at = None

    def _print(self, text: str) -> None:
        self.console.write(text)
        if "\n" in text:
            self.console.seek(self._scanned_to)
            found, scanned = console.tracebacks_in(self.console.read())
            self.tracebacks += found
            self._scanned_to += scanned

    def _write(self, event: Event) -> None:
        super()._write(event)
        if self._nvm.start <= event.address < self._nvm.stop:
            self.circuit.flash.image[:] = self.memory[self._nvm]
            self.circuit.flash.erases += event.kind == "erase"
