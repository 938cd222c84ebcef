"""What the firmware drives its pins with: plain GPIO, and I2C."""

import errno

from cribboard.config.checks import suits_i2c
from cribboard_sim.machine.chip import Chip, Pin

_TIMEOUT_MS = 1000


class Gpio:
    """What Blinka's `digitalio` drives."""

    IN, OUT, OPEN_DRAIN, PULL_UP, PULL_DOWN = range(5)
    chip: Chip

    def __init__(self, gpio: int) -> None:
        (self.id,) = self.chip.pins.claim(Pin(gpio))
        self._mode = self.IN

    def init(self, mode: int, pull: int | None = None) -> None:
        self._mode = mode

    def value(self, level: int | None = None) -> int:
        self.chip.check_power()
        circuit = self.chip.circuit
        if level is not None:
            circuit.levels[self.id] = level
        if self._mode == self.IN:
            return int(not any(self.id in switch for switch in circuit.closed))
        return circuit.levels.get(self.id, 0)

    def deinit(self) -> None:
        self.chip.pins.release(self.id)


class I2C:
    def __init__(self, chip: Chip, scl: Pin, sda: Pin, *, frequency: int = 100_000) -> None:
        if not suits_i2c(sda.id, scl.id):
            raise ValueError("Invalid pins")
        board = chip.circuit.board
        self._chip = chip
        if [sda.id, scl.id] != [board.gpio(pin) for pin in board.build.screen] or self._floating():
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        self._gpios = chip.pins.claim(sda, scl)
        self._byte_ms = 9000 / frequency
        self._locked = False

    def _floating(self) -> bool:
        panel = self._chip.circuit.panel
        return bool(panel and panel.holds_pull_ups and not panel.plugged)

    def try_lock(self) -> bool:
        free, self._locked = not self._locked, True
        return free

    def unlock(self) -> None:
        self._locked = False

    def deinit(self) -> None:
        self._chip.pins.release(*self._gpios)
        self._gpios = []

    def writeto(self, address: int, buffer: bytes | bytearray) -> None:
        self._chip.check_power()
        if not self._gpios:
            raise ValueError("Object has been deinitialized and can no longer be used.")
        if not self._locked:
            raise RuntimeError("Function requires lock")
        panel = self._chip.circuit.panel
        if not (panel and panel.plugged and panel.address == address):
            self._chip.spend(_TIMEOUT_MS if self._floating() else self._byte_ms)
            raise OSError(errno.ENODEV, "No such device")
        panel.receive(bytes(memoryview(buffer)))
        self._chip.spend(self._byte_ms * (len(buffer) + 1))
