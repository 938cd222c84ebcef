"""What a board is made of, as plain data, and the names of the inputs that it gives."""

if False:  # for the type checker
    from array import array
    from typing import Any

    Input = tuple[str, int, int]  # control, 1 or 0 for down or up (detents for a knob), time

CONTROLLER_MA = 60  # the controller and a small OLED together
DARK_LED_MA = 1
KEYPAD_KEYS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "go", "undo", "ok")
KNOBS = ("knob", "knob2")  # These name controls, and a board file's keys.
LOST = "lost"  # This comes in place of a control when the key queue overflowed.


class Build:
    def __init__(self, file: str) -> None:
        self.file = file
        self.problems: list[str] = []
        self.options: dict[str, Any] = {}
        self.chains: dict[str, int] = {}  # data pin: pixels on it
        self.tracks: list[tuple[str, array[int]]] = []  # data pin, and the pixel of each hole
        self.power_pin = self.buzzer = ""
        self.screen: list[str] = []  # SDA, SCL
        self.knobs: list[list[str]] = []  # A and B of each. Of two, each belongs to a side
        self.buttons: dict[str, str] = {}
        self.keypad: tuple[list[str], list[str]] | None = None  # rows, columns

    def holes(self) -> int:
        """Return the holes on each track: a lap, and then a finish hole if there is one."""
        return len(self.tracks[0][1])

    def lap(self) -> int:
        """Return 120, or 60 on a board that goes twice round."""
        return 120 if self.holes() >= 120 else 60

    def dark_ma(self) -> int:
        return CONTROLLER_MA + DARK_LED_MA * sum(self.chains.values())

    def has(self, key: str) -> bool:
        return key in self.buttons or (self.keypad is not None and key in KEYPAD_KEYS)
