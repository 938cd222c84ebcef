"""The one rule for the heap, most of which is code.

The core, which is whatever start-up imports, stays. Every other module is imported where it is
needed, and all of them are dropped together when the board changes its job. A job is a file of
ui/flows/. Dropping is safe at any time: code that is still running stays until it has finished.
"""

import gc
import sys

# The collector starts from the running module. Given the package to walk down, its stack does not
# overflow on sys.modules, which would double the pause that ends every import.
import cribboard  # noqa: F401

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

_PACKAGE = "cribboard."
# This is only a hint. If it is wrong, the menu takes longer to open.
_MENU_NEEDS = "rules.summary ui.menu_kinds ui.items ui.keys screen.list_pages ui.flows.menu"
_ROOMY = 48_000  # bytes free
_DOUBLING = 7000  # bytes, at least

_core: tuple[str, ...] = ()
_job = ""


def settle() -> None:
    """Make everything that is loaded now the core. Until this is called, nothing is dropped."""
    global _core
    _core = tuple(sys.modules)


def drop() -> None:
    """Drop all but the core. Packages stay, since they are empty and modules hang from them."""
    if not _core:
        return
    for path in [path for path in sys.modules if path.startswith(_PACKAGE) and path not in _core]:
        if not hasattr(sys.modules[path], "__path__"):
            del sys.modules[path]
            package, module = path.rsplit(".", 1)
            delattr(sys.modules[package], module)
    gc.collect()  # What is loaded next would otherwise be scattered among the garbage.


def find(package: str, name: str) -> "Any":
    """Return what `name`, such as "menu.menu", refers to in that package."""
    module, member = name.split(".")
    return getattr(_load(package + "." + module), member)


def find_flow(name: str) -> "Any":
    _begin_job(name.split(".")[0])
    return find("ui.flows", name)


def load_menu_ahead() -> "Iterator[bool]":
    """Load a file at each step, so that the lights keep moving."""
    _begin_job("menu")
    for name in _MENU_NEEDS.split():
        yield True
        _load(name)


def grow_the_table_of_names() -> "Iterator[bool]":
    """CircuitPython keeps every name that it has met, in a table that doubles at the 1,261st.

    That takes 7.7 KB in one piece, so numbers are added to it until it doubles, before play has
    broken the heap up. A heap that is short of room, as from source, is past that point already.
    """
    free = gc.mem_free  # type: ignore[attr-defined]
    for first in range(0, 600 if free() > _ROOMY else 0, 20):
        before = free()
        for number in range(first, first + 20):
            hasattr(gc, str(number))
        if before - free() > _DOUBLING:
            return
        yield True


def _begin_job(job: str) -> None:
    global _job
    if job != _job:
        _job = job
        drop()


def _load(name: str) -> "Any":
    if _PACKAGE + name not in sys.modules:
        __import__(_PACKAGE + name)
    return sys.modules[_PACKAGE + name]
