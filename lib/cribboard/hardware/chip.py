"""The controller's own services: the clock, the watchdog, flash and the USB console."""

import gc
import sys
import traceback

import microcontroller
import supervisor
import usb_cdc
from adafruit_ticks import ticks_diff, ticks_ms
from watchdog import WatchDogMode

if False:  # for the type checker
    from collections.abc import Iterable, Iterator

    from nvm import ByteArray

WATCHDOG_S = 8  # the longest that an RP2 allows
_AMPLE_HEAP = 200_000
_HEAP_STEP = 8000
_MOST_WAITING = 12
_TRACEBACK_MS = 200
_SAFE_TO_SAVE = ("RP2040", "RP2350")  # other chips erase on every write


class Chip:
    def __init__(self) -> None:
        supervisor.runtime.autoreload = False  # a computer touching the drive must not restart us
        self._ticks = ticks_ms()
        self._now = 0
        self._unsent = b""
        self._waiting: list[Iterator[str]] = []
        self._watchdog = microcontroller.watchdog if self._is_rp2() else None

    def now(self) -> int:
        """Milliseconds since the start. Unlike the tick counter, this never wraps."""
        ticks = ticks_ms()
        self._now += ticks_diff(ticks, self._ticks)
        self._ticks = ticks
        return self._now

    def time_of(self, ticks: int) -> int:
        return self._now + int(ticks_diff(ticks, self._ticks))

    def rest(self, ms: int) -> None:
        # Not time.sleep: beside the LEDs it would save next to nothing, and rp2040js, the usual
        # emulator, can miss the wake-up and with it a press.
        microcontroller.delay_us(ms * 1000)

    def claim_the_heap(self) -> None:
        """Left alone, it grows only when full of live data, and garbage collections crowd together.

        The largest list that fits makes it grow now. Shrunk, that list keeps the new area open.
        """
        free = min(gc.mem_free(), _AMPLE_HEAP)  # type: ignore[attr-defined]
        for size in range(free, 0, -_HEAP_STEP):
            try:
                self._foothold = [None] * (size // 4)
            except MemoryError:
                continue
            self._foothold.clear()
            self._foothold += [None] * 8  # with only its first block in use, an area is given back
            return

    def set_watchdog(self, armed: bool) -> None:
        if self._watchdog:
            self._watchdog.timeout = WATCHDOG_S
            self._watchdog.mode = WatchDogMode.RESET if armed else None

    def feed_watchdog(self) -> None:
        if self._watchdog:
            self._watchdog.feed()

    def restarted_by_watchdog(self) -> bool:
        # The reset reason outlives a soft reload.
        fresh = supervisor.runtime.run_reason == supervisor.RunReason.STARTUP
        return fresh and microcontroller.cpu.reset_reason == microcontroller.ResetReason.WATCHDOG

    def nvm(self) -> "ByteArray | None":
        return getattr(microcontroller, "nvm", None) if self._is_rp2() else None

    def typed(self) -> bytes:
        # Bytes, not sys.stdin, which would wait for the rest of a broken UTF-8 character.
        port = usb_cdc.console
        return port.read(port.in_waiting) or b"" if port and port.in_waiting else b""

    def write(self, pieces: "Iterable[str]") -> None:
        """Never waits, as `print` does: what a terminal is too slow for is queued, then dropped."""
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(iter(pieces))
        self.send_some()

    def say(self, line: str) -> None:
        self.write((line + "\n",))

    def say_traceback(self, error: BaseException) -> None:
        """Sent before anything else happens, unless the terminal is too slow for it."""
        self.write(traceback.format_exception(error))
        gives_up_at = self.now() + _TRACEBACK_MS
        while (self._unsent or self._waiting) and self.now() < gives_up_at:
            self.send_some()
            self.rest(1)

    def send_some(self) -> bool:
        """True if any went."""
        if not (self._unsent or self._waiting):
            return False
        port = usb_cdc.console
        if not (port and port.connected):
            self._unsent, self._waiting = b"", []
            return False
        while self._waiting and not self._unsent:
            try:
                self._unsent = next(self._waiting[0]).replace("\n", "\r\n").encode()
            except StopIteration:
                self._waiting.pop(0)
        port.write_timeout = 0
        sent = port.write(self._unsent) or 0
        self._unsent = self._unsent[sent:]
        return sent > 0

    def _is_rp2(self) -> bool:
        platform: str = sys.platform
        return platform in _SAFE_TO_SAVE
