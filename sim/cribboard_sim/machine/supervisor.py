"""`supervisor`, which decides what runs next, and `traceback`, which reports how it went wrong."""

import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from cribboard_sim.machine import debugger, settings
from cribboard_sim.machine.chip import Chip, name_on_drive
from cribboard_sim.machine.compiler import NO_REAL_FILE
from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.members import Members, lacking, names
from cribboard_sim.machine.runtime import NextCode, ReloadException
from cribboard_sim.machine.serial import Stdio

_MACHINE = Path(__file__).parent
_SAFE_MODE_REASONS = """
    NONE BROWNOUT FLASH_WRITE_FAIL GC_ALLOC_OUTSIDE_VM HARD_FAULT INTERRUPT_ERROR NLR_JUMP_FAIL
    NO_CIRCUITPY NO_HEAP PROGRAMMATIC SDK_FATAL_ERROR STACK_OVERFLOW USER WATCHDOG
    USB_BOOT_DEVICE_NOT_INTERFACE_ZERO USB_TOO_MANY_ENDPOINTS USB_TOO_MANY_INTERFACE_NAMES
"""


class Supervisor:
    def __init__(self, chip: Chip) -> None:
        self.next_code = NextCode()
        self.previous_traceback: str | None = None
        self.exit_handlers: list[partial[Any]] = []
        self._chip = chip

    def members(self) -> Members:
        chip = self._chip
        return {
            "RunReason": names("STARTUP AUTO_RELOAD SUPERVISOR_RELOAD REPL_RELOAD"),
            "SafeModeReason": names(_SAFE_MODE_REASONS),
            "runtime": chip.runtime,
            "status_bar": SimpleNamespace(console=True, display=True),
            "ticks_ms": chip.ticks_ms,
            "reload": self._reload,
            "set_next_code_file": self._set_next_code_file,
            "get_previous_traceback": lambda: self.previous_traceback,
            "get_setting": lambda key, default=None: settings.get_setting(chip, key, default),
        } | lacking("supervisor", "reset_terminal set_usb_identification")

    def atexit_members(self) -> Members:
        def register(function: Callable[..., Any], *arguments: Any, **options: Any) -> Any:
            self.exit_handlers.append(partial(function, *arguments, **options))
            return function

        def unregister(function: Callable[..., Any]) -> None:
            self.exit_handlers = [it for it in self.exit_handlers if it.func != function]

        return {"register": register, "unregister": unregister}

    def traceback_members(self) -> Members:
        return {"format_exception": self.format_exception, "print_exception": self._print_exception}

    def format_exception(
        self,
        exc: Any,
        /,
        value: BaseException | None = None,
        tb: object = None,
        limit: int | None = None,
        chain: bool = True,
    ) -> list[str]:
        """Whatever is formatted counts as one of the board's tracebacks."""
        error, world = value or exc, self._chip.world
        if debugger.quit_with(error):
            world.debugger_quit, self._chip.powered = error, False
        if not self._chip.powered:  # What goes wrong as a dead board unwinds never happened.
            raise PowerCut
        report = traceback.TracebackException.from_exception(error, limit=limit)
        link: traceback.TracebackException | None = report
        while link:
            link.stack[:] = [
                self._with_its_line(frame)
                for frame in link.stack
                if Path(frame.filename).parent != _MACHINE
            ]
            link = link.__cause__ or link.__context__
        world.tracebacks.append("".join(report.format(chain=chain)))
        return world.tracebacks[-1:]

    def _with_its_line(self, frame: traceback.FrameSummary) -> traceback.FrameSummary:
        source = self._chip.files.get(frame.filename.removeprefix(NO_REAL_FILE))
        if not (isinstance(source, bytes) and frame.lineno):
            return frame
        line = source.splitlines()[frame.lineno - 1].decode(errors="replace")
        return traceback.FrameSummary(frame.filename, frame.lineno, frame.name, line=line)

    def _print_exception(self, *error: Any, file: Any = None, **how: Any) -> None:
        (file or Stdio(self._chip)).write("".join(self.format_exception(*error, **how)))

    def _reload(self) -> None:
        raise ReloadException

    def _set_next_code_file(self, filename: str | None, **when: bool) -> None:
        if filename and name_on_drive(filename) not in self._chip.files:
            raise ValueError("File not found")
        self.next_code = NextCode(filename=filename, **when)
