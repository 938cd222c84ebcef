"""What the board does once the firmware has failed too often to keep restarting."""

from cribboard.lights.inks import FRONT, PURE_RED, TRACK, WHITE, blink
from cribboard.lights.output import PEAKS
from cribboard.saving.waking import drop_the_game
from cribboard.screen.page import Page

if False:  # for the type checker
    from cribboard.hardware.device import Device
    from cribboard.saving.journal import Journal

WIPE_HOLD_MS = 5000
_ADVICE = (
    "The firmware keeps failing. See the console. Press a button to try again, "
    "or hold one for 5 s to drop the saved game."
)


def wait_for_a_press(device: "Device", journal: "Journal") -> None:
    """Blink red and white until then."""
    device.chip.say(_ADVICE)
    page = Page()
    page.heading("Stopped")
    page.paragraph(1, 7, _ADVICE)
    try:
        screen = device.screen()
        for _ in screen.watch():
            pass
        screen.set_page(page.cells)
        while screen.draw_row():
            pass
    except Exception as error:  # the screen may be the very thing that fails
        device.chip.say_traceback(error)

    device.controls.forget()
    inks = (PURE_RED + FRONT, WHITE + FRONT)
    pressed: dict[str, int] = {}
    while True:
        device.chip.feed_watchdog()
        device.chip.send_some()
        now = device.chip.now()
        frame = {TRACK * (hole & 1) + hole: inks[(hole & 1) == blink(now)] for hole in range(1, 11)}
        device.output.show(frame, PEAKS[1])
        for control, change, at in device.controls.read(now):
            if change:
                pressed[control] = at
            elif control in pressed:
                # On release, so that a stuck button cannot cost a game.
                if at - pressed[control] >= WIPE_HOLD_MS:
                    drop_the_game(journal)
                return
        device.chip.rest(20)
