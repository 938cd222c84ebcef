"""The shapes that a board file's values may have, and who has each pin."""

if False:  # for the type checker
    from collections.abc import Callable, Sequence
    from typing import Any

    GpioOf = Callable[[str], int | None]  # a pin's GPIO number, or None if there is no such pin

MOST_MISTAKES = 5  # A file full of mistakes must not use up a chip's heap.


def lower_keys(data: "Any") -> "dict[str, Any]":
    return {key.lower(): item for key, item in data.items()} if isinstance(data, dict) else {}


def suits_encoder(a: int, b: int) -> bool:
    return abs(a - b) == 1


def suits_i2c(sda: int, scl: int) -> bool:
    return sda % 2 == 0 and scl % 2 == 1 and sda // 2 % 2 == scl // 2 % 2


class Checker:
    """Notes each mistake and carries on, so that one reading finds them all.

    A `path` says where a value is in the file, as "tracks[0].pin" does.
    """

    def __init__(self, gpio_of: "GpioOf", most_mistakes: int = MOST_MISTAKES) -> None:
        self.gpio_of = gpio_of
        self.mistakes: list[str] = []
        self.malformed: list[str] = []  # Nothing more is said of what lies under these paths.
        # One pin can have several names, so the owners are by GPIO number: a path and a name.
        self.owners: dict[int, tuple[str, str]] = {}
        self._most_mistakes = most_mistakes

    def note(self, path: str, complaint: str) -> None:
        for above in self.malformed:
            if (path + ".").startswith(above + "."):
                return
        if len(self.mistakes) < self._most_mistakes:
            self.mistakes.append(f"{path} {complaint}")

    def refuse(self, path: str, complaint: str) -> None:
        """Note a value that cannot be used at all."""
        self.note(path, complaint)
        if len(self.malformed) < self._most_mistakes:
            self.malformed.append(path)

    def table(self, data: "Any", path: str, keys: "Sequence[str]") -> "dict[str, Any]":
        if not isinstance(data, dict):
            self.refuse(path, "must be {...} with " + ", ".join(keys))
        found = lower_keys(data)
        for key in sorted(found):
            if key not in keys:
                self.note(path, f"has an unknown key {key}. Use " + ", ".join(keys))
        return found

    def listed(self, data: "Any", path: str, least: int, most: int, what: str) -> "list[Any]":
        if isinstance(data, list) and least <= len(data) <= most:
            return data
        number = str(least) if least == most else f"{least} to {most}"
        self.refuse(path, f"must be a list of {number} {what}")
        return []

    def claim(self, given: "Any", path: str) -> str:
        pin = given.strip().upper() if isinstance(given, str) else ""
        gpio = self.gpio_of(pin)
        if gpio is None:
            self.note(path, f"must name a pin of this controller, not {given or 'nothing'}")
        elif gpio in self.owners:
            self.note(path, "must have a pin of its own: " + " has ".join(self.owners[gpio]))
        else:
            self.owners[gpio] = (path, pin)
        return pin
