"""The controller's own services: the clock, restarts, flash and the drive."""

import sys

import microcontroller
import supervisor
from adafruit_ticks import ticks_diff, ticks_ms
from watchdog import WatchDogMode

if False:  # for the type checker
    from typing import BinaryIO

    from nvm import ByteArray

WATCHDOG_S = 8  # the longest that an RP2 allows
_SAFE_TO_SAVE = ("RP2040", "RP2350")  # Other chips erase on every write.
_SPARE = "/lib/cribboard/saving/spare.bin"


class Chip:
    def __init__(self) -> None:
        supervisor.runtime.autoreload = False  # A computer's touch must not restart the game.
        self._ticks = ticks_ms()
        self._now = 0
        self._watchdog = microcontroller.watchdog if self._is_rp2() else None
        self.uid = bytes(microcontroller.cpu.uid)
        self.written: list[BinaryIO] = []  # files that must never be closed
        self.reloading = False
        # The reset reason outlives a soft reload, and reads as WATCHDOG once that is armed.
        fresh = supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        reason = microcontroller.cpu.reset_reason
        self.restarted_by_watchdog = fresh and reason == microcontroller.ResetReason.WATCHDOG

    def now(self) -> int:
        """Milliseconds since the start. Unlike the tick counter, this never wraps."""
        ticks = ticks_ms()
        self._now += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now

    def time_of(self, ticks: int) -> int:
        return self._now + int(ticks_diff(ticks, self._ticks))

    def rest(self, ms: int) -> None:
        # time.sleep would save little power beside the LEDs, and rp2040js, the usual emulator,
        # can miss its wake-up and with it a press.
        microcontroller.delay_us(ms * 1000)

    def set_watchdog(self, armed: bool) -> None:
        if self._watchdog:
            self._watchdog.timeout = WATCHDOG_S
            self._watchdog.mode = WatchDogMode.RESET if armed else None

    def feed_watchdog(self) -> None:
        if self._watchdog:
            self._watchdog.feed()

    def reload(self) -> None:
        """End this interpreter, and run code.py in a fresh one."""
        self.reloading = True
        supervisor.reload()

    def reloaded(self) -> bool:
        return supervisor.runtime.run_reason == supervisor.RunReason.SUPERVISOR_RELOAD

    def nvm(self) -> "ByteArray | None":
        return getattr(microcontroller, "nvm", None) if self._is_rp2() else None

    def open_spare(self) -> "BinaryIO":
        return open(_SPARE, "r+b")

    def _is_rp2(self) -> bool:
        platform: str = sys.platform
        return platform in _SAFE_TO_SAVE
