"""Keeps the firmware's code within a Pico's heap. On a chip with more room, nothing is dropped.

The modules that start-up loads, called the core, stay. Any other is imported where it is needed.
All of those are dropped together when the board turns to another file of ui/flows/, such as from
the game to the menu. Dropping is safe at any time: code that is running stays until it finishes.
"""

import gc
import sys

# This import is unused, but halves the time of a garbage collection. It gives the collector a
# short path to every module. Through sys.modules alone, the collector overflows its own stack,
# and has to scan the heap again.
import cribboard  # noqa: F401

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

_PACKAGE = "cribboard."
# These are loaded while OK is held. If the list is wrong, the menu only takes longer to open.
_MENU_NEEDS = "ui.menu_kinds ui.items ui.paging screen.list_pages ui.flows.menu"
# These belong to the core, but are loaded after the first pegs have been shown.
_LATE_CORE = "screen.font screen.page hardware.oled screen.compose service.record"
# CircuitPython keeps the name of every variable and function that it has loaded in a table, which
# doubles at the 1,261st name. Late in a game the heap would have no gap for that, so we keep room
# from the start, and make it double early. With source files it doubles during start-up anyway.
_DOUBLING = 7800  # bytes
_MOST_NAMES_ADDED = 700
_MOST_MODULES = 90
_ROOM_FOR_EVERYTHING = 300_000  # bytes. All of the firmware at once takes about 250,000.

_has_room = False
_room_for_names = bytearray(_DOUBLING) if __file__.endswith(".mpy") else None
_core: tuple[str, ...] = ()
_job = ""  # the file of ui/flows/ that is in use


def measure_the_heap() -> None:
    """Call this first, while little is loaded."""
    global _has_room, _room_for_names
    if _free() >= _ROOM_FOR_EVERYTHING:
        _has_room, _room_for_names = True, None


def make_room_for_modules() -> None:
    """Grow sys.modules now. It never shrinks, and later the heap may have no gap for it to grow."""
    names = [str(number) for number in range(len(sys.modules), _MOST_MODULES)]
    for name in names:
        sys.modules[name] = sys
    for name in names:
        del sys.modules[name]


def settle() -> None:
    """Make everything that is loaded now the core. Until this is called, nothing is dropped."""
    global _core
    _core = tuple(sys.modules) + tuple([_PACKAGE + name for name in _LATE_CORE.split()])


def drop() -> None:
    """Drop all but the core."""
    _drop(_PACKAGE)


def drop_pages() -> None:
    """Drop the code that draws the questions, and keep the code that asks them."""
    _drop(_PACKAGE + "screen.", _PACKAGE + "ui.words")


def find(package: str, name: str) -> "Any":
    """Return what `name`, such as "menu.menu", refers to in that package."""
    module, member = name.split(".")
    return getattr(_load(package + "." + module), member)


def find_flow(name: str) -> "Any":
    _begin_job(name.split(".")[0])
    return find("ui.flows", name)


def load_late_core() -> "Iterator[bool]":
    return _load_in_steps(_LATE_CORE)


def load_menu_ahead() -> "Iterator[bool]":
    _begin_job("menu")
    return _load_in_steps(_MENU_NEEDS)


def grow_the_table_of_names() -> "Iterator[bool]":
    """Add to the table until it doubles, and give it the room that was kept for that.

    Each character that `chr` makes becomes a name, and no name could take less heap.
    """
    global _room_for_names
    letter = 0
    while _room_for_names:
        before, last = _free(), letter + 16
        try:
            while letter < last:
                chr(letter)
                letter += 1
        except MemoryError:
            pass
        if letter < last or before - _free() > _DOUBLING // 2 or letter > _MOST_NAMES_ADDED:
            _room_for_names = None
            chr(letter)
        yield True


def _free() -> int:
    return int(gc.mem_free())  # type: ignore[attr-defined]


def _drop(*beginnings: str) -> None:
    """Packages stay, since they are empty and modules hang from them."""
    if _has_room or not _core:
        return
    for path in [path for path in sys.modules if path not in _core]:
        named = any(path.startswith(beginning) for beginning in beginnings)
        if named and not hasattr(sys.modules[path], "__path__"):
            del sys.modules[path]
            package, module = path.rsplit(".", 1)
            delattr(sys.modules[package], module)
    gc.collect()  # What is loaded next would otherwise be scattered among the garbage.


def _begin_job(job: str) -> None:
    global _job
    if job != _job:
        drop()
        # CircuitPython's table of names has room for the first flow that loads, and for plain
        # pegging. Any other flow could fill it before a quiet moment came.
        if _job and job != "pegboard":
            all(grow_the_table_of_names())
        _job = job


def _load_in_steps(names: str) -> "Iterator[bool]":
    """Load a file at each step, so that the lights keep moving."""
    yield True
    for name in names.split():
        _load(name)
        yield True


def _load(name: str) -> "Any":
    if _PACKAGE + name not in sys.modules:
        try:
            __import__(_PACKAGE + name)
        except MemoryError:  # Compiling a source file takes several times its size.
            drop()
            all(grow_the_table_of_names())  # The table may have filled before a quiet moment came.
            __import__(_PACKAGE + name)
    return sys.modules[_PACKAGE + name]
