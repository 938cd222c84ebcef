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

    def __init__(self, device: "Device", app: "App", resident: str) -> None:
        self._device = device
        self._app = app
        self._resident = resident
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

            self._console = Console(self._app, self._device.chip.write, self._drop_unused)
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
            yield from _load(modules.FIRST_SCREEN + " " + self._way()[1])
            screen = device.screen()
        while True:
            if screen:
                yield from screen.watch()
                app.attach_screen(screen)
            if app.table.now - self._typed_at >= _CONSOLE_KEPT_MS:
                self._console = None
            if not app.conversation.menu:
                yield from _load(self._wanted())
            self._drop_unused(modules.COMMANDS if self._console else "")
            if self._garbage:
                yield True
                self._garbage = False
                gc.collect()  # now, rather than in the middle of the next move
            device.controls.realign()
            yield False

    def _way(self) -> tuple[str, str]:
        game = self._app.table.game
        return (
            modules.SOLO
            if game.setup.opponent
            else modules.REFEREE
            if game.referee
            else modules.PEGBOARD
        )

    def _wanted(self) -> str:
        app, build = self._app, self._device.build
        wanted = [self._way()[0]]
        wanted += [modules.FIRST_SCREEN] if build.screen else []
        wanted += [self._way()[1]] if build.screen and app.table.game.winner == NOBODY else []
        wanted += [] if app.table.has_screen else [modules.NO_SCREEN]
        return " ".join(wanted + ([modules.KEYPAD] if build.keypad else []))

    def _drop_unused(self, also_kept: str = "") -> None:
        app = self._app
        over = modules.GAME_OVER if app.table.game.winner != NOBODY else ""
        console = "service.console" if self._console else ""
        kept = " ".join((self._resident, self._wanted(), over, console, also_kept))
        if app.at_rest() and (hash(kept), modules.count()) != self._tidied:
            names = kept.split()
            modules.drop([name for name in modules.loaded() if name not in names])
            self._tidied, self._garbage = (hash(kept), modules.count()), True


def _load(names: str) -> "Iterator[bool]":
    for name in names.split():
        if not modules.has(name):
            modules.load(name)
            yield True
