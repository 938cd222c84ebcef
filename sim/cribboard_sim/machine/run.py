"""One power-on: code.py on a thread that takes turns with its caller."""

import ctypes
import threading

from cribboard_sim.machine.chip import Chip, ReloadException
from cribboard_sim.machine.flash import PowerCut
from cribboard_sim.machine.loader import Loader
from cribboard_sim.machine.world import Files, World

_RELOAD_MS = 50


class Run(Chip):
    def __init__(self, world: World, files: Files, reset_reason: str) -> None:
        super().__init__(world, files, reset_reason)
        self.finished = False
        self.loader = Loader(self)
        self._thread = threading.Thread(target=self._main, daemon=True)
        self._thread.start()

    def advance(self, until: float) -> None:
        """Let the firmware run to its first sleep that reaches `until`, or to the watchdog."""
        if self.finished:
            self._pass(min(until, self.watchdog_at or until))
            return
        self._until = until
        self._firmwares_turn.release()
        seen = None
        while not self._callers_turn.acquire(timeout=self.world.hang_seconds):
            if seen == self.world.now:
                self._break_out_of_loop()
            seen = self.world.now

    def stop(self) -> None:
        """The wires go dead before the firmware unwinds, or a `finally` could still write."""
        self.powered = False
        self._firmwares_turn.release()
        self._thread.join()

    def watchdog_fired(self) -> bool:
        return self.watchdog_at is not None and self.world.now >= self.watchdog_at

    def _break_out_of_loop(self) -> None:
        """A loop that never sleeps stops virtual time, so real time has to catch it."""
        self.send(b"The firmware is stuck in a loop that never sleeps.\n")
        self._stuck = True
        thread = ctypes.c_ulong(self._thread.ident or 0)
        ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, ctypes.py_object(PowerCut))

    def _main(self) -> None:
        self._firmwares_turn.acquire()
        try:
            self.check_power()
            while self._ends_in_a_reload():
                self.release_pins()
                self.watchdog_at = None
                self.send(b"soft reboot\n")
                self.loader = Loader(self)
                self.sleep(_RELOAD_MS)
        except PowerCut:
            pass
        except BaseException as error:
            self.print_exception(error)
        finally:
            self.release_pins()
            self.finished = True
            self._callers_turn.release()

    def _ends_in_a_reload(self) -> bool:
        reloads = False
        try:
            self.loader.run_main()
        except ReloadException:
            reloads = True
        self.send(b"Code done running.\n")
        return reloads
