"""Runs the app for ever, and starts it again from the saved game when it goes wrong."""

import gc

from cribboard.saving.journal import Journal
from cribboard.saving.store import note_hang

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cribboard.app import App
    from cribboard.hardware.device import Device

MOST_FAULTS = 3
FAULTS_FORGIVEN_MS = 60_000
_QUIET_MS = 300
_ALERT_MS = 2000  # after an input, the next is looked for more often
# Loaded one a pass once the pegs are up, so that no later press waits for the compiler, and
# because after some play the heap is too broken up for it.
_FOR_THE_SCREEN = "screen.page screen.words screen.score_pages screen.card_pages screen.compose"
_FOR_LATER = (
    "rules.record ui.pegboard ui.referee ui.new_game ui.menu lights.celebrations lights.legend"
    " console selftest"
)


def run(device: "Device") -> None:
    device.chip.set_watchdog(True)
    try:
        _keep_playing(device)
    finally:
        device.chip.set_watchdog(False)  # or a fault in the stop itself would restart for ever


def _keep_playing(device: "Device") -> None:
    journal = Journal(device.chip.nvm())
    faults = 0
    if device.chip.restarted_by_watchdog():
        print("The firmware hung, and the watchdog restarted it.")
        faults = note_hang(journal)
    while True:
        if faults >= MOST_FAULTS:
            from cribboard.stopped import wait_for_a_press

            wait_for_a_press(device, journal)
            faults = 0
        started = device.chip.now()
        try:
            _play(device, journal)
        except Exception as error:
            device.chip.print_traceback(error)
        faults = faults + 1 if device.chip.now() - started < FAULTS_FORGIVEN_MS else 1


def _play(device: "Device", journal: Journal) -> None:
    from cribboard.app import App  # in here, a mistake in any of it is caught like any other

    chip, controls = device.chip, device.controls
    chip.feed_watchdog()
    app = App(device.build, journal, device.output, print, chip.now())
    if controls.held_at_start("ok"):
        app.start_self_test()
    controls.forget()
    print("cribboard is ready. Commands: status, log, memory")
    chores = _chores(device, app)
    console = None
    input_at, erases = chip.now() - _QUIET_MS, journal.erases
    while True:
        chip.feed_watchdog()
        typed = chip.typed()  # first, so that an answer covers every press made before it
        now = chip.now()
        inputs = controls.read(now)
        busy = app.step(now, inputs)
        if journal.erases != erases:
            erases = journal.erases
            controls.after_erase()
        if typed:
            from cribboard.console import Console

            console = console or Console(app, chip.write)
            console.feed(typed)
        if inputs:
            input_at = now
        elif (not busy or app.self_test) and now - input_at >= _QUIET_MS:
            next(chores)
        chip.rest(0 if busy else 1 if now - input_at < _ALERT_MS else 4)


def _chores(device: "Device", app: "App") -> "Iterator[None]":
    """Work that can wait for a quiet moment, a piece at a time."""
    screen = None
    if device.build.screen:
        yield from _load(_FOR_THE_SCREEN + " hardware.oled")
        screen = device.screen()
        app.attach_screen(screen)
        app.tell_new_problems()
    yield from _load(_FOR_LATER)
    changes = app.table.changes
    while True:
        if changes != app.table.changes:
            changes = app.table.changes
            gc.collect()  # now, rather than in the middle of the next move
        if screen:
            screen.watch(app.table.now)
        device.controls.realign()
        yield


def _load(modules: str) -> "Iterator[None]":
    for name in modules.split():
        yield
        __import__("cribboard." + name)
    yield
