"""A board file, checked part by part. docs/boards.md has the format."""

from cribboard.build import KNOBS, Build
from cribboard.config import options
from cribboard.config.checks import suits_encoder, suits_i2c
from cribboard.config.tracks import FILE_KEYS, read_tracks

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.config.checks import Checker

    Data = dict[str, Any]

BUTTONS = ("ok", "undo", "side1", "side2", "side3", "up", "down")
_PARTS = KNOBS + ("power_pin", "buttons", "keypad", "screen", "buzzer")
_KEYS = ("about", "controller") + FILE_KEYS + _PARTS


def read_build(file: str, data: "Any", check: "Checker") -> Build:
    """The build can be used only if `check` has noted no mistake."""
    build = Build(file)
    given = check.table(data, "the file", _KEYS + tuple(sorted(options.DEFAULTS)))
    if isinstance(data, dict):
        for read in (read_tracks, read_controls) + EXTRAS:
            read(given, build, check)
    build.options = dict(options.DEFAULTS)
    options.apply(build, given, check.note)
    return build


def read_controls(data: "Data", build: Build, check: "Checker") -> None:
    build.knobs, build.buttons, build.keypad = [], {}, None
    for name in KNOBS:
        if data.get(name) is not None:
            rule = "must have a and b on neighbouring GPIO numbers"
            build.knobs.append(_pin_pair(data, name, ("a", "b"), check, suits_encoder, rule))
    buttons = check.table(data.get("buttons", {}), "buttons", BUTTONS)
    for name in BUTTONS:
        if name in buttons:
            button = check.table(buttons[name], "buttons." + name, ("pin", "at"))
            build.buttons[name] = check.claim(button.get("pin"), f"buttons.{name}.pin")
    if data.get("keypad") is not None:
        keypad = check.table(data["keypad"], "keypad", ("rows", "columns", "at"))
        build.keypad = _keypad_lines(keypad, "rows", check), _keypad_lines(keypad, "columns", check)
    if not build.has("ok"):
        check.note("buttons", "must include ok, unless there is a keypad")
    if not (build.knobs or build.keypad or ("up" in buttons and "down" in buttons)):
        check.note("knob", "is needed, unless there are up and down buttons or a keypad")
    a_knob_each = len(build.knobs) == 2 and "side1" in buttons and "side2" in buttons
    if data.get("knob2") is not None and not a_knob_each:
        check.note("knob2", "must come with a knob, and with the buttons side1 and side2")


def _keypad_lines(keypad: "Data", key: str, check: "Checker") -> list[str]:
    given = check.listed(keypad.get(key), "keypad." + key, 4, 4, "pins")
    return [check.claim(pin, f"keypad.{key}[{at}]") for at, pin in enumerate(given)]


def _pin_pair(
    data: "Data",
    part: str,
    keys: tuple[str, str],
    check: "Checker",
    suits: "Callable[[int, int], bool]",
    rule: str,
) -> list[str]:
    given = check.table(data[part], part, keys + ("at",))
    pins = [check.claim(given.get(key), f"{part}.{key}") for key in keys]
    first, second = map(check.gpio_of, pins)
    if first is not None and second is not None and not suits(first, second):
        check.note(part, rule)
    return pins


def _read_screen(data: "Data", build: Build, check: "Checker") -> None:
    if data.get("screen") is not None:
        rule = "must be on one I2C bus: screen.sda must be an even GPIO, screen.scl odd"
        build.screen = _pin_pair(data, "screen", ("sda", "scl"), check, suits_i2c, rule)


def _read_power_pin(data: "Data", build: Build, check: "Checker") -> None:
    if data.get("power_pin") is not None:
        build.power_pin = check.claim(data["power_pin"], "power_pin")


def _read_buzzer(data: "Data", build: Build, check: "Checker") -> None:
    if data.get("buzzer") is not None:
        buzzer = check.table(data["buzzer"], "buzzer", ("pin",))
        build.buzzer = check.claim(buzzer.get("pin"), "buzzer.pin")


EXTRAS = (_read_screen, _read_power_pin, _read_buzzer)  # A board can play without these.
