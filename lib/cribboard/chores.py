"""Work that can wait for a quiet moment, in pieces too short to hold up a detent."""

import gc

from cribboard import memory

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.app import App
    from cribboard.hardware.device import Device

_QUIET_MS = 300
_ROUND_MS = 500


class Chores:
    def __init__(self, device: "Device", app: "App") -> None:
        self._device = device
        self._app = app
        self._due_at = 0
        self._menu: Iterator[bool] | None = None
        self._pieces = self._rounds()

    def do_some(self, now: int, quiet_ms: int) -> bool:
        """Return True if there is more to do at once."""
        if self._app.menu_is_coming():
            self._menu = self._menu or memory.load_menu_ahead()
            for more in self._menu:
                return more
            return False
        self._menu = None
        if quiet_ms < _QUIET_MS or now < self._due_at:
            return False
        more = next(self._pieces)
        self._due_at = now if more else now + _ROUND_MS
        return more

    def _rounds(self) -> "Iterator[bool]":
        yield from memory.load_late_core()
        screen, names = self._device.screen(), memory.grow_the_table_of_names()
        while True:
            if screen:
                yield from screen.watch()
                self._app.attach_screen(screen)
                yield True
            yield from names
            gc.collect()  # In the middle of the next move, a collection would take twice as long.
            self._device.controls.realign()
            yield False
