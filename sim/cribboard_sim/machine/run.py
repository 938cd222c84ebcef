"""One power-on: boot.py and then code.py, on a thread that takes turns with its caller."""

import contextlib
import ctypes
import threading
from collections.abc import Generator, Iterable, Iterator

from cribboard_sim.machine import debugger
from cribboard_sim.machine.chip import RESTART_MS, Chip
from cribboard_sim.machine.drive import main_file
from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.loader import Loader
from cribboard_sim.machine.runtime import NextCode, ReloadException
from cribboard_sim.machine.storage import Storage
from cribboard_sim.machine.supervisor import Supervisor
from cribboard_sim.machine.world import Files, World

_CTRL_D = 4


class Stuck(PowerCut):
    """Raised in a loop that stops virtual time, which real time therefore has to catch."""

    __module__ = "builtins"  # so that a traceback gives the bare name

    def __str__(self) -> str:
        return "the firmware is stuck in a loop that never sleeps, and reads no pin or clock"


class Run(Chip):
    def __init__(self, world: World, files: Files, reset_reason: str) -> None:
        super().__init__(world, files, reset_reason)
        self.finished = False
        self.failure: str | None = None  # the traceback that the last program died of
        self.main_source = self.read(main) if (main := main_file(files)) else b""
        self._supervisor = Supervisor(self)
        self._storage = Storage(self)
        self.loader = Loader(self, self._supervisor, self._storage)
        self._begin()

    def advance(self, until: float) -> None:
        """Let the firmware run to its first pause that reaches `until`, or to the watchdog."""
        if self.finished and _CTRL_D in self.typed:
            del self.typed[: self.typed.index(_CTRL_D) + 1]
            self._end()
            self.finished = self._stuck = False
            self.runtime.run_reason = "REPL_RELOAD"
            self._begin()
        if self.finished:
            self._pass(min(until, self.watchdog_at or until))
        else:
            self._until = until
            self._give_the_firmware_a_turn()

    def stop(self) -> None:
        """The wires go dead before the firmware unwinds, or a `finally` could still write."""
        self.powered = False
        while not self.finished:
            self._give_the_firmware_a_turn()
        self._end()

    def watchdog_fired(self) -> bool:
        return self.watchdog_at is not None and self.world.now >= self.watchdog_at

    def _begin(self) -> None:
        self._thread = threading.Thread(target=self._main, daemon=True)
        self._thread.start()

    def _end(self) -> None:
        self._thread.join()

    def _give_the_firmware_a_turn(self) -> None:
        if self._firmwares_turn.locked():  # After a Ctrl-C, it may not have taken its last turn.
            self._firmwares_turn.release()
        seen = None
        while not self._callers_turn.acquire(timeout=self.world.hang_seconds):
            if debugger.has_stopped(self._thread):
                seen = None
                continue
            if seen == self.world.now:
                self._stuck = True
                thread = ctypes.c_ulong(self._thread.ident or 0)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(Stuck))
            seen = self.world.now

    def _main(self) -> None:
        self._firmwares_turn.acquire()
        try:
            list(self._life())
        finally:
            if self._callers_turn.locked():
                self._callers_turn.release()

    def _life(self) -> Iterator[None]:
        """Run one program after another. This yields only where `_execute` does."""
        try:
            self.check_power()
            if self.runtime.run_reason == "REPL_RELOAD":
                self._soft_reboot()
            elif "boot.py" in self.files:
                self._run_boot_py()
            while (yield from self._run_program()):
                self.runtime.run_reason = "SUPERVISOR_RELOAD"
                self._soft_reboot()
        except (PowerCut, KeyboardInterrupt):
            pass
        finally:
            self.finished = True

    def _soft_reboot(self) -> None:
        self.send(b"soft reboot\n")
        self.loader, self.failure = Loader(self, self._supervisor, self._storage), None
        self.sleep(RESTART_MS)

    def _run_boot_py(self) -> None:
        self.booting = True
        try:
            with contextlib.suppress(SystemExit, ReloadException):
                self.loader.run_main("boot.py")
        except BaseException as error:
            self._supervisor.previous_traceback = self._traceback_of(error)
        finally:
            self._end_the_interpreter()
        self.booting = False
        self.loader = Loader(self, self._supervisor, self._storage)

    def _execute(self, filename: str) -> Iterable[None]:
        """A run with no thread returns the program's passes here, to take turns between them."""
        self.loader.run_main(filename)
        return ()

    def _run_program(self) -> Generator[None, None, bool]:
        """Returns whether a program is to start again."""
        supervisor = self._supervisor
        this = supervisor.next_code
        failure, crashed = None, False
        try:
            with contextlib.suppress(SystemExit):
                yield from self._execute(this.filename or main_file(self.files) or "code.py")
            again, sticks = this.reload_on_success, this.sticky_on_success
        except ReloadException:
            again, sticks = True, this.sticky_on_reload
        except BaseException as error:
            failure, crashed = self._traceback_of(error), not isinstance(error, KeyboardInterrupt)
            self.send(failure.encode())
            again, sticks = this.reload_on_error, this.sticky_on_error
        finally:
            self._end_the_interpreter()
        self.send(b"Code done running.\n")
        self.failure = supervisor.previous_traceback = failure
        if supervisor.next_code is this and not sticks:
            supervisor.next_code = NextCode()
        if not crashed:
            self.watchdog_at = None
        return again

    def _traceback_of(self, error: BaseException) -> str:
        cause: BaseException | None = error
        while type(cause) is PowerCut:  # A `finally` was cut short as the loop was unwound.
            cause = cause.__context__ if self._stuck else None
        if cause is None:
            raise error
        return self._supervisor.format_exception(cause)[0]

    def _end_the_interpreter(self) -> None:
        handlers, self._supervisor.exit_handlers = self._supervisor.exit_handlers, []
        while handlers and self.powered and not self._stuck:
            try:
                with contextlib.suppress(SystemExit, ReloadException):
                    handlers.pop()()
            except BaseException as error:
                self.send(self._traceback_of(error).encode())
        self.background = None
        for part in list(self.parts):
            part.deinit()
        self._storage.close_files()
        self.loader.end()
