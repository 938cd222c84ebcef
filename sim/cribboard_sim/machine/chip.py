"""The controller during one power-on, as the firmware's built-in modules reach it."""

import codecs
import errno
import math
import posixpath
import threading
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any, Protocol, Self

from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.runtime import Runtime
from cribboard_sim.machine.world import Files, World

_TICKS_PERIOD = 1 << 29
_TICKS_AT_START = _TICKS_PERIOD - 65_536  # as on a board, the counter wraps early on purpose
_USB_BUFFER = 256
_CTRL_C = 3
_SHORTEST_SLEEP_MS = 0.5  # stands in for the time that a pass of Python takes
_PIXEL_BYTE_MS = 0.01  # 800 kHz
# A pass that ends in a sleep runs whole, and that sleep covers the time of its reads. One with
# more reads than this is taken for a loop that never sleeps.
_READS_IN_A_PASS = 64
_READS_IN_A_FRAME = 12
READ_MS = 0.05
RESTART_MS = 50
DEINITIALIZED = "Object has been deinitialized and can no longer be used. Create a new object."


class Scanning(Protocol):
    def scan_until(self, now: float) -> None: ...


class Counting(Protocol):
    def edges(self, gpios: list[int], count: int) -> None: ...


class Pin:
    def __init__(self, gpio: int) -> None:
        self.id = gpio

    def __repr__(self) -> str:
        return f"GPIO{self.id}"


def gpios_of(*pins: Pin) -> list[int]:
    for pin in pins:
        if not isinstance(pin, Pin):
            raise TypeError(f"pin must be of type Pin, not {type(pin).__name__}")
    return [pin.id for pin in pins]


class Part:
    """A peripheral. It is the only owner of its pins until `deinit`, or until the program ends."""

    def __init__(self, chip: "Chip", *pins: Pin) -> None:
        gpios = gpios_of(*pins)
        for pin in pins:
            if gpios.count(pin.id) > 1 or any(pin.id in part._gpios for part in chip.parts):
                raise ValueError(f"{pin} in use")
        self._chip = chip
        self._gpios: list[int] = gpios
        self._open = True
        chip.parts.append(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.deinit()

    def deinit(self) -> None:
        if self._open:
            self._open = False
            self._chip.parts.remove(self)
            self._let_go()

    def _let_go(self) -> None:
        """Stop driving or watching the pins."""

    def _check_open(self) -> None:
        self._chip.check_power()
        if not self._open:
            raise ValueError(DEINITIALIZED)


def bound(kind: Any, chip: "Chip") -> type:
    """A class, since firmware may derive from it, whose first argument is given."""

    def start(part: object, *arguments: object, **options: object) -> None:
        kind.__init__(part, chip, *arguments, **options)

    return type(kind.__name__, (kind,), {"__init__": start})


class Chip:
    """Its methods run on the firmware's thread, which takes turns with the one that drives it."""

    def __init__(self, world: World, files: Files, reset_reason: str) -> None:
        self.world = world
        self.circuit = world.circuit
        self.files = files
        self.files_sought: set[str] = set()
        self.reset_reason = reset_reason
        self.next_reset_reason = "WATCHDOG"
        self.booting = False  # while boot.py runs, before a computer has the drive or the console
        self.started = world.now
        self.typed = bytearray()
        self.runtime = Runtime(world, self.count_typed)
        self.parts: list[Part] = []
        self.scanners: list[Scanning] = []
        self.encoders: list[Counting] = []
        self.background: Callable[[], None] | None = None  # runs before the caller looks
        self.watchdog_at: float | None = None
        self.powered = True
        self._unread = b""  # what was printed and the terminal has not read
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._until = 0.0
        self._stuck = False  # A board would never leave the loop, so nothing after it may act.
        self._reads = 0  # of pins, clocks and keys since the last sleep
        self._in_background = False
        # Bare locks, held from the start: a semaphore takes several times as long to hand over.
        self._firmwares_turn, self._callers_turn = threading.Lock(), threading.Lock()
        self._firmwares_turn.acquire()
        self._callers_turn.acquire()

    def check_power(self) -> None:
        if self._stuck or not self.powered:
            raise PowerCut

    def spend(self, ms: float) -> None:
        """Let time pass without giving the caller a turn."""
        self.check_power()
        self._pass(self.world.now + ms)

    def sleep(self, ms: float) -> None:
        self._reads = 0
        self._run_until(self.world.now + (ms if ms > _SHORTEST_SLEEP_MS else _SHORTEST_SLEEP_MS))

    def poll(self) -> None:
        """Count a read. In a loop that does not sleep, reads are what make time pass."""
        self._reads += 1
        if self._reads > _READS_IN_A_PASS:
            self._run_until(self.world.now + READ_MS)

    def send_pixels(self, gpio: int, data: bytes) -> None:
        self._reads += _READS_IN_A_FRAME
        if self._reads > _READS_IN_A_PASS:
            self._run_until(self.world.now + max(len(data) * _PIXEL_BYTE_MS, READ_MS))
        else:
            self.spend(len(data) * _PIXEL_BYTE_MS)
        self.circuit.latch(gpio, data)

    def ticks_at(self, now: float) -> int:
        return (_TICKS_AT_START + int(now - self.started)) % _TICKS_PERIOD

    def ticks_ms(self) -> int:
        self.poll()
        return self.ticks_at(self.world.now)

    def reset(self) -> None:
        """An RP2 resets itself through its watchdog."""
        self.next_reset_reason, self.watchdog_at = "SOFTWARE", self.world.now + RESTART_MS
        self.sleep(RESTART_MS)

    def read(self, path: str) -> bytes:
        name = name_on_drive(path)
        self.files_sought.add(name)
        source = self.files.get(name)
        if source is None:
            raise OSError(errno.ENOENT, "No such file/directory", path)
        return source.read_bytes() if isinstance(source, Path) else bytes(source)

    def is_folder(self, path: str) -> bool:
        prefix = name_on_drive(path) + "/"
        return prefix == "/" or any(name.startswith(prefix) for name in self.files)

    def count_typed(self) -> int:
        self.poll()
        return len(self.typed)

    def send(self, data: bytes) -> int:
        """To the USB console. Returns how much of it there was room for."""
        if self.booting:
            return len(data)
        if self.world.terminal == "stalled":
            data = data[: _USB_BUFFER - len(self._unread)]
            self._unread += data
        elif self.world.terminal == "reading" and self.powered:
            self.world.console.write(self._decoder.decode(self._unread + data).replace("\r", ""))
            self._unread = b""
        return len(data)

    def _run_until(self, wakes_at: float) -> None:
        self.check_power()
        while self._until <= wakes_at or (self.watchdog_at or math.inf) <= wakes_at:
            if self._in_background:
                break
            if self.background:
                self._run_background(self.background)
            self._pass(min(self._until, self.watchdog_at or math.inf))
            self._callers_turn.release()
            self._firmwares_turn.acquire()
            self._wake()
        self._pass(wakes_at)

    def _wake(self) -> None:
        """Meet what the caller did in its turn."""
        self.check_power()
        if _CTRL_C in self.typed and not self.booting:
            del self.typed[: self.typed.index(_CTRL_C) + 1]
            raise KeyboardInterrupt

    def _run_background(self, task: Callable[[], None]) -> None:
        reads, self._in_background = self._reads, True
        try:
            task()
        finally:
            self._reads, self._in_background = reads, False

    def _pass(self, until: float) -> None:
        if until > self.world.now:
            self.world.now = until
            for scanner in self.scanners:
                scanner.scan_until(until)


@lru_cache(maxsize=1024)
def name_on_drive(path: str) -> str:
    """The key of `Files` for a path that the firmware gives."""
    return posixpath.normpath("/" + path.lstrip("/"))[1:]
