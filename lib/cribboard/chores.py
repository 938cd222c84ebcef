"""Work that can wait for a quiet moment, in pieces too short to hold up a detent."""

import gc

from cribboard import modules
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.app import App
    from cribboard.hardware.device import Device
    from cribboard.service.console import Console

_QUIET_MS = 300
_ROUND_MS = 500
_CONSOLE_KEPT_MS = 60_000


class Chores:
    """Starts the screen, loads what play will need next, and drops the rest but `resident`."""

    def __init__(self, device: "Device", app: "App", resident: list[str]) -> None:
        self._device = device
        self._app = app
        self._resident = tuple(resident)
        self._tidied: object = None
        self._console: Console | None = None
        self._typed_at = self._due_at = 0
        self._garbage = False
        self._pieces = self._rounds()
        app.table.listeners.append(self._on_change)

    def console(self, now: int) -> "Console":
        self._typed_at = now
        if not self._console:
            from cribboard.service.console import Console

            self._console = Console(self._app, self._device.chip.write)
        return self._console

    def do_some(self, now: int, quiet_ms: int) -> bool:
        """True if there is more to do at once."""
        if quiet_ms < _QUIET_MS or now < self._due_at:
            return False
        more = next(self._pieces)
        self._due_at = now if more else now + _ROUND_MS
        return more

    def _on_change(self, _: object) -> None:
        self._garbage, self._due_at = True, 0

    def _rounds(self) -> "Iterator[bool]":
        device, app, screen = self._device, self._app, None
        if device.build.screen:
            yield from _load(modules.SCREEN)
            screen = device.screen()
        while True:
            if screen:
                yield from screen.watch()
                app.attach_screen(screen)
            if app.table.now - self._typed_at >= _CONSOLE_KEPT_MS:
                self._console = None
            yield from _load(self._wanted())
            if not (app.conversation.menu or app.self_test):
                self._drop_unused()
            if self._garbage:
                self._garbage = False
                gc.collect()  # now, rather than in the middle of the next move
            device.controls.realign()
            yield False

    def _wanted(self) -> tuple[str, ...]:
        game = self._app.table.game
        wanted: tuple[str, ...] = modules.REFEREE if game.referee else modules.PEGBOARD
        if self._device.build.screen:
            wanted += modules.SCREEN + modules.CARD_SCREENS
        if not self._app.has_screen():
            wanted += modules.NO_SCREEN
        return wanted

    def _drop_unused(self) -> None:
        kept = self._wanted() + (modules.CONSOLE if self._console else ())
        if self._app.table.game.winner != NOBODY:
            kept += modules.GAME_OVER
        if (kept, modules.count()) != self._tidied:
            modules.drop([name for name in modules.loaded() if name not in kept + self._resident])
            self._tidied, self._garbage = (kept, modules.count()), True


def _load(names: tuple[str, ...]) -> "Iterator[bool]":
    for name in names:
        if not modules.has(name):
            modules.load(name)
            yield True
