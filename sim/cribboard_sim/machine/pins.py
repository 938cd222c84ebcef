"""What the firmware drives and reads its pins with: `digitalio`, `analogio` and I2C."""

import errno

from cribboard.config.checks import suits_i2c
from cribboard_sim.machine.chip import Chip, Part, Pin, gpios_of
from cribboard_sim.machine.members import names

Direction = names("INPUT OUTPUT")
DriveMode = names("PUSH_PULL OPEN_DRAIN")
Pull = names("UP DOWN")

_TIMEOUT_MS = 1000
_VOLTS = 3.3
_VSYS_DIVIDED_VOLTS = 5 / 3


def _one_of(given: object, choices: object, kind: str) -> None:
    if given not in vars(choices).values():
        raise TypeError(f"expected a {kind}, not {given!r}")


class DigitalInOut(Part):
    """A floating input reads low, so a switch to ground needs its pull-up."""

    def __init__(self, chip: Chip, pin: Pin) -> None:
        super().__init__(chip, pin)
        self.switch_to_input()

    def switch_to_input(self, pull: str | None = None) -> None:
        self._check_open()
        self._direction = "INPUT"
        self._let_go()
        self.pull = pull

    def switch_to_output(self, value: object = False, drive_mode: str = "PUSH_PULL") -> None:
        self._check_open()
        _one_of(drive_mode, DriveMode, "DriveMode")
        self._direction, self._drive_mode = "OUTPUT", drive_mode
        self._pull: str | None = None
        self.value = value

    @property
    def direction(self) -> str:
        self._check_open()
        return self._direction

    @direction.setter
    def direction(self, direction: str) -> None:
        _one_of(direction, Direction, "Direction")
        (self.switch_to_input if direction == "INPUT" else self.switch_to_output)()

    @property
    def value(self) -> object:
        self._check_open()
        self._chip.poll()
        level = self._chip.circuit.level(self._gpios[0], self._chip.world.now)
        return self._pull == "UP" if level is None else level

    @value.setter
    def value(self, level: object) -> None:
        self._only_as("OUTPUT", "Cannot set value when direction is input.")
        if level and self._drive_mode == "OPEN_DRAIN":
            self._let_go()
        else:
            self._chip.circuit.drive(self._gpios[0], bool(level))
        self._chip.poll()

    @property
    def pull(self) -> str | None:
        self._only_as("INPUT", "Pull not used when direction is output.")
        return self._pull

    @pull.setter
    def pull(self, pull: str | None) -> None:
        self._only_as("INPUT", "Pull not used when direction is output.")
        if pull is not None:
            _one_of(pull, Pull, "Pull")
        self._pull = pull
        if pull == "DOWN":
            self._chip.circuit.pulled_down(self._gpios[0])

    @property
    def drive_mode(self) -> str:
        self._only_as("OUTPUT", "Drive mode not used when direction is input.")
        return self._drive_mode

    @drive_mode.setter
    def drive_mode(self, mode: str) -> None:
        self._only_as("OUTPUT", "Drive mode not used when direction is input.")
        self.switch_to_output(self.value, mode)

    def _only_as(self, direction: str, complaint: str) -> None:
        if self.direction != direction:
            raise AttributeError(complaint)

    def _let_go(self) -> None:
        self._chip.circuit.drive(self._gpios[0], None)


def write_pixels(output: DigitalInOut, data: bytes) -> None:
    if not isinstance(output, DigitalInOut):
        raise TypeError(f"digitalinout must be of type DigitalInOut, not {type(output).__name__}")
    output._check_open()
    output._chip.send_pixels(output._gpios[0], bytes(memoryview(data)))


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
    def __init__(
        self, chip: Chip, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255
    ) -> None:
        gpios, board = gpios_of(sda, scl), chip.circuit.board
        if not suits_i2c(*gpios):
            raise ValueError("Invalid pins")
        self._panel = chip.circuit.panel
        if gpios != [board.gpio(pin) for pin in board.build.screen] or self._floating():
            raise RuntimeError("No pull up found on SDA or SCL; check your wiring")
        super().__init__(chip, sda, scl)
        self._byte_ms = 9000 / frequency
        self._locked = False

    def try_lock(self) -> bool:
        self._check_open()
        self._chip.poll()
        free, self._locked = not self._locked, True
        return free

    def unlock(self) -> None:
        self._locked = False

    def probe(self, address: int) -> bool:
        self._check_open()
        if not self._locked:
            raise RuntimeError("Function requires lock")
        self._chip.poll()
        panel = self._panel
        found = bool(panel and panel.plugged and panel.address == address)
        self._chip.spend(_TIMEOUT_MS if self._floating() else self._byte_ms)
        return found

    def scan(self) -> list[int]:
        return [address for address in range(0x08, 0x78) if self.probe(address)]

    def writeto(
        self, address: int, buffer: bytes, *, start: int = 0, end: int | None = None
    ) -> None:
        data = bytes(memoryview(buffer)[start:end])
        self._transfer(address, len(data))
        if self._panel:
            self._panel.receive(data)

    def readfrom_into(
        self, address: int, buffer: bytearray, *, start: int = 0, end: int | None = None
    ) -> None:
        """A panel has nothing to tell, and answers with zeros."""
        target = memoryview(buffer)[start:end]
        self._transfer(address, len(target))
        target[:] = bytes(len(target))

    def writeto_then_readfrom(
        self,
        address: int,
        out_buffer: bytes,
        in_buffer: bytearray,
        *,
        out_start: int = 0,
        out_end: int | None = None,
        in_start: int = 0,
        in_end: int | None = None,
    ) -> None:
        self.writeto(address, out_buffer, start=out_start, end=out_end)
        self.readfrom_into(address, in_buffer, start=in_start, end=in_end)

    def _transfer(self, address: int, size: int) -> None:
        if not self.probe(address):
            raise OSError(errno.ENODEV, "No such device")
        self._chip.spend(self._byte_ms * size)

    def _floating(self) -> bool:
        return bool(self._panel and self._panel.holds_pull_ups and not self._panel.plugged)
