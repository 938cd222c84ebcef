"""The shapes that a board file's values may have, and who has each pin."""

if False:  # for the type checker
    from collections.abc import Callable, Sequence
    from typing import Any

    GpioOf = Callable[[str], int | None]  # a pin's GPIO number, or None if there is no such pin


class Mistake(ValueError):
    """The message names a key and what it allows."""


def lower_keys(data: "Any") -> "dict[str, Any]":
    return {key.lower(): item for key, item in data.items()} if isinstance(data, dict) else {}


def table(data: "Any", path: str, keys: "Sequence[str]") -> "dict[str, Any]":
    if not isinstance(data, dict):
        raise Mistake(f"{path} must be {{...}} with " + ", ".join(keys))
    found = lower_keys(data)
    for key in found:
        if key not in keys:
            raise Mistake(f"{path} has an unknown key {key}. Use " + ", ".join(keys))
    return found


def listed(data: "Any", path: str, least: int, most: int, what: str) -> "list[Any]":
    if not isinstance(data, list) or not least <= len(data) <= most:
        number = str(least) if least == most else f"{least} to {most}"
        raise Mistake(f"{path} must be a list of {number} {what}")
    return data


def suits_encoder(a: "Any", b: "Any") -> bool:
    return bool(abs(a - b) == 1)


def suits_i2c(sda: "Any", scl: "Any") -> bool:
    return bool(sda % 2 == 0 and scl % 2 == 1 and sda // 2 % 2 == scl // 2 % 2)


class Pins:
    """Pins are told apart by GPIO number, since one pin can have several names."""

    def __init__(self, gpio_of: "GpioOf") -> None:
        self.gpio_of = gpio_of
        self.owners: dict[int, tuple[str, str]] = {}  # the key that took it, and by which name

    def claim(self, given: "Any", path: str) -> str:
        pin = given.strip().upper() if isinstance(given, str) else ""
        gpio = self.gpio_of(pin)
        if gpio is None:
            raise Mistake(f"{path} must name a pin of this controller, not {given or 'nothing'}")
        if gpio in self.owners:
            raise Mistake(f"{path} must have a pin of its own: " + " has ".join(self.owners[gpio]))
        self.owners[gpio] = (path, pin)
        return pin
