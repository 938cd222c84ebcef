"""One power-on: code.py on a thread that takes turns with its caller."""

from __future__ import annotations

import ctypes
import errno
import io
import threading
import traceback
from pathlib import Path
from types import SimpleNamespace
from typing import TYPE_CHECKING, Any

from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.loader import Loader
from cribboard_sim.machine.pins import Pins

if TYPE_CHECKING:
    from cribboard_sim.machine.inputs import IncrementalEncoder, Scanner
    from cribboard_sim.machine.machine import Machine

_TICKS_PERIOD = 1 << 29
_TICKS_AT_START = _TICKS_PERIOD - 65_536  # as on a board, the counter wraps early on purpose
_SHORTEST_SLEEP_MS = 0.5  # stands in for the time that a pass of Python takes


class Run:
    def __init__(self, machine: Machine, reset_reason: str) -> None:
        self.machine = machine
        self.circuit = machine.circuit
        self.files = machine.files()
        self.reset_reason = reset_reason
        self.started = machine.now
        self.runtime = SimpleNamespace(autoreload=True, run_reason="STARTUP")
        self.pins = Pins()
        self.scanners: list[Scanner] = []
        self.encoders: list[IncrementalEncoder] = []
        self.typed = bytearray()
        self.watchdog_at: float | None = None
        self.powered = True
        self.finished = False
        self.loader = Loader(self)
        self._until = 0.0
        self._stuck = False
        self._firmwares_turn = threading.Semaphore(0)
        self._callers_turn = threading.Semaphore(0)
        self._thread = threading.Thread(target=self._main, daemon=True)
        self._thread.start()

    # The caller's side.

    def advance(self, until: float) -> None:
        """Let the firmware run to its first sleep that reaches `until`, or to the watchdog."""
        if self.finished:
            self._pass(min(until, self.watchdog_at or until))
            return
        self._until = until
        self._firmwares_turn.release()
        seen = None
        while not self._callers_turn.acquire(timeout=self.machine.hang_seconds):
            if seen == self.machine.now:
                self._break_out_of_loop()
            seen = self.machine.now

    def stop(self) -> None:
        """The wires go dead before the firmware unwinds, or a `finally` could still write."""
        self.powered = False
        self._firmwares_turn.release()
        self._thread.join()

    def watchdog_fired(self) -> bool:
        return self.watchdog_at is not None and self.machine.now >= self.watchdog_at

    def _break_out_of_loop(self) -> None:
        """A loop that never sleeps stops virtual time, so real time has to catch it."""
        self.print("The firmware is stuck in a loop that never sleeps.")
        self._stuck = True
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(PowerCut))

    # The firmware's side.

    def check_power(self) -> None:
        if self._stuck or not self.powered:
            raise PowerCut

    def spend(self, ms: float) -> None:
        self.check_power()
        self._pass(self.machine.now + ms)

    def sleep(self, ms: float) -> None:
        self.check_power()
        wakes_at = self.machine.now + max(ms, _SHORTEST_SLEEP_MS)
        while (pause_at := min(self._until, self.watchdog_at or self._until)) <= wakes_at:
            self._pass(pause_at)
            self._callers_turn.release()
            self._firmwares_turn.acquire()
            self.check_power()
        self._pass(wakes_at)

    def ticks_at(self, now: float) -> int:
        return (_TICKS_AT_START + int(now - self.started)) % _TICKS_PERIOD

    def read(self, path: str) -> bytes:
        source = self.files.get(path.lstrip("/"))
        if source is None:
            raise OSError(errno.ENOENT, "No such file/directory", path)
        return source.read_bytes() if isinstance(source, Path) else source

    def print(self, *things: object, **how: Any) -> None:
        if self.powered:
            text = io.StringIO()
            print(*things, **how, file=text)
            self.machine.console.write(text.getvalue())

    def print_exception(self, error: BaseException) -> None:
        report = traceback.TracebackException.from_exception(error)
        report.stack[:] = [
            frame for frame in report.stack if Path(frame.filename).parent != Path(__file__).parent
        ]
        text = "".join(report.format())
        self.machine.tracebacks.append(text)
        self.print(text, end="")

    def _pass(self, until: float) -> None:
        if until > self.machine.now:
            self.machine.now = until
            for scanner in self.scanners:
                scanner.scan_until(until)

    def _main(self) -> None:
        self._firmwares_turn.acquire()
        try:
            self.check_power()
            self.loader.run_main()
            self.print("Code done running.")
        except PowerCut:
            pass
        except BaseException as error:
            self.print_exception(error)
        finally:
            self.finished = True
            self._callers_turn.release()
