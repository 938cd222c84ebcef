"""Blinka's versions of modules that are built into CircuitPython, changed where they differ."""

import builtins
import contextlib
import importlib.machinery
import io
import threading
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from cribboard_sim.machine import pins
from cribboard_sim.machine.chip import Chip
from cribboard_sim.machine.importer import Importer
from cribboard_sim.machine.members import lacking, module
from cribboard_sim.machine.storage import Storage

BUILT_IN = frozenset(
    [
        "adafruit_bus_device",
        "bitmaptools",
        "busdisplay",
        "displayio",
        "epaperdisplay",
        "fontio",
        "fourwire",
        "i2cdisplaybus",
        "paralleldisplaybus",
        "rainbowio",
        "terminalio",
        "vectorio",
    ]
)
_FONT_LIBRARY = "adafruit_bitmap_font"  # Blinka's terminalio reads its font with this.
_FONT_FILE = "resources/ter-u12n.bdf"
_FROM_THE_BOARD = ("board", "busio", "digitalio", "gc", "microcontroller", "pwmio", "time")
_COMMAND = 0  # as opposed to pixels


class Blinka(Importer):
    """These modules hold state, so each program has its own. They may import the desktop's."""

    def __init__(self, chip: Chip, storage: Storage, on_the_board: dict[str, ModuleType]) -> None:
        super().__init__(
            {name: on_the_board[name] for name in _FROM_THE_BOARD}, {"open": self._open}
        )
        self._chip = chip
        self._storage = storage
        # displayio starts a refresh thread as it is imported. `_refresh` does that job instead.
        never_runs = SimpleNamespace(is_alive=lambda: True)
        self.modules["threading"] = module(
            "threading",
            {"RLock": threading.RLock, "Event": threading.Event, "Thread": lambda **_: never_runs},
        )

    def _load(self, name: str, package: ModuleType | None) -> ModuleType | None:
        top = name.partition(".")[0]
        code = _compiled(name) if top in BUILT_IN or top == _FONT_LIBRARY else None
        if not code:
            return None
        path = Path(code.co_filename)
        folder = str(path.parent) if path.stem == "__init__" else None
        loaded: Any = self._execute(name, code, str(path), folder)
        if name == "i2cdisplaybus":
            loaded.I2CDisplayBus = _strict_bus(loaded.I2CDisplayBus)
        elif name == "displayio._displaycore":
            loaded._DisplayCore = _whole_columns(loaded._DisplayCore)
        elif name == "terminalio":
            vars(loaded).update(lacking("terminalio", "Terminal"))
        elif name == "displayio":
            self._chip.background = self._refresh
        return self.modules[name]

    def _import_other(self, name: str, fromlist: tuple[str, ...]) -> ModuleType:
        return builtins.__import__(name, fromlist=fromlist)

    def _open(self, path: str, mode: str = "r") -> Any:
        if path.endswith(_FONT_FILE):
            return io.BytesIO(Path(path).read_bytes())
        return self._storage.open(path, mode)

    def _refresh(self) -> None:
        for display in self.modules["displayio"].displays:
            if display.auto_refresh:
                display.refresh()


@cache
def _compiled(name: str) -> CodeType | None:
    top, *rest = name.split(".")
    spec = importlib.machinery.PathFinder.find_spec(top)
    if not (spec and spec.origin):
        return None
    path = Path(spec.origin).with_name(rest[0] + ".py") if rest else Path(spec.origin)
    return compile(path.read_bytes(), path, "exec", dont_inherit=True) if path.exists() else None


def _strict_bus(blinka_bus: Any) -> type:
    class I2CDisplayBus(blinka_bus):  # type: ignore[misc]
        """Probes for the display once, and ignores failed writes after that."""

        def __init__(self, i2c_bus: pins.I2C, *, device_address: int, reset: object = None) -> None:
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
