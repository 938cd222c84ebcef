"""The words by the controls, with the players' names where they are given."""

from dataclasses import replace

import shapely

from cribboard_sim.boards.controls import Part
from cribboard_sim.boards.face import LABELS, Face
from cribboard_sim.drawing.areas import words_area
from cribboard_sim.drawing.shapes import Text
from cribboard_sim.errors import InputError

SIDES = ("side1", "side2", "side3")
_SIZE = 3.9
_NAME_SIZES = [size / 10 for size in range(50, 27, -1)]
_BESIDE_NAME = 1.0


def control(part: Part) -> str:
    return part.switch if part.kind == "knob" else part.name


def labelled(face: Face) -> list[Part]:
    return [part for part in face.parts if part.kind in ("knob", "button")]


def label(face: Face, part: Part, name: str = "") -> Text:
    """A side's own control is labelled to be read from the edge that it lies nearest."""
    (x, y), (width, height) = part.at, part.size
    is_own = control(part) in ("side1", "side2")
    lanes = [y for lane in face.lanes for _, y in lane]
    facing = -1 if is_own and y < (min(lanes) + max(lanes)) / 2 - height else 1
    angle = 90 - 90 * facing
    name = name or LABELS.get(control(part), "")
    if part.kind == "knob":
        words = {"": "turn", "ok": "turn · press OK"}.get(control(part))
        words = words or f"{name} · turn, push to peg"
        return Text((x, y + facing * (height / 2 + 4.8)), words, _SIZE, angle=angle)
    if is_own:
        return Text((x - facing * (width / 2 + 4), y), name, _SIZE, "end", angle)
    return Text((x, y + height / 2 + 4.8), name, _SIZE)


def named(face: Face, part: Part, name: str, free: shapely.Geometry) -> Text:
    """Return the label as large as the bare wood allows."""
    plain = label(face, part, name)
    for text in (replace(plain, size=size, bold=True) for size in _NAME_SIZES):
        if free.contains(words_area(text).buffer(_BESIDE_NAME)):
            return text
    raise InputError(f"--names: {name!r} is too long for the wood beside its {part.kind}")
