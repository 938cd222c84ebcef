"""The controller during one power-on, as the firmware's built-in modules reach it."""

import codecs
import errno
import io
import threading
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Protocol, Self

from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.world import Files, World

_TICKS_PERIOD = 1 << 29
_TICKS_AT_START = _TICKS_PERIOD - 65_536  # as on a board, the counter wraps early on purpose
_USB_BUFFER = 256
_SHORTEST_SLEEP_MS = 0.5  # stands in for the time that a pass of Python takes


class ReloadException(BaseException):
    """Ends the program so that it can start again. CircuitPython has it among the built-ins."""


class Scanning(Protocol):
    def scan_until(self, now: float) -> None: ...


class Counting(Protocol):
    def edges(self, gpios: list[int], count: int) -> None: ...


class Pin:
    def __init__(self, gpio: int) -> None:
        self.id = gpio

    def __repr__(self) -> str:
        return f"GPIO{self.id}"


class Pins:
    """As on the chip, a pin has one owner at a time."""

    def __init__(self) -> None:
        self._claimed: set[int] = set()

    def claim(self, *pins: Pin) -> list[int]:
        gpios = [pin.id for pin in pins]
        for pin in pins:
            if pin.id in self._claimed or gpios.count(pin.id) > 1:
                raise ValueError(f"{pin} in use")
        self._claimed.update(gpios)
        return gpios

    def release(self, *gpios: int) -> None:
        self._claimed.difference_update(gpios)


class Part:
    """A peripheral that holds its pins until `deinit`, or until the program ends."""

    def __init__(self, chip: "Chip", *pins: Pin) -> None:
        self._chip = chip
        self._gpios = chip.pins.claim(*pins)
        chip.parts.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        if self._gpios:
            self._chip.parts.remove(self)
            self._chip.pins.release(*self._gpios)
            self._gpios = []

    def _check_open(self) -> None:
        self._chip.check_power()
        if not self._gpios:
            raise ValueError(
                "Object has been deinitialized and can no longer be used. Create a new object."
            )


class Chip:
    """Its methods run on the firmware's thread, which takes turns with the one that drives it."""

    def __init__(self, world: World, files: Files, reset_reason: str) -> None:
        self.world = world
        self.circuit = world.circuit
        self.files = files
        self.reset_reason = reset_reason
        self.started = world.now
        self.runtime = SimpleNamespace(autoreload=True, run_reason="STARTUP")
        self.pins = Pins()
        self.parts: list[Part] = []
        self.scanners: list[Scanning] = []
        self.encoders: list[Counting] = []
        self.typed = bytearray()
        self.watchdog_at: float | None = None
        self.powered = True
        self._unread = b""  # by the terminal
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._until = 0.0
        self._stuck = False
        # Bare locks, held from the start: a semaphore takes several times as long to hand over.
        self._firmwares_turn, self._callers_turn = threading.Lock(), threading.Lock()
        self._firmwares_turn.acquire()
        self._callers_turn.acquire()

    def check_power(self) -> None:
        if self._stuck or not self.powered:
            raise PowerCut

    def spend(self, ms: float) -> None:
        self.check_power()
        self._pass(self.world.now + ms)

    def sleep(self, ms: float) -> None:
        self.check_power()
        wakes_at = self.world.now + max(ms, _SHORTEST_SLEEP_MS)
        while (pause_at := min(self._until, self.watchdog_at or self._until)) <= wakes_at:
            self._pass(pause_at)
            self._callers_turn.release()
            self._firmwares_turn.acquire()
            self.check_power()
        self._pass(wakes_at)

    def reload(self) -> None:
        self.runtime.run_reason = "SUPERVISOR_RELOAD"
        raise ReloadException

    def release_pins(self) -> None:
        for part in list(self.parts):
            part.deinit()
        self.pins, self.scanners, self.encoders = Pins(), [], []

    def ticks_at(self, now: float) -> int:
        return (_TICKS_AT_START + int(now - self.started)) % _TICKS_PERIOD

    def read(self, path: str) -> bytes:
        source = self.files.get(path.lstrip("/"))
        if source is None:
            raise OSError(errno.ENOENT, "No such file/directory", path)
        return source.read_bytes() if isinstance(source, Path) else source

    def send(self, data: bytes) -> int:
        """To the USB console. Returns how much of it there was room for."""
        if self.world.terminal == "stalled":
            data = data[: _USB_BUFFER - len(self._unread)]
            self._unread += data
        elif self.powered and self.world.terminal == "reading":
            self.world.console.write(self._decoder.decode(self._unread + data).replace("\r", ""))
            self._unread = b""
        return len(data)

    def print(self, *things: object, **how: Any) -> None:
        """As on a board, this waits for a stalled terminal for ever."""
        text = io.StringIO()
        print(*things, **how, file=text)
        data = text.getvalue().encode()
        while data := data[self.send(data) :]:
            self.sleep(1)

    def format_exception(self, error: BaseException) -> list[str]:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent
        ]
        self.world.tracebacks.append("".join(report.format()))
        return self.world.tracebacks[-1:]

    def print_exception(self, error: BaseException) -> None:
        self.send("".join(self.format_exception(error)).encode())

    def _pass(self, until: float) -> None:
        if until > self.world.now:
            self.world.now = until
            for scanner in self.scanners:
                scanner.scan_until(until)
