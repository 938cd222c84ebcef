"""Runs the app for ever. After a fault, a fresh interpreter starts it again from the saved game."""

from cribboard import memory
from cribboard.saving.journal import Journal

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.hardware.device import Device

MOST_FAULTS = 3
FAULTS_FORGIVEN_MS = 60_000
_CONSOLE_KEPT_MS = 60_000
_REST_MS = 4


def run(device: "Device") -> None:
    device.chip.set_watchdog(True)
    try:
        for ms in _keep_playing(device):
            device.chip.rest(ms)
    finally:
        device.chip.set_watchdog(False)  # A fault in the stop itself must not restart for ever.


# These two yield each pass's rest. A generator's frame is on the heap, which spares the stack.
def _keep_playing(device: "Device") -> "Iterator[int]":
    def erase_safely(journal: Journal) -> None:
        memory.find("saving", "spare.erase_safely")(journal, device.chip)

    journal = Journal(device.chip.nvm(), erase_safely)
    memory.make_room_for_modules()
    memory.settle()
    if not journal.problem:
        memory.find("saving", "spare.finish_cut_erase")(journal, device.chip)
    hung = device.chip.restarted_by_watchdog
    if hung:
        device.terminal.say("The firmware hung, and the watchdog restarted it.")
    after_fault = hung or device.chip.reloaded()
    if after_fault:
        # A fault that cannot be counted could recur for ever.
        faults = memory.find("saving", "waking.count_fault")(journal) or MOST_FAULTS
        if faults >= MOST_FAULTS:
            yield from memory.find("service", "stopped.wait_for_a_press")(device, journal)
    try:
        while True:
            yield from _play(device, journal, after_fault)
            after_fault = False
    except Exception as error:
        try:
            # The fault may have been for want of memory, and a traceback needs a large gap.
            journal.image = None  # type: ignore[assignment]
            memory.drop()
            device.terminal.say_traceback(error)
            if device.chip.written:  # A reset will follow, and the next start cannot tell why.
                memory.find("saving", "waking.count_fault")(journal)
        finally:
            device.chip.reload()


def _play(device: "Device", journal: Journal, after_fault: bool) -> "Iterator[int]":
    """This returns only when a backup has been restored."""
    memory.drop()
    # A mistake in what is imported here is caught like any other fault.
    from cribboard.app import App
    from cribboard.chores import Chores

    memory.settle()
    chip, controls, terminal = device.chip, device.controls, device.terminal
    chip.feed_watchdog()
    app = App(device.build, journal, device.output, terminal.say, chip.now())
    if "ok" in controls.forget() and not after_fault:
        app.start_self_test()
    terminal.say("cribboard is ready. Commands: status, log, notebook, memory")
    tunes = device.buzzer and memory.find("sound", "tunes.Tunes")(app.conversation, device.buzzer)
    chores, console = Chores(device, app), None
    input_at, typed_at, erases = -FAULTS_FORGIVEN_MS, 0, journal.erases
    while True:
        chip.feed_watchdog()
        typed = terminal.typed()  # This comes first, so an answer covers every earlier press.
        now = chip.now()
        inputs = controls.read(now)
        busy = app.step(now, inputs)
        if tunes:
            tunes.step(chip.now())
        if journal.erases != erases:
            erases = journal.erases
            controls.after_erase()
        if inputs:
            input_at = now
        elif not busy or app.self_test:
            busy = chores.do_some(now, now - input_at)
        if typed:
            console = console or memory.find("service", "console.Console")(
                app, journal, terminal.write
            )
            console.feed(typed)
            if console.restored:
                if device.buzzer:
                    device.buzzer.sound(0, 0)
                return
            typed_at = now
        elif console and now - typed_at >= _CONSOLE_KEPT_MS:
            console = None
            memory.drop()
        if after_fault and now >= FAULTS_FORGIVEN_MS:
            after_fault = False
            journal.forgive_faults()
        yield 0 if terminal.send_some() or busy else _REST_MS
