"""The built-in modules of one power-on: what CircuitPython has and Blinka lacks or gets wrong."""

import errno
import io
import math
import random
import threading
from functools import partial, partialmethod
from types import ModuleType, SimpleNamespace
from typing import Any

from cribboard_sim.machine import inputs, pins, pwm
from cribboard_sim.machine.chip import Chip, Pin

_PIXEL_BYTE_MS = 0.01  # 800 kHz


def _module(name: str, **members: Any) -> ModuleType:
    module = ModuleType(name)
    vars(module).update(members)
    return module


def _names(*names: str) -> SimpleNamespace:
    return SimpleNamespace(**{name: name for name in names})


class Watchdog:
    def __init__(self, chip: Chip) -> None:
        self.timeout = 0.0
        self._chip = chip
        self._mode: str | None = None

    @property
    def mode(self) -> str | None:
        return self._mode

    @mode.setter
    def mode(self, mode: str | None) -> None:
        self._chip.check_power()
        if mode not in (None, "RESET") or self.timeout > 8:
            raise ValueError("an RP2 watchdog resets, after at most 8 s")
        self._mode = mode
        self.feed()

    def feed(self) -> None:
        self._chip.watchdog_at = self._chip.world.now + self.timeout * 1000 if self._mode else None


class Serial:
    def __init__(self, chip: Chip) -> None:
        self.write_timeout: float | None = None
        self._chip = chip
        self._typed = chip.typed

    @property
    def connected(self) -> bool:
        return self._chip.world.terminal != "closed"

    def write(self, data: bytes) -> int:
        world, sent = self._chip.world, self._chip.send(data)
        patience = math.inf if self.write_timeout is None else self.write_timeout * 1000
        gives_up_at = world.now + patience
        while sent < len(data) and world.now < gives_up_at:
            self._chip.sleep(1)
            sent += self._chip.send(data[sent:])
        return sent

    @property
    def in_waiting(self) -> int:
        return len(self._typed)

    def read(self, size: int) -> bytes:
        data = bytes(self._typed[:size])
        del self._typed[:size]
        return data


class Nvm:
    """The flash, cut off from the firmware the moment that the power goes."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._flash: Any = chip.circuit.flash

    def __len__(self) -> int:
        return len(self._flash)

    def __getitem__(self, where: int | slice) -> Any:
        return self._flash[where]

    def __setitem__(self, where: int | slice, data: Any) -> None:
        self._chip.check_power()
        self._flash[where] = data


def open_file(chip: Chip, path: str, mode: str = "r") -> io.BytesIO | io.StringIO:
    if set(mode) & set("wax+"):
        raise OSError(errno.EROFS, "Read-only filesystem")
    data = chip.read(path)
    return io.BytesIO(data) if "b" in mode else io.StringIO(data.decode())


def built_in(chip: Chip) -> dict[str, ModuleType]:
    world, circuit = chip.world, chip.circuit
    gpios = {gpio: Pin(gpio) for gpio in range(max(circuit.board.controller.pins.values()) + 1)}
    chance = random.Random(world.chance.random())
    reasons = _names("POWER_ON", "WATCHDOG")

    def write_pixels(output: Any, data: bytearray) -> None:
        chip.spend(len(data) * _PIXEL_BYTE_MS)
        circuit.latch(output._pin.id, bytes(data))

    def list_folder(folder: str) -> list[str]:
        prefix = folder.strip("/") + "/"
        return sorted(
            {
                path.removeprefix(prefix).split("/")[0]
                for path in chip.files
                if path.startswith(prefix)
            }
        )

    def provide_pin(namespace: dict[str, Any], *_: object) -> None:
        namespace["Pin"] = type("Pin", (pins.Gpio,), {"chip": chip})

    # Blinka's displayio starts a refresh thread as it is imported. Here it never runs.
    idle_thread = SimpleNamespace(is_alive=lambda: True)
    found = [
        _module(
            "board", **{name: gpios[gpio] for name, gpio in circuit.board.controller.pins.items()}
        ),
        _module(
            "microcontroller",
            Pin=Pin,
            pin=SimpleNamespace(**{repr(pin): pin for pin in gpios.values()}),
            delay_us=lambda us: chip.sleep(us / 1000),
            ResetReason=reasons,
            cpu=SimpleNamespace(reset_reason=chip.reset_reason),
            nvm=None if circuit.flash is None else Nvm(chip),
            watchdog=Watchdog(chip),
        ),
        _module("watchdog", WatchDogMode=_names("RESET", "RAISE")),
        _module(
            "supervisor",
            RunReason=_names("STARTUP", "AUTO_RELOAD", "SUPERVISOR_RELOAD", "REPL_RELOAD"),
            reload=chip.reload,
            runtime=chip.runtime,
            ticks_ms=lambda: chip.ticks_at(world.now),
        ),
        _module("usb_cdc", console=Serial(chip)),
        _module(
            "time",
            sleep=lambda seconds: chip.sleep(seconds * 1000),
            monotonic=lambda: (world.now - chip.started) / 1000,
        ),
        _module(
            "os", stat=lambda path: (0,) * 6 + (len(chip.read(path)), 0, 0, 0), listdir=list_folder
        ),
        _module(
            "sys",
            platform=world.platform,
            implementation=SimpleNamespace(name="circuitpython", version=(10, 2, 1)),
        ),
        # The simulator has no heap of its own to report.
        _module("gc", collect=lambda: None, mem_alloc=lambda: 0, mem_free=lambda: 0),
        _module(
            "traceback",
            print_exception=chip.print_exception,
            format_exception=chip.format_exception,
        ),
        _module(
            "random",
            **{
                name: getattr(chance, name) for name in ("choice", "randint", "random", "randrange")
            },
        ),
        _module(
            "keypad",
            Event=inputs.Event,
            Keys=partial(inputs.keys, chip),
            KeyMatrix=partial(inputs.key_matrix, chip),
        ),
        _module("rotaryio", IncrementalEncoder=partial(inputs.IncrementalEncoder, chip)),
        _module("pwmio", PWMOut=_bound(pwm.PWMOut, chip)),
        _module("busio", I2C=_bound(pins.I2C, chip), SPI=object),
        _module("neopixel_write", neopixel_write=write_pixels),
        _module(
            "threading",
            RLock=threading.RLock,
            Event=threading.Event,
            Thread=lambda **_: idle_thread,
        ),
        _module("adafruit_blinka.agnostic", board_id="CRIBBOARD_SIMULATOR"),
        _module(
            "adafruit_blinka.importing",
            get_import_file=lambda *_: "blinka.json",
            import_microcontroller=provide_pin,
        ),
    ]
    return {module.__name__: module for module in found}


def _bound(kind: Any, chip: Chip) -> type:
    """A class, since annotations may name it, whose first argument is given."""
    return type(kind.__name__, (kind,), {"__init__": partialmethod(kind.__init__, chip)})
