"""Runs the app for ever, and starts it again from the saved game when it goes wrong."""

import gc

from cribboard import modules
from cribboard.saving.journal import Journal

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.hardware.device import Device

MOST_FAULTS = 3
FAULTS_FORGIVEN_MS = 60_000
_ALERT_MS = 2000  # after an input, the next is looked for more often


def run(device: "Device") -> None:
    device.chip.set_watchdog(True)
    try:
        for ms in _keep_playing(device):
            device.chip.rest(ms)
    finally:
        device.chip.set_watchdog(False)  # or a fault in the stop itself would restart for ever


# These two yield each pass's rest. A generator's frame is on the heap, which spares the stack.
def _keep_playing(device: "Device") -> "Iterator[int]":
    chip, essential = device.chip, modules.loaded()
    journal = Journal(chip.nvm())
    faults, at_power_on = 0, True
    if chip.restarted_by_watchdog():
        chip.say("The firmware hung, and the watchdog restarted it.")
        # A hang that cannot be counted could recur for ever.
        faults = modules.load("saving.waking").note_hang(journal) or MOST_FAULTS
    while True:
        if faults >= MOST_FAULTS:
            modules.load("service.stopped").wait_for_a_press(device, journal)
            faults = 0
        started = chip.now()
        try:
            yield from _play(device, journal, at_power_on)
        except Exception as error:
            # First make room: the fault may have been for want of memory.
            modules.drop_all_but(essential)
            gc.collect()
            chip.say_traceback(error)
        at_power_on = False
        faults = faults + 1 if chip.now() - started < FAULTS_FORGIVEN_MS else 1


def _play(device: "Device", journal: Journal, at_power_on: bool) -> "Iterator[int]":
    from cribboard.app import App  # in here, a mistake in any of it is caught like any other

    chip, controls = device.chip, device.controls
    modules.settle()
    chip.feed_watchdog()
    app = App(device.build, journal, device.output, chip.say, chip.now())
    if "ok" in controls.forget() and at_power_on:
        app.start_self_test()
    chip.say("cribboard is ready. Commands: status, log, notebook, memory")
    chores = None
    input_at, erases = -_ALERT_MS, journal.erases
    while True:
        chip.feed_watchdog()
        typed = chip.typed()  # first, so that an answer covers every press made before it
        now = chip.now()
        inputs = controls.read(now)
        busy = app.step(now, inputs)
        sending = chip.send_some()
        if journal.erases != erases:
            erases = journal.erases
            controls.after_erase()
        if inputs:
            input_at = now
            if app.tap_is_coming():
                gc.collect()  # while the finger is down, and not in the middle of its move
        idle = not inputs and (not busy or bool(app.self_test))
        if not chores and (typed or idle):  # behind the first pegs
            chores, idle = modules.load("chores").Chores(device, app), False
        if chores and typed:
            chores.console(now).feed(typed)
        if chores and idle:
            busy = chores.do_some(now, now - input_at)
        busy = busy or sending or app.tap_is_coming()
        yield 0 if busy else 1 if now - input_at < _ALERT_MS else 4
