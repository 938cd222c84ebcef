"""A board file on the desktop: the firmware's own checks, plus pins' rules and positions."""

import json
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cribboard.build import KEYPAD_KEYS, Build
from cribboard.config.checks import Pins
from cribboard.config.files import LARGEST_FILE, without_comment
from cribboard.config.parts import read_build
from cribboard_sim import textfile
from cribboard_sim.boards.controllers import Controller, controller_named
from cribboard_sim.errors import InputError
from cribboard_sim.sources import BOARDS

_STRING_OR_SPARE_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*")|,(?=\s*[\]}])')
_FARTHEST = 500


@dataclass(frozen=True, eq=False)
class BoardFile:
    name: str
    data: dict[str, Any]  # keys in lower case
    text: str  # as it goes on the drive
    build: Build
    controller: Controller

    def gpio(self, pin: str) -> int:
        return self.controller.pins[pin]

    def controls(self) -> list[str]:
        """Every name that can be pressed."""
        return list(
            dict.fromkeys([*self.build.buttons, *(KEYPAD_KEYS if self.build.keypad else ())])
        )


def shipped() -> list[str]:
    return sorted(
        (path.stem for path in BOARDS.glob("*.json")), key=lambda name: (name != "pico", name)
    )


def load(board: str | Path) -> BoardFile:
    """`board` is a shipped build's name, or a path."""
    path = Path(board)
    if isinstance(board, str) and board.lower() in shipped():
        path = BOARDS / f"{board.lower()}.json"
    elif not path.exists():
        raise InputError(f"no board {str(board)!r}: name a file, or one of {', '.join(shipped())}")
    name = re.sub(r"[^a-z0-9_-]+", "-", path.stem.lower())
    return parse(name, textfile.read(path, LARGEST_FILE), str(board))


def parse(name: str, text: str, where: str) -> BoardFile:
    # CircuitPython's parser passes over spare commas, so ours does too.
    text = _STRING_OR_SPARE_COMMA.sub(
        lambda found: found[1] or "", "\n".join(map(without_comment, text.split("\n")))
    )
    try:
        data = json.loads(text, object_pairs_hook=_lower_keys)
    except json.JSONDecodeError as error:
        raise InputError(f"{where}: line {error.lineno}: not valid JSON: {error.msg}") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{where}: {error}") from error

    chosen = (
        str(data.get("controller", "pico")).strip().lower() if isinstance(data, dict) else "pico"
    )
    controller = controller_named(chosen, where)
    pins = Pins(controller.pins.get)
    build = read_build(where, data, pins)
    if build.problems:
        raise InputError(build.problems[0])
    board = BoardFile(name, data, text, build, controller)
    for complaint in (*_pin_faults(pins, controller), *_position_faults(data)):
        raise InputError(f"{where}: {complaint}")
    return board


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, item in pairs:
        if table.setdefault(key.lower(), item) != item:
            raise ValueError(f"{key} is given twice, with different values")
    return table


def _pin_faults(pins: Pins, controller: Controller) -> list[str]:
    return [
        f"{key} must be a pin that is free for wiring, which {pin} is not"
        for gpio, (key, pin) in pins.owners.items()
        if gpio in controller.inside
    ]


def _position_faults(data: dict[str, Any]) -> list[str]:
    places = {
        f"tracks[{number}].runs[{index}].{end}": run.get(end)
        for number, track in enumerate(data["tracks"])
        for index, run in enumerate(track["runs"])
        for end in ("from", "to")
    }
    places |= {
        f"{key}.at": data[key].get("at") for key in ("screen", "knob", "keypad") if data.get(key)
    }
    for name, button in data.get("buttons", {}).items():
        if "at" in button or not (name == "ok" and data.get("knob")):
            places[f"buttons.{name}.at"] = button.get("at")
    return [
        f"{key} must be [x, y], each from -{_FARTHEST} to {_FARTHEST}"
        for key, place in places.items()
        if not (isinstance(place, list) and len(place) == 2 and all(map(_is_distance, place)))
    ]


def _is_distance(number: object) -> bool:
    return (
        isinstance(number, int | float)
        and not isinstance(number, bool)
        and abs(number) <= _FARTHEST
    )
