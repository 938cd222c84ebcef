"""The chip's pins, as the back end that Blinka's `digitalio`, `busio` and `neopixel_write` call."""

import errno
from collections.abc import Callable
from typing import Any

from cribboard.config.checks import suits_i2c
from cribboard_sim.machine.chip import DEINITIALIZED, Chip, Part, Pin, gpios_of

_TIMEOUT_MS = 1000
_VOLTS = 3.3
_VSYS_DIVIDED_VOLTS = 5 / 3


class Gpio(Part):
    """A floating input reads low, so a switch to ground needs its pull-up."""

    IN, OUT, OPEN_DRAIN = range(3)
    PULL_UP, PULL_DOWN = 1, 2

    def __init__(self, chip: Chip, gpio: int) -> None:
        super().__init__(chip, Pin(gpio))
        self._gpio = gpio
        self._level = False

    def init(self, mode: int, pull: int | None = None) -> None:
        self._check_open()
        self._mode, self._pull = mode, pull
        if pull == self.PULL_DOWN:
            self._chip.circuit.pulled_down(self._gpio)
        self._drive()

    def value(self, level: int | None = None) -> bool:
        self._check_open()
        if level is not None:
            self._level = bool(level)
            self._drive()
        self._chip.poll()
        driven = self._chip.circuit.level(self._gpio, self._chip.world.now)
        return self._pull == self.PULL_UP if driven is None else driven

    def send_pixels(self, data: bytes) -> None:
        self._check_open()
        self._chip.send_pixels(self._gpio, bytes(memoryview(data)))

    def _drive(self) -> None:
        floats = self._mode == self.IN or (self._mode == self.OPEN_DRAIN and self._level)
        self._chip.circuit.drive(self._gpio, None if floats else self._level)

    def _let_go(self) -> None:
        self._chip.circuit.drive(self._gpio, None)


def write_pixels(output: Any, data: bytes) -> None:
    """`output` is one of Blinka's `DigitalInOut`."""
    if output._pin is None:
        raise ValueError(DEINITIALIZED)
    output._pin.send_pixels(data)


class AnalogIn(Part):
    """No build has an analog part, so most pins float, and read as noise."""

    def __init__(self, chip: Chip, pin: Pin) -> None:
        controller = chip.circuit.board.controller
        in_large_package = max(controller.pins.values()) > 29
        if gpios_of(pin)[0] not in (range(40, 48) if in_large_package else range(26, 30)):
            raise ValueError("Invalid pin")
        super().__init__(chip, pin)
        self._on_supply = pin.id == controller.pins.get("VOLTAGE_MONITOR")

    @property
    def reference_voltage(self) -> float:
        self._check_open()
        return _VOLTS

    @property
    def value(self) -> int:
        self._check_open()
        self._chip.poll()
        world = self._chip.world
        level = self._chip.circuit.level(self._gpios[0], world.now)
        if level is not None:
            return 0xFFFF * level
        volts = _VSYS_DIVIDED_VOLTS if self._on_supply else world.chance.uniform(0.4, 0.9)
        reading = round(volts / _VOLTS * 0xFFF)
        return reading << 4 | reading >> 8


class I2C(Part):
    def __init__(self, chip: Chip, scl: Pin, sda: Pin, *, frequency: int) -> None:
        gpios, board = gpios_of(sda, scl), chip.circuit.board
        if not suits_i2c(*gpios):
            raise ValueError("Invalid pins")
        self._panel = chip.circuit.panel
        if gpios != [board.gpio(pin) for pin in board.build.screen] or self._floating():
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(chip, sda, scl)
        self._byte_ms = 9000 / frequency
        self.poll = chip.poll
        self.locked: Callable[[], bool] = lambda: False  # Blinka keeps the lock.

    def probe(self, address: int) -> bool:
        self._check_open()
        if not self.locked():
            raise RuntimeError("Function requires lock")
        self._chip.poll()
        panel = self._panel
        found = bool(panel and panel.plugged and panel.address == address)
        self._chip.spend(_TIMEOUT_MS if self._floating() else self._byte_ms)
        return found

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def writeto(self, address: int, buffer: bytes, stop: bool = True) -> None:
        data = bytes(memoryview(buffer))
        self._transfer(address, len(data))
        if self._panel:
            self._panel.receive(data)

    def readfrom_into(self, address: int, buffer: memoryview, stop: bool = True) -> None:
        """A panel has nothing to tell, and answers with zeros."""
        self._transfer(address, len(buffer))
        buffer[:] = bytes(len(buffer))

    def writeto_then_readfrom(self, address: int, sent: bytes, into: bytes, **ends: int) -> None:
        self.writeto(address, sent[ends["out_start"] : ends["out_end"]])
        self.readfrom_into(address, memoryview(into)[ends["in_start"] : ends["in_end"]])

    def _transfer(self, address: int, size: int) -> None:
        if not self.probe(address):
            raise OSError(errno.ENODEV, "No such device")
        self._chip.spend(self._byte_ms * size)

    def _floating(self) -> bool:
        return bool(self._panel and self._panel.holds_pull_ups and not self._panel.plugged)
