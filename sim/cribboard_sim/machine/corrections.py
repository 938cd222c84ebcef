"""Subclasses of Blinka's classes, where a program would otherwise fail or be forgiven wrongly."""

import contextlib
from typing import Any

from cribboard_sim.machine.chip import Pin
from cribboard_sim.machine.members import lacking

_COMMAND = 0  # as opposed to pixels


def correct(name: str, loaded: Any) -> None:
    """Amend a module of Blinka's that has just been loaded."""
    if name == "adafruit_pixelbuf":
        loaded.PixelBuf = _board_colours(loaded.PixelBuf)
    elif name == "busio":
        loaded.I2C = _locking_i2c(loaded.I2C)
        loaded.threading = None  # Otherwise `with` takes a lock that only Linux's bus makes.
        vars(loaded).update(lacking("busio", "SPI UART"))
    elif name == "displayio._displaycore":
        loaded._DisplayCore = _whole_columns(loaded._DisplayCore)
    elif name == "i2cdisplaybus":
        loaded.I2CDisplayBus = _strict_bus(loaded.I2CDisplayBus)
    elif name == "terminalio":
        vars(loaded).update(lacking("terminalio", "Terminal"))


def _board_colours(adafruits: Any) -> type:
    class PixelBuf(adafruits):  # type: ignore[misc]
        """A board takes floats and flat runs of channels, dims in 256ths, and gives tuples."""

        @property
        def brightness(self) -> float:
            return self.__brightness

        @brightness.setter
        def brightness(self, value: float) -> None:
            self.__brightness = min(max(value, 0.0), 1.0)
            adafruits.brightness.fset(self, int(value * 256) / 256)

        def __setitem__(self, where: int | slice, given: Any) -> None:
            if isinstance(where, slice) and len(given) == len(self[where]) * self.bpp:
                given = [given[at : at + self.bpp] for at in range(0, len(given), self.bpp)]
            super().__setitem__(where, given)

        def _parse_color(self, value: Any) -> Any:
            if isinstance(value, int | float):
                value = int(value) & 0xFFFFFF
            elif len(value) <= 4 and not self._dotstar_mode:
                value = [int(channel) & 255 for channel in value[: self.bpp]]
            return super()._parse_color(value)

        def _getitem(self, index: int) -> tuple[int, ...]:
            return tuple(super()._getitem(index))

    return PixelBuf


def _locking_i2c(blinkas: Any) -> type:
    class I2C(blinkas):  # type: ignore[misc]
        """A board insists on the lock, can probe, and frees its pins."""

        _i2c: Any

        def __init__(
            self, scl: Pin, sda: Pin, *, frequency: int = 100_000, timeout: int = 255
        ) -> None:
            super().__init__(scl, sda, frequency)
            self._i2c.locked = lambda: self._locked
            self.probe = self._i2c.probe

        def try_lock(self) -> Any:
            self._i2c.poll()
            return super().try_lock()

        def deinit(self) -> None:
            if hasattr(self, "_i2c"):
                self._i2c.deinit()

    return I2C


def _strict_bus(blinka_bus: Any) -> type:
    class I2CDisplayBus(blinka_bus):  # type: ignore[misc]
        """Probes for the display once, and ignores failed writes after that."""

        def __init__(self, i2c_bus: Any, *, device_address: int, reset: object = None) -> None:
            super().__init__(i2c_bus, device_address=device_address, reset=reset)
            i2c_bus.try_lock()
            found = i2c_bus.probe(device_address)
            i2c_bus.unlock()
            if not found:
                raise ValueError(f"Unable to find I2C Display at {device_address:x}")

        def send(self, command: int, data: bytes) -> None:
            """Blinka would take a list too, and misplaces the data."""
            if not 0 <= command <= 255:
                raise ValueError("command must be 0-255")
            message = bytes([command]) + memoryview(data)
            self._begin_transaction()
            self._send(_COMMAND, 0, message)
            self._end_transaction()

        def deinit(self) -> None:
            """Blinka would close the I2C bus too."""

        def _send(self, *message: Any) -> None:
            with contextlib.suppress(OSError):
                super()._send(*message)

    return I2CDisplayBus


def _whole_columns(blinka_core: Any) -> type:
    class DisplayCore(blinka_core):  # type: ignore[misc]
        """Blinka drops the high four bits of an SH1106's column."""

        def set_region_to_update(self, area: Any) -> None:
            super().set_region_to_update(area)
            if self.sh1107_addressing:
                self.begin_transaction()
                self.send(0, 0, bytes([0x10 | (area.x1 + self.colstart) >> 4]))
                self.end_transaction()

    return DisplayCore
