"""Where Blinka's display modules differ from CircuitPython's, and how they are mended."""

import contextlib
from types import ModuleType
from typing import Any

from cribboard_sim.machine import pins

_COMMAND = 0  # as opposed to pixels


def as_on_a_board(module: ModuleType) -> None:
    """Mend the places where a Blinka module, just loaded, differs from CircuitPython's."""
    if module.__name__ == "i2cdisplaybus":
        module.I2CDisplayBus = _strict_bus(module.I2CDisplayBus)  # type: ignore[attr-defined]
    elif module.__name__ == "displayio._displaycore":
        module._DisplayCore = _whole_columns(module._DisplayCore)  # type: ignore[attr-defined]


def _strict_bus(blinka_bus: Any) -> type:
    class I2CDisplayBus(blinka_bus):  # type: ignore[misc]
        """Probes for the display once, and ignores failed writes after that."""

        def __init__(self, i2c_bus: pins.I2C, *, device_address: int) -> None:
            super().__init__(i2c_bus, device_address=device_address)
            i2c_bus.try_lock()
            try:
                i2c_bus.writeto(device_address, b"")
            except OSError:
                raise ValueError(f"Unable to find I2C Display at {device_address:x}") from None
            finally:
                i2c_bus.unlock()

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
