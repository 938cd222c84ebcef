"""Imports for one power-on, into a module table of its own. Nothing global is patched."""

import builtins
import importlib.machinery
import importlib.util
import io
from functools import cache
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from cribboard_sim.machine import blinka, modules
from cribboard_sim.machine.chip import Chip, ReloadException

# Blinka's versions of what is built into CircuitPython. They hold state, so each run has its own.
_BLINKA = frozenset(
    [
        "adafruit_pixelbuf",
        "bitmaptools",
        "busdisplay",
        "digitalio",
        "displayio",
        "fourwire",
        "i2cdisplaybus",
        "micropython",
        "paralleldisplaybus",
        "vectorio",
    ]
)
# What the firmware may take from the desktop's standard library, since a board has it too.
_SHARED = frozenset(
    ["array", "binascii", "collections", "errno", "io", "json", "math", "re", "struct"]
)


@cache
def _compiled(source: bytes, name: str) -> CodeType:
    return compile(source, name, "exec", dont_inherit=True)


@cache
def _blinka_source(name: str) -> tuple[bytes, str] | None:
    top, *rest = name.split(".")
    spec = importlib.machinery.PathFinder.find_spec(top)
    if not (spec and spec.origin):
        return None
    path = Path(spec.origin).with_name(rest[0] + ".py") if rest else Path(spec.origin)
    return (path.read_bytes(), str(path)) if path.exists() else None


class Loader:
    def __init__(self, chip: Chip) -> None:
        self.modules = modules.built_in(chip)
        vars(self.modules["sys"])["modules"] = self.modules
        self._chip = chip
        self._builtins = vars(builtins) | {
            "__import__": self._import,
            "print": chip.print,
            "open": self._open,
            "ReloadException": ReloadException,
        }

    def run_main(self) -> None:
        self._execute("__main__", self._chip.read("code.py"), "/code.py")

    def _open(self, path: str, mode: str = "r") -> Any:
        if path == "blinka.json":  # Blinka's list of the chips it knows, which ours stands in for
            return io.StringIO("{}")
        return modules.open_file(self._chip, path, mode)

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _locals: object = None,
        fromlist: tuple[str, ...] | None = (),
        level: int = 0,
    ) -> ModuleType:
        scope = scope or {}
        name = importlib.util.resolve_name("." * level + name, scope.get("__package__"))
        module = self._find(name)
        if module is None:
            ours = scope.get("__name__", "").split(".")[0] in ("cribboard", "__main__")
            if (ours and name not in _SHARED) or name.startswith("cribboard"):
                raise ImportError(f"no module named '{name}'")
            return builtins.__import__(name, fromlist=fromlist or ())
        for member in fromlist or ():
            if not hasattr(module, member):
                self._find(f"{name}.{member}")
        return module if fromlist else self.modules[name.split(".")[0]]

    def _find(self, name: str) -> ModuleType | None:
        if name in self.modules:
            return self.modules[name]
        parent, _, last = name.rpartition(".")
        if parent and self._find(parent) is None:
            return None
        found = self._source(name)
        if name not in self.modules and found:
            module = self._execute(name, *found)
            blinka.as_on_a_board(module)
            if parent:
                setattr(self.modules[parent], last, module)
        return self.modules.get(name)

    def _source(self, name: str) -> tuple[bytes, str] | None:
        if name.split(".")[0] in _BLINKA:
            return _blinka_source(name)
        stem = "lib/" + name.replace(".", "/")
        for path in (stem + ".py", stem + "/__init__.py"):
            if path in self._chip.files:
                return self._chip.read(path), "/" + path
        return None

    def _execute(self, name: str, source: bytes, path: str) -> ModuleType:
        module = self.modules[name] = ModuleType(name)
        package = name if path.endswith("__init__.py") else name.rpartition(".")[0]
        vars(module).update(__builtins__=self._builtins, __file__=path, __package__=package)
        if package == name:
            module.__path__ = [path.rpartition("/")[0]]
        try:
            exec(_compiled(source, path), vars(module))
        except BaseException:
            del self.modules[name]
            raise
        return module
