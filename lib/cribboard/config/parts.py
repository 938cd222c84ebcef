"""A board file, checked part by part. docs/boards.md has the format."""

from cribboard.build import KNOBS, Build
from cribboard.config import options
from cribboard.config.checks import Mistake, listed, lower_keys, suits_encoder, suits_i2c, table
from cribboard.config.tracks import FILE_KEYS, read_tracks

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.config.checks import Pins

    Data = dict[str, Any]

_BUTTONS = ("ok", "undo", "side1", "side2", "side3", "up", "down")
_PARTS = KNOBS + ("power_pin", "buttons", "keypad", "screen", "buzzer")
_KEYS = ("about", "controller") + FILE_KEYS + _PARTS


def read_build(
    file: str, data: "Any", pins: "Pins", built_in: "Callable[[], Data]" = dict
) -> Build:
    """The build's `problems` list what is wrong. A faulty part is taken from `built_in()`."""
    build = Build(file)

    def attempt(read: "Callable[[Data, Build, Pins], None]", source: "Data") -> bool:
        owners = dict(pins.owners)
        try:
            read(source, build, pins)
        except Mistake as mistake:
            if source is own and f"{file}: {mistake}" not in build.problems:
                build.problems.append(f"{file}: {mistake}")
            pins.owners = owners
            return False
        return True

    def read_or_replace(read: "Callable[[Data, Build, Pins], None]") -> bool:
        return attempt(read, own) or attempt(read, built_in())

    own = lower_keys(data)
    attempt(lambda *_: _check_keys(data), own)
    # The parts that matter most choose their pins first.
    read_or_replace(read_tracks)
    if not read_or_replace(_read_controls):  # The tracks have taken a control's pin.
        pins.owners = {}
        read_or_replace(_read_controls)
        read_or_replace(read_tracks)
    read_or_replace(_read_screen)
    read_or_replace(_read_power_pin)
    read_or_replace(_read_buzzer)
    build.options = dict(options.DEFAULTS)
    options.apply(build, own, lambda option: f"{file}: {option}")
    return build


def _check_keys(data: "Any") -> None:
    table(data, "the file", _KEYS + tuple(sorted(options.DEFAULTS)))


def _read_controls(data: "Data", build: Build, pins: "Pins") -> None:
    knobs, buttons, keypad = [], {}, None
    for name in KNOBS:
        if data.get(name) is not None:
            knobs.append(_pin_pair(data, name, ("a", "b"), pins))
            if not suits_encoder(*map(pins.gpio_of, knobs[-1])):
                raise Mistake(f"{name} must have a and b on neighbouring GPIO numbers")
    given = table(data.get("buttons", {}), "buttons", _BUTTONS)
    for name in _BUTTONS:
        if name in given:
            button = table(given[name], "buttons." + name, ("pin", "at"))
            buttons[name] = pins.claim(button.get("pin"), f"buttons.{name}.pin")
    if data.get("keypad") is not None:
        given = table(data["keypad"], "keypad", ("rows", "columns", "at"))
        keypad = (_keypad_lines(given, "rows", pins), _keypad_lines(given, "columns", pins))
    if not keypad and "ok" not in buttons:
        raise Mistake("buttons must include ok, unless there is a keypad")
    if not (knobs or keypad or ("up" in buttons and "down" in buttons)):
        raise Mistake("knob is needed, unless there are up and down buttons or a keypad")
    a_knob_each = len(knobs) == 2 and "side1" in buttons and "side2" in buttons
    if data.get("knob2") is not None and not a_knob_each:
        raise Mistake("knob2 must come with a knob, and with the buttons side1 and side2")
    build.knobs, build.buttons, build.keypad = knobs, buttons, keypad


def _keypad_lines(keypad: "Data", key: str, pins: "Pins") -> list[str]:
    given = listed(keypad.get(key), "keypad." + key, 4, 4, "pins")
    return [pins.claim(given[at], f"keypad.{key}[{at}]") for at in range(4)]


def _pin_pair(data: "Data", part: str, keys: tuple[str, str], pins: "Pins") -> list[str]:
    given = table(data[part], part, keys + ("at",))
    return [pins.claim(given.get(key), f"{part}.{key}") for key in keys]


def _read_screen(data: "Data", build: Build, pins: "Pins") -> None:
    if data.get("screen") is not None:
        screen = _pin_pair(data, "screen", ("sda", "scl"), pins)
        if not suits_i2c(*map(pins.gpio_of, screen)):
            raise Mistake(
                "screen must be on one I2C bus: screen.sda must be an even GPIO, screen.scl odd"
            )
        build.screen = screen


def _read_power_pin(data: "Data", build: Build, pins: "Pins") -> None:
    if data.get("power_pin") is not None:
        build.power_pin = pins.claim(data["power_pin"], "power_pin")


def _read_buzzer(data: "Data", build: Build, pins: "Pins") -> None:
    if data.get("buzzer") is not None:
        build.buzzer = pins.claim(
            table(data["buzzer"], "buzzer", ("pin",)).get("pin"), "buzzer.pin"
        )
