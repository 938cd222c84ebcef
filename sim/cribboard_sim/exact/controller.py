"""An emulated chip in the circuit, across power cycles."""

from base64 import b64decode, b64encode
from dataclasses import dataclass
from typing import Any

from cribboard_sim.exact import console, node
from cribboard_sim.exact.image import Image
from cribboard_sim.machine.circuit import GROUND, Circuit
from cribboard_sim.machine.world import World

_LONGEST_START_MS = 30_000
_START_STEP_MS = 20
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
