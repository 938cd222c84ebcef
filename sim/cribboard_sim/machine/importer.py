"""Python's `import`, into a module table of its own. Nothing global is patched."""

import builtins
import importlib.util
from abc import ABC, abstractmethod
from types import CodeType, ModuleType
from typing import Any


class Importer(ABC):
    def __init__(self, modules: dict[str, ModuleType], own_builtins: dict[str, Any]) -> None:
        self.modules = modules
        self._builtins = vars(builtins) | own_builtins | {"__import__": self._import}

    def find(self, name: str) -> ModuleType | None:
        """The module, which is loaded if it has to be, as are its packages."""
        if name in self.modules:
            return self.modules[name]
        package_name, _, last = name.rpartition(".")
        package = self.find(package_name) if package_name else None
        if name not in self.modules and (package or not package_name):
            module = self._load(name, package)
            if module and package:
                setattr(package, last, module)
        return self.modules.get(name)

    @abstractmethod
    def _load(self, name: str, package: ModuleType | None) -> ModuleType | None:
        """Put the module in the table, if it is to be found."""

    @abstractmethod
    def _import_other(self, name: str, fromlist: tuple[str, ...]) -> ModuleType:
        """Deal with a name that `_load` did not find."""

    def _import(
        self,
        name: str,
        scope: dict[str, Any] | None = None,
        _locals: object = None,
        fromlist: Any = (),  # A board takes True too.
        level: int = 0,
    ) -> ModuleType:
        if level:
            name = importlib.util.resolve_name("." * level + name, (scope or {}).get("__package__"))
        module = self.find(name)
        if module is None:
            return self._import_other(name, fromlist or ())
        for member in () if fromlist is True else fromlist or ():
            # In a circle of imports, the module is in the table before it is in its package.
            if not hasattr(module, member) and (inner := self.find(f"{name}.{member}")):
                setattr(module, member, inner)
        return module if fromlist else self.modules[name.partition(".")[0]]

    def _execute(self, name: str, code: CodeType, path: str, folder: str | None) -> ModuleType:
        """`folder` is given for a package."""
        module = self.modules[name] = ModuleType(name)
        vars(module).update(__builtins__=self._builtins, __package__=name.rpartition(".")[0])
        if folder is not None:
            vars(module).update(__package__=name, __path__=[folder])
        # coverage.py would take a `__file__` in the module for the real file's name. It looks only
        # as the module starts, so `__file__` is a built-in until the module has loaded.
        importers_path, self._builtins["__file__"] = self._builtins.get("__file__"), path
        try:
            exec(code, vars(module))
        except BaseException:
            del self.modules[name]
            raise
        finally:
            self._builtins["__file__"] = importers_path
        module.__file__ = path
        return module
