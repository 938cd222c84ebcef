"""A board file, checked. docs/boards.md has the format."""

from array import array

from cribboard.config.options import DEFAULTS, convert
from cribboard.config.text import lower_keys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from typing import Any

CONTROLLER_MA = 60  # with the OLED
DARK_LED_MA = 1
_LEAST_LIGHT_MA = 20
_LAST_PIXEL = 999
BUTTONS = ("ok", "undo", "side1", "side2", "side3", "up", "down")
KEYPAD_KEYS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "go", "undo", "ok")
_SECTIONS = ("tracks", "power_pin", "knob", "buttons", "keypad", "screen")


class Mistake(ValueError):
    """The message names a key and what it allows."""


def _table(data: "Any", path: str, keys: "Sequence[str]") -> "dict[str, Any]":
    if not isinstance(data, dict):
        raise Mistake(f"{path} must be {{...}} with " + ", ".join(keys))
    table: dict[str, Any] = lower_keys(data)
    for key in table:
        if key not in keys:
            raise Mistake(f"{path} has an unknown key {key}. Use " + ", ".join(keys))
    return table


def _list(data: "Any", path: str, least: int, most: int, what: str) -> "list[Any]":
    if not isinstance(data, list) or not least <= len(data) <= most:
        number = str(least) if least == most else f"{least} to {most}"
        raise Mistake(f"{path} must be a list of {number} {what}")
    return data


class Build:
    """`problems` lists what is wrong. A faulty section is taken from `spare()`, if given."""

    def __init__(
        self,
        file: str,
        data: "Any",
        is_pin: "Callable[[str], bool]",
        spare: "Callable[[], Any] | None" = None,
    ) -> None:
        self.file = file
        self.problems: list[str] = []
        self.options = dict(DEFAULTS)
        self.chains: dict[str, int] = {}  # data pin: pixels on it
        self.tracks: list[tuple[str, array[int]]] = []  # data pin, and the pixel of each hole
        self.power_pin = ""
        self.screen: list[str] = []  # SDA, SCL
        self.knob: list[str] = []
        self.buttons: dict[str, str] = {}
        self.keypad: tuple[list[str], list[str]] | None = None  # rows, columns
        self.pins: dict[str, str] = {}  # pin: the key that takes it
        self._is_pin = is_pin

        try:
            _table(data, "the file", ("about", "controller") + _SECTIONS + tuple(sorted(DEFAULTS)))
        except Mistake as mistake:
            self.problems.append(f"{file}: {mistake}")
        data = lower_keys(data) if isinstance(data, dict) else {}
        for read in (self._read_strip, self._read_controls, self._read_screen):
            if not self._try(read, data) and spare:
                self._try(read, spare())
        self.set_options(file, data, lambda option: option)

    def holes(self) -> int:
        """On each track: 121, or 61 on a board that goes twice round."""
        return len(self.tracks[0][1])

    def dark_ma(self) -> int:
        return CONTROLLER_MA + DARK_LED_MA * sum(self.chains.values())

    def has(self, key: str) -> bool:
        return key in self.buttons or (self.keypad is not None and key in KEYPAD_KEYS)

    def set_options(
        self, file: str, given: "dict[str, Any]", spell: "Callable[[str], str]"
    ) -> None:
        for option in sorted(DEFAULTS):
            try:
                chosen = given.get(option, self.options[option])
                self.options[option] = convert(option, chosen, self.dark_ma() + _LEAST_LIGHT_MA)
            except ValueError as allowed:
                self.problems.append(f"{file}: {spell(option)} must be {allowed}")

    def _try(self, read: "Callable[[Any], None]", data: "Any") -> bool:
        pins = dict(self.pins)
        try:
            read(data)
        except Mistake as mistake:
            self.problems.append(f"{self.file}: {mistake}")
            self.pins = pins
            return False
        return True

    def _pin(self, given: "Any", path: str) -> str:
        pin = given.strip().upper() if isinstance(given, str) else ""
        if not pin or not self._is_pin(pin):
            raise Mistake(f"{path} must name a pin of this controller, not {given or 'nothing'}")
        if pin in self.pins:
            raise Mistake(f"{path} must have a pin of its own: {self.pins[pin]} has {pin}")
        self.pins[pin] = path
        return pin

    def _read_strip(self, data: "Any") -> None:
        tracks: list[tuple[str, array[int]]] = []
        used: dict[str, bytearray] = {}
        for number, track in enumerate(_list(data.get("tracks"), "tracks", 2, 3, "tracks")):
            path = f"tracks[{number}]"
            track = _table(track, path, ("pin", "runs"))
            pin = str(track.get("pin")).strip().upper()
            if pin not in used:
                used[self._pin(track.get("pin"), path + ".pin")] = bytearray(_LAST_PIXEL + 1)
            pixels = array("H")
            for index, run in enumerate(_list(track.get("runs"), path + ".runs", 1, 121, "runs")):
                pixels.extend(_run_pixels(run, f"{path}.runs[{index}]", used[pin]))
            if len(pixels) not in ((len(tracks[0][1]),) if tracks else (61, 121)):
                raise Mistake(f"{path} must have 121 holes (or all tracks 61), not {len(pixels)}")
            tracks.append((pin, pixels))
        if data.get("power_pin") is not None:
            self.power_pin = self._pin(data["power_pin"], "power_pin")
        self.tracks = tracks
        for pin, pixels in tracks:
            self.chains[pin] = max(self.chains.get(pin, 0), max(pixels) + 1)

    def _read_controls(self, data: "Any") -> None:
        knob, buttons, keypad = [], {}, None
        if data.get("knob") is not None:
            table = _table(data["knob"], "knob", ("a", "b", "at"))
            knob = [self._pin(table.get(key), "knob." + key) for key in "ab"]
        table = _table(data.get("buttons", {}), "buttons", BUTTONS)
        for name in BUTTONS:
            if name in table:
                button = _table(table[name], "buttons." + name, ("pin", "at"))
                buttons[name] = self._pin(button.get("pin"), f"buttons.{name}.pin")
        if data.get("keypad") is not None:
            table = _table(data["keypad"], "keypad", ("rows", "columns", "at"))
            keypad = (self._lines(table, "rows"), self._lines(table, "columns"))
        if not keypad and "ok" not in buttons:
            raise Mistake("buttons must include ok, unless there is a keypad")
        if not (knob or keypad or ("up" in buttons and "down" in buttons)):
            raise Mistake("knob is needed, unless there are up and down buttons or a keypad")
        self.knob, self.buttons, self.keypad = knob, buttons, keypad

    def _lines(self, keypad: "dict[str, Any]", key: str) -> list[str]:
        pins = _list(keypad.get(key), "keypad." + key, 4, 4, "pins")
        return [self._pin(pins[at], f"keypad.{key}[{at}]") for at in range(4)]

    def _read_screen(self, data: "Any") -> None:
        if data.get("screen") is not None:
            table = _table(data["screen"], "screen", ("sda", "scl", "at"))
            self.screen = [self._pin(table.get(key), "screen." + key) for key in ("sda", "scl")]


def _run_pixels(run: "Any", path: str, used: bytearray) -> "array[int]":
    ends = _table(run, path, ("pixels", "from", "to")).get("pixels")
    first, last = _list(ends, path + ".pixels", 2, 2, "numbers: the first and the last")
    for end in (first, last):
        if type(end) is not int or not 0 <= end <= _LAST_PIXEL:
            raise Mistake(f"{path}.pixels must be whole numbers from 0 to {_LAST_PIXEL}")
    low, high = min(first, last), max(first, last) + 1
    if any(used[low:high]):
        raise Mistake(f"{path}.pixels must not overlap another run")
    used[low:high] = b"\x01" * (high - low)
    return array("H", range(low, high) if first == low else range(first, last - 1, -1))
