"""Runs the app for ever, and starts it again from the saved game when it goes wrong."""

from cribboard.lights.inks import FRONT, PURE_RED, TRACK, WHITE, blink
from cribboard.lights.output import PEAKS
from cribboard.saving.journal import Journal
from cribboard.saving.store import note_hang
from cribboard.screen.page import Page

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.hardware.device import Device

MOST_FAULTS = 3
FAULTS_FORGIVEN_MS = 60_000
WIPE_HOLD_MS = 5000
_STOPPED = "The firmware keeps failing. The console says why. Press a button to try again, or hold one for 5 s to drop the saved game."


def run(device: "Device") -> None:
    journal = Journal(device.chip.nvm())
    faults = 0
    if device.chip.restarted_by_watchdog():
        print("The firmware hung, and the watchdog restarted it.")
        faults = note_hang(journal)
    while True:
        if faults >= MOST_FAULTS:
            _stop(device, journal)
            faults = 0
        started = device.chip.now()
        try:
            _play(device, journal)
        except Exception as error:
            device.chip.print_traceback(error)
        faults = faults + 1 if device.chip.now() - started < FAULTS_FORGIVEN_MS else 1


def _play(device: "Device", journal: Journal) -> None:
    # Imported here, so that a mistake in any of it is caught like any other fault.
    from cribboard.app import App
    from cribboard.console import Console

    chip, controls, screen = device.chip, device.controls, device.screen
    chip.feed_watchdog()
    app = App(device.build, journal, device.output, screen, print, chip.now())
    console = Console(app, chip.write)
    if controls.held_at_start("ok"):
        app.start_self_test()
    screen.set_power(app.power)
    controls.forget()
    print("cribboard is ready. Commands: status, log, memory")
    input_at, erases = chip.now(), journal.erases
    while True:
        chip.feed_watchdog()
        now = chip.now()
        inputs = controls.read(now)
        busy = app.step(now, inputs)
        if journal.erases != erases:
            erases = journal.erases
            controls.after_erase()
        typed = chip.typed()
        if typed:
            console.feed(typed)
        if inputs:
            input_at = now
        elif not busy and now - input_at > 500:
            screen.watch(now)
            controls.realign()
        chip.rest(0 if busy else 1 if now - input_at < 2000 else 4)


def _stop(device: "Device", journal: Journal) -> None:
    """Blink red and white until a button is pressed."""
    print(_STOPPED)
    page = Page()
    page.heading("Stopped")
    page.paragraph(1, 7, _STOPPED)
    device.screen.set_page(page.cells)
    device.controls.forget()
    pressed: dict[str, int] = {}
    while True:
        device.chip.feed_watchdog()
        now = device.chip.now()
        inks = (PURE_RED + FRONT, WHITE + FRONT)
        frame = {TRACK * (hole & 1) + hole: inks[(hole & 1) == blink(now)] for hole in range(1, 11)}
        device.output.show(frame, PEAKS[1])
        device.screen.draw_row()
        for control, change, at in device.controls.read(now):
            if change:
                pressed[control] = at
            elif control in pressed:
                # On release, so that a stuck button cannot cost a game.
                if at - pressed[control] >= WIPE_HOLD_MS:
                    journal.rewrite((), reclaim=True)
                return
        device.chip.rest(20)
