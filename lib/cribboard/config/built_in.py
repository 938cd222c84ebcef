"""What a board falls back on when its files disagree or have mistakes."""

from cribboard.build import Build
from cribboard.config.checks import Checker, lower_keys
from cribboard.config.parts import EXTRAS, read_controls
from cribboard.config.tracks import read_tracks

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.config.checks import GpioOf

    Reader = Callable[[dict[str, Any], Build, Checker], None]

SHIPPED = "pico buttons duo feather keypad knob oval panel strip three-track traditional"
_PINS = {  # data, power, SDA, SCL, knob A and B, OK, Undo, side 1, side 2
    "pico": ("GP2", None, "GP4", "GP5", "GP10", "GP11", "GP12", "GP15", "GP13", "GP14"),
    "feather": ("EXTERNAL_NEOPIXELS", "EXTERNAL_POWER", "SDA", "SCL", "D5", "D6")
    + ("D9", "D12", "D10", "D11"),
}


def board_data(name: str) -> "dict[str, Any]":
    """Return the wiring of the shipped `pico` or `feather`."""
    data, power, sda, scl, a, b, *buttons = _PINS[name]
    return {
        "tracks": [{"pin": data, "runs": [{"pixels": ends}]} for ends in ([0, 120], [241, 121])],
        "power_pin": power,
        "screen": {"sda": sda, "scl": scl},
        "knob": {"a": a, "b": b},
        "buttons": {
            button: {"pin": pin} for button, pin in zip(("ok", "undo", "side1", "side2"), buttons)
        },
    }


def with_sound_parts(file: str, data: "Any", gpio_of: "GpioOf", default: str) -> Build:
    """Return a build that has the `default` wiring in place of each faulty part."""
    build, taken = Build(file), Checker(gpio_of)

    def read_or_replace(read: "Reader") -> bool:
        for source in (lower_keys(data), board_data(default)):
            trial = Checker(gpio_of)
            trial.owners = dict(taken.owners)
            read(source, Build(file), trial)
            if not trial.mistakes:
                read(source, build, taken)
                return True
        return False

    # The parts that matter most choose their pins first.
    read_or_replace(read_tracks)
    if not read_or_replace(read_controls):  # The tracks have taken a control's pin.
        taken.owners, build.tracks, build.chains = {}, [], {}
        read_or_replace(read_controls)
        read_or_replace(read_tracks)
    for read in EXTRAS:
        read_or_replace(read)
    return build
