"""What the board does once the firmware has failed too often to keep restarting."""

from cribboard.lights.inks import FRONT, PURE_RED, TRACK, WHITE, blink
from cribboard.lights.output import PEAKS
from cribboard.saving.dropping import drop_the_game
from cribboard.screen.page import Page
from cribboard.service.console import Console

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.hardware.device import Device
    from cribboard.saving.journal import Journal

WIPE_HOLD_MS = 5000
_REST_MS = 4
_ADVICE = (
    "The firmware keeps failing. See the console. Press a button to try again, "
    "or hold one for 5 s to drop the saved game."
)


def wait_for_a_press(device: "Device", journal: "Journal") -> "Iterator[int]":
    """Blink the first holes red and white until a button is pressed."""
    device.terminal.say(_ADVICE)
    page = Page()
    page.heading("Stopped")
    page.paragraph(1, 7, _ADVICE)
    try:
        screen = device.screen()
        if screen:
            list(screen.watch())
            screen.set_page(page.cells)
            while screen.draw_row():
                pass
    except Exception as error:  # The screen may be the very thing that fails.
        device.terminal.say_traceback(error)

    device.controls.forget()
    inks = (PURE_RED + FRONT, WHITE + FRONT)
    pressed: dict[str, int] = {}
    console = Console(None, journal, device.terminal.write)
    while not console.restored:
        device.chip.feed_watchdog()
        console.feed(device.terminal.typed())
        device.terminal.send_some()
        now = device.chip.now()
        frame = {TRACK * (hole & 1) + hole: inks[(hole & 1) == blink(now)] for hole in range(1, 11)}
        device.output.show(frame, PEAKS[1])
        for control, change, at in device.controls.read(now):
            if change:
                pressed[control] = at
            elif control in pressed:
                # The hold acts on release, so that a stuck button cannot cost a game.
                if at - pressed[control] >= WIPE_HOLD_MS:
                    drop_the_game(journal)
                journal.forgive_faults()
                return
        yield _REST_MS
