"""Where a board file's controls lie, in millimetres. Those with no `at` are laid out for it."""

from dataclasses import dataclass
from typing import Any

from cribboard.build import KNOBS
from cribboard.config.parts import BUTTONS
from cribboard_sim.boards.plane import Point

# The room that each kind of part is given. The screen's is more than life size, so that it can be
# read in the simulator, and is enough for the largest real one.
ROOM = {
    "knob": (28.0, 28.0),
    "button": (17.0, 17.0),
    "screen": (72.0, 36.0),
    "keypad": (70.0, 77.0),
}
_GAP = 14.0  # between two parts, for their labels
_ROW_ORDER = ("screen", "knob", "keypad", "down", "up", "ok", "undo", "side3")


@dataclass(frozen=True)
class Part:
    """A knob's `name` is "knob" or "knob2", and `switch` the control that pushing it works."""

    kind: str
    name: str
    at: Point
    size: Point
    switch: str = ""


def parts(data: dict[str, Any], origin: Point, beside_tracks: Point) -> list[Part]:
    """An `at` counts from `origin`. Parts with none go to the right of the tracks and the rest."""
    given = {name: data[name] for name in ("screen", "keypad", *KNOBS) if data.get(name)}
    given |= {name: button for name, button in data.get("buttons", {}).items() if name in BUTTONS}
    switches = {"knob": "side1", "knob2": "side2"} if "knob2" in given else {"knob": "ok"}
    switches = {
        knob: button
        for knob, button in switches.items()
        if knob in given and button in given and "at" not in given[button]
    }
    names = [name for name in given if name not in switches.values()]
    places = {
        name: (origin[0] + given[name]["at"][0], origin[1] + given[name]["at"][1])
        for name in names
        if "at" in given[name]
    }
    left = max([beside_tracks[0], *(x + _room(name)[0] / 2 for name, (x, _) in places.items())])
    unplaced = [name for name in names if name not in places]
    places |= _laid_out(unplaced, "knob2" in given, (left, beside_tracks[1]))
    return [
        Part(_kind(name), name, places[name], _room(name), switches.get(name, "")) for name in names
    ]


def _laid_out(names: list[str], a_knob_each: bool, start: Point) -> dict[str, Point]:
    """Shared parts stand in a row. A side's own are above it or below, towards that player."""
    far, near = (["knob", "side1"], ["knob2", "side2"]) if a_knob_each else (["side1"], ["side2"])
    shared = [name for name in _ROW_ORDER if name in names and name not in far]
    clear = max((_room(name)[1] / 2 for name in shared), default=0) + _GAP
    places = {}
    for row, way in ((shared, 0), (far, -1), (near, 1)):
        x = start[0] + _GAP
        for name in (name for name in row if name in names):
            width, height = _room(name)
            width = max(width, ROOM["knob"][0])  # Buttons then line up with a knob.
            places[name] = x + width / 2, start[1] + way * (clear + height / 2)
            x += width + _GAP
    return places


def _kind(name: str) -> str:
    return "knob" if name in KNOBS else name if name in ROOM else "button"


def _room(name: str) -> Point:
    return ROOM[_kind(name)]
