"""Work that can wait for a quiet moment, in pieces too short to hold up a detent."""

import gc
import sys

from cribboard import modules
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.app import App
    from cribboard.hardware.device import Device
    from cribboard.modules import Lists
    from cribboard.service.console import Console

_QUIET_MS = 300
_ROUND_MS = 500
_CONSOLE_KEPT_MS = 60_000


class Chores:
    """Starts the screen, loads what play will need next, and drops the rest."""

    def __init__(self, device: "Device", app: "App") -> None:
        self._device = device
        self._app = app
        self._tidied: object = None
        self._console: Console | None = None
        self._typed_at = self._due_at = 0
        self._menu: Iterator[bool] | None = None
        self._pieces = self._rounds()
        app.table.listeners.append(self._on_change)

    def console(self, now: int) -> "Console":
        self._typed_at = now
        if not self._console:
            from cribboard.service.console import Console

            self._console = Console(self._app, self._device.chip.write, self._drop_unused)
        return self._console

    def do_some(self, now: int, quiet_ms: int) -> bool:
        """True if there is more to do at once."""
        if quiet_ms < _QUIET_MS:
            return False
        if self._app.menu_is_coming():
            self._menu = self._menu or self._load_menu()
            return next(self._menu)
        self._menu = None
        if now < self._due_at:
            return False
        more = next(self._pieces)
        self._due_at = now if more else now + _ROUND_MS
        return more

    def _on_change(self, _: object) -> None:
        self._due_at = 0

    def _load_menu(self) -> "Iterator[bool]":
        """During the hold, so that it opens at once. Compiling it would outlast the hold."""
        if not modules.FROM_SOURCE:
            self._app.conversation.make_room()
            yield True
            yield from _load((modules.MENUS, "ui.flows.menu"))
        while True:
            yield False

    def _rounds(self) -> "Iterator[bool]":
        device, app, screen = self._device, self._app, None
        if device.build.screen:
            yield from _load(self._pages())
            screen = device.screen()
        while True:
            if screen:
                yield from screen.watch()
                app.attach_screen(screen)
            if app.table.now - self._typed_at >= _CONSOLE_KEPT_MS:
                self._console = None
            self._drop_unused(modules.COMMANDS if self._console else ())
            yield True
            gc.collect()  # in the middle of the next move it would take twice as long
            yield True
            for _ in () if app.conversation.menu else _load(self._wanted()):
                yield True
                if app.conversation.menu:
                    break
            device.controls.realign()
            yield False

    def _pages(self) -> "Lists":
        pages = modules.WAYS[modules.way_of(self._app.table.game)][1]
        return (modules.FIRST_SCREEN,) + pages if self._device.build.screen else ()

    def _wanted(self) -> "Lists":
        table = self._app.table
        legend = "" if table.has_screen else modules.NO_SCREEN
        keys = modules.KEYPAD if table.build.keypad else ""
        return modules.WAYS[modules.way_of(table.game)][0] + self._pages() + (legend, keys)

    def _drop_unused(self, also_kept: "Lists" = ()) -> None:
        game = self._app.table.game
        kept = self._wanted() + also_kept + (modules.in_use(game),)
        if game.winner != NOBODY:
            kept += modules.WIN, "" if game.setup.guests else modules.NOTEBOOK
        if self._app.at_rest() and (kept, len(sys.modules)) != self._tidied:
            modules.keep_only(kept)
            self._tidied = kept, len(sys.modules)


def _load(lists: "Lists") -> "Iterator[bool]":
    for names in lists:
        for name in names.split():
            if not modules.has(name):
                modules.load(name)
                yield True
