"""One program's imports, found in the order that a board finds them."""

import builtins
from functools import cached_property, partial
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from cribboard_sim.machine import blinka, compiler, debugger, libraries, modules
from cribboard_sim.machine.chip import Chip, Pin, name_on_drive
from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.importer import Importer
from cribboard_sim.machine.members import LACKING_MODULES, TRY_THE_REAL_ONE, lacks, module
from cribboard_sim.machine.runtime import ReloadException
from cribboard_sim.machine.serial import Stdio
from cribboard_sim.machine.storage import Storage
from cribboard_sim.machine.supervisor import Supervisor

# What the firmware may take from the desktop's standard library, since a board has it too.
_SHARED = frozenset(
    [
        "__future__",
        "array",
        "binascii",
        "collections",
        "errno",
        "io",
        "json",
        "math",
        "re",
        "struct",
    ]
)
_IDLE_MS = 1000


class Loader(Importer):
    def __init__(self, chip: Chip, supervisor: Supervisor, storage: Storage) -> None:
        stdio = Stdio(chip)
        super().__init__(
            modules.built_in(chip, supervisor, storage, stdio, self._i2c),
            {
                "print": stdio.print,
                "input": stdio.input,
                "open": storage.open,
                "ReloadException": ReloadException,
                compiler.IDLE: partial(chip.sleep, _IDLE_MS),
                compiler.POWER_CUT: PowerCut,
                compiler.RUNNING: True,
            },
        )
        for desktop_only in ("exit", "quit"):
            self._builtins.pop(desktop_only, None)
        self.modules["builtins"] = module("builtins", self._builtins)
        self._builtins = vars(self.modules["builtins"])
        self._sys = self.modules["sys"]
        vars(self._sys)["modules"] = self.modules
        self._chip = chip
        self._blinka = blinka.Blinka(chip, storage, self.modules)

    def run_main(self, filename: str) -> None:
        self._run_file("__main__", name_on_drive(filename))

    def end(self) -> None:
        self._builtins[compiler.RUNNING] = False

    def _i2c(self, scl: Pin, sda: Pin) -> object:
        busio: Any = self.find("busio")
        return busio.I2C(scl, sda)

    @cached_property
    def _folders(self) -> set[str]:
        folders: set[str] = set()
        for path in self._chip.files:
            while (path := path.rpartition("/")[0]) and path not in folders:
                folders.add(path)
        return folders

    def _load(self, name: str, package: ModuleType | None) -> ModuleType | None:
        if name.partition(".")[0] in blinka.BUILT_IN:
            if found := self._blinka.find(name):
                self.modules[name] = found
            return found
        if name in LACKING_MODULES:
            raise ImportError(lacks(f"'{name}'"))
        for folder in getattr(package, "__path__", ()) if package else self._sys.path:
            stem = name_on_drive(f"{folder}/{name.rpartition('.')[2]}")
            start, inside = (
                (stem + "/__init__", "/" + stem) if stem in self._folders else (stem, None)
            )
            if start + ".py" in self._chip.files:
                return self._run_file(name, start + ".py", inside)
            if start + ".mpy" in self._chip.files:
                return self._borrow(name) or _refuse_precompiled(start)
            if inside:
                return self.modules.setdefault(name, module(name, {"__path__": [inside]}))
        return self._borrow(name)

    def _borrow(self, name: str) -> ModuleType | None:
        """Load our copy of a library, if we have one."""
        lent, stem = libraries.files_of(name.partition(".")[0]), "lib/" + name.replace(".", "/")
        for path, folder in ((stem + "/__init__.py", "/" + stem), (stem + ".py", None)):
            if real := lent.get(path):
                code = compiler.compiled(real.read_bytes(), str(real))
                return self._execute(name, code, "/" + path, folder)
        return None

    def _import_other(self, name: str, fromlist: tuple[str, ...]) -> ModuleType:
        if name == debugger.hook_module():
            debugger.load_pythons_own_code_module()
        elif name not in _SHARED:
            raise ImportError(f"no module named '{name}'")
        return builtins.__import__(name, fromlist=fromlist)

    def _run_file(self, name: str, path: str, folder: str | None = None) -> ModuleType:
        """Tracebacks name the desktop's file, where there is one. `__file__` is the board's."""
        source, real = self._chip.read(path), self._chip.files[path]
        filename = str(real) if isinstance(real, Path) else compiler.NO_REAL_FILE + path
        return self._execute(name, compiler.compiled(source, filename), "/" + path, folder)


def _refuse_precompiled(stem: str) -> NoReturn:
    raise ImportError(
        f"/{stem}.mpy is precompiled, and the simulator needs the .py. {TRY_THE_REAL_ONE}"
    )
