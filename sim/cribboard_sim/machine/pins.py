"""Pins, and the buses on them. As on the chip, a pin has one owner at a time."""

from __future__ import annotations

import errno
from typing import TYPE_CHECKING

from cribboard.config.checks import suits_i2c

if TYPE_CHECKING:
    from cribboard_sim.machine.run import Run

_TIMEOUT_MS = 1000


class Pin:
    def __init__(self, gpio: int) -> None:
        self.id = gpio

    def __repr__(self) -> str:
        return f"GPIO{self.id}"


class Pins:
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


class Gpio:
    """What Blinka's `digitalio` drives."""

    IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN = range(5)
    run: Run

    def __init__(self, gpio: int) -> None:
        (self.id,) = self.run.pins.claim(Pin(gpio))
        self._mode = self.IN

    def init(self, mode: int, pull: int | None = None) -> None:
        self._mode = mode

    def value(self, level: int | None = None) -> int:
        self.run.check_power()
        circuit = self.run.circuit
        if level is not None:
            circuit.levels[self.id] = level
        if self._mode == self.IN:
            return int(not any(self.id in switch for switch in circuit.closed))
        return circuit.levels.get(self.id, 0)

    def deinit(self) -> None:
        self.run.pins.release(self.id)


class I2C:
    def __init__(self, run: Run, scl: Pin, sda: Pin, *, frequency: int = 100_000) -> None:
        if not suits_i2c(sda.id, scl.id):
            raise ValueError("Invalid pins")
        board = run.circuit.board
        self._run = run
        if [sda.id, scl.id] != [board.gpio(pin) for pin in board.build.screen] or self._floating():
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._gpios = run.pins.claim(sda, scl)
        self._byte_ms = 9000 / frequency
        self._locked = False

    def _floating(self) -> bool:
        panel = self._run.circuit.panel
        return bool(panel and panel.holds_pull_ups and not panel.plugged)

    def try_lock(self) -> bool:
        free, self._locked = not self._locked, True
        return free

    def unlock(self) -> None:
        self._locked = False

    def deinit(self) -> None:
        self._run.pins.release(*self._gpios)
        self._gpios = []

    def writeto(self, address: int, buffer: bytes | bytearray) -> None:
        self._run.check_power()
        if not self._gpios:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        if not self._locked:
            raise RuntimeError("Function requires lock")
        panel = self._run.circuit.panel
        if not (panel and panel.plugged and panel.address == address):
            self._run.spend(_TIMEOUT_MS if self._floating() else self._byte_ms)
            raise OSError(errno.ENODEV, "No such device")
        panel.receive(bytes(buffer))
        self._run.spend(self._byte_ms * (len(buffer) + 1))
