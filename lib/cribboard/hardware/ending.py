"""The program's end. The LEDs and the screen would keep their picture, and look alive."""

if False:  # for the type checker
    from typing import Any

    from cribboard.hardware.oled import Oled

_ASLEEP = 0
_STOPPED = "cribboard has stopped. To play on, press Ctrl-D, or power the board off and on."
_RESTARTING = "cribboard is restarting, to protect the drive. After that, Ctrl-C will stop it.\n"


def go_dark(device: "Any", screen: "Oled | None") -> None:
    device.output.sleep()
    if screen:
        screen.set_power(_ASLEEP)
    if device.chip.written:
        device.terminal.say_at_once((_RESTARTING,))
    elif not device.chip.reloading:
        print(_STOPPED)
