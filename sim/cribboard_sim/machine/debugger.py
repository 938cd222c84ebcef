"""Lets `breakpoint()` work in firmware. Virtual time stands still by itself while it is stopped."""

import importlib.machinery
import importlib.util
import os
import sys
import sysconfig
import threading
import traceback
from collections.abc import Iterable
from types import FrameType

# pdb and its relatives are built on bdb. VS Code and PyCharm use pydevd.
_DEBUGGERS = ("bdb", "pydevd")


def hook_module() -> str:
    """The module that `breakpoint()` imports, on behalf of the code that calls it."""
    return (os.environ.get("PYTHONBREAKPOINT") or "pdb.set_trace").rpartition(".")[0]


def load_pythons_own_code_module() -> None:
    """pdb imports `code`, and would run a board's code.py if its folder were on the path."""
    spec = importlib.machinery.PathFinder.find_spec("code", [sysconfig.get_path("stdlib")])
    if spec and spec.loader and "code" not in sys.modules:
        module = sys.modules["code"] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)


def has_stopped(thread: threading.Thread) -> bool:
    frame = sys._current_frames().get(thread.ident or 0)
    return bool(frame) and _any_in_a_debugger(traceback.walk_stack(frame))


def quit_with(error: BaseException) -> bool:
    """A debugger quits by raising an exception in the code that it is stepping through."""
    return _any_in_a_debugger(traceback.walk_tb(error.__traceback__))


def _any_in_a_debugger(stack: Iterable[tuple[FrameType, int]]) -> bool:
    return any(frame.f_globals.get("__name__") in _DEBUGGERS for frame, _ in stack)
