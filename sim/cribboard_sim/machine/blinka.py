"""Blinka's versions of the modules that are built into CircuitPython, on the virtual chip."""

import builtins
import importlib.machinery
import io
import threading
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType, SimpleNamespace
from typing import Any

from cribboard_sim.machine import pins
from cribboard_sim.machine.chip import Chip, bound
from cribboard_sim.machine.corrections import correct
from cribboard_sim.machine.importer import Importer
from cribboard_sim.machine.members import Members, module
from cribboard_sim.machine.storage import Storage

BUILT_IN = frozenset(
    [
        "adafruit_bus_device",
        "adafruit_pixelbuf",
        "bitmaptools",
        "busdisplay",
        "busio",
        "digitalio",
        "displayio",
        "epaperdisplay",
        "fontio",
        "fourwire",
        "i2cdisplaybus",
        "micropython",
        "neopixel_write",
        "paralleldisplaybus",
        "rainbowio",
        "terminalio",
        "vectorio",
    ]
)
_INNER = ("adafruit_blinka", "adafruit_bitmap_font")  # These serve those, and not the program.
_OWN_FILES = ("microcontroller_imports.json", "ter-u12n.bdf")
_FROM_THE_BOARD = ("board", "gc", "microcontroller", "pwmio", "time")
# Blinka can drive a Pico over USB. The virtual chip takes the place of that back end.
_BACK_END = "adafruit_blinka.microcontroller.rp2040_u2if"


class Blinka(Importer):
    """These modules hold state, so each program has its own. They may import the desktop's."""

    def __init__(self, chip: Chip, storage: Storage, on_the_board: dict[str, ModuleType]) -> None:
        super().__init__(
            {name: on_the_board[name] for name in _FROM_THE_BOARD}, {"open": self._open}
        )
        self._chip = chip
        self._storage = storage
        self.modules |= {name: module(name, members) for name, members in self._hosts().items()}

    def _hosts(self) -> dict[str, Members]:
        """The modules through which Blinka would reach the real computer and its hardware."""
        detector = SimpleNamespace(board=_Detected("pico_u2if"), chip=_Detected("RP2040_U2IF"))
        # displayio starts a refresh thread as it is imported. `_refresh` does that job instead.
        never_runs = SimpleNamespace(is_alive=lambda: True)
        return {
            "adafruit_blinka.agnostic": {"detector": detector, "board_id": "PICO_U2IF"},
            _BACK_END: {"neopixel": SimpleNamespace(neopixel_write=pins.write_pixels)},
            f"{_BACK_END}.i2c": {"I2C_Pico": bound(pins.I2C, self._chip)},
            f"{_BACK_END}.pin": {"Pin": bound(pins.Gpio, self._chip)},
            "importlib": {"import_module": lambda name, package=None: self.find(name)},
            "threading": vars(threading) | {"Thread": lambda **_: never_runs},
        }

    def _load(self, name: str, package: ModuleType | None) -> ModuleType | None:
        top = name.partition(".")[0]
        code = _compiled(name) if top in BUILT_IN or top in _INNER else None
        if not code:
            return None
        path = Path(code.co_filename)
        folder = str(path.parent) if path.stem == "__init__" else None
        loaded = self._execute(name, code, str(path), folder)
        correct(name, loaded)
        if name == "adafruit_blinka":
            vars(loaded)["agnostic"] = self.modules["adafruit_blinka.agnostic"]
        elif name == "displayio":
            self._chip.background = self._refresh
        return loaded

    def _import_other(self, name: str, fromlist: tuple[str, ...]) -> ModuleType:
        return builtins.__import__(name, fromlist=fromlist)

    def _open(self, path: str | Path, mode: str = "r") -> Any:
        if Path(path).name in _OWN_FILES:
            return io.BytesIO(Path(path).read_bytes())
        return self._storage.open(str(path), mode)

    def _refresh(self) -> None:
        for display in self.modules["displayio"].displays:
            if display.auto_refresh:
                display.refresh()


class _Detected:
    """Answers yes to one of the many boards or chips that Blinka asks about."""

    def __init__(self, name: str) -> None:
        self.id = name

    def __getattr__(self, name: str) -> bool:
        return name == self.id


@cache
def _compiled(name: str) -> CodeType | None:
    top, *rest = name.split(".")
    spec = importlib.machinery.PathFinder.find_spec(top)
    if not (spec and spec.origin):
        return None
    path = Path(spec.origin).with_name(rest[0] + ".py") if rest else Path(spec.origin)
    return compile(path.read_bytes(), path, "exec", dont_inherit=True) if path.exists() else None
