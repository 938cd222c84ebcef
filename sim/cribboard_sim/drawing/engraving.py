"""What is burnt into the face. The simulator's wood and the templates both draw this."""

import math

import shapely

from cribboard_sim.boards.face import CORNER_RADIUS, LABELS, Face
from cribboard_sim.boards.lanes import Mark
from cribboard_sim.boards.layout import Part
from cribboard_sim.boards.plane import Point, between, dot, moved
from cribboard_sim.drawing import areas, lettering
from cribboard_sim.drawing.shapes import (
    SIDE_COLOURS,
    Anchor,
    Circle,
    Line,
    Patch,
    Shape,
    Text,
    rounded_box,
)

_BORDER_INSET = 3.0
_NUMBER_SIZE = 3.3
_LABEL_SIZE = 3.9
_WEIGHTS = {"start": 0.6, "five": 0.3, "skunk": 0.9, "finish": 0.6}
_OVERHANG = 1.2  # of a mark, past its outer lanes


def stains(face: Face) -> list[Patch]:
    """Each lane, in its side's colour."""
    outlines = [_outlines(face, lane) for lane in face.lanes]
    return [
        Patch(outer, colour)
        for (outer, *loops), colour in zip(outlines, SIDE_COLOURS, strict=False)
        if not loops  # a lane that crosses itself would have its loop filled too
    ]


def engraving(face: Face) -> list[Shape]:
    inset = 2 * _BORDER_INSET
    border = rounded_box(
        (face.width / 2, face.height / 2),
        (face.width - inset, face.height - inset),
        CORNER_RADIUS - _BORDER_INSET,
    )
    shapes: list[Shape] = [Line(border, 0.4, closed=True)]
    for lane in face.lanes:
        shapes += [Line(outline, 0.15, closed=True) for outline in _outlines(face, lane)]
    shapes += [Circle(track[-1], face.lane_width - 0.6, width=0.9) for track in face.holes]
    paved = shapely.MultiLineString(face.lanes)
    for mark in face.marks:
        shapes += _mark(face, mark, paved)
    shapes += [_label(face, part) for part in face.parts if part.kind in ("knob", "button")]
    return [*shapes, *face.legend]


def _outlines(face: Face, lane: list[Point]) -> list[list[Point]]:
    band = shapely.LineString(lane).buffer(face.lane_width / 2, quad_segs=10).simplify(0.01)
    return [edge.points for edge in areas.edges(band)]


def _mark(face: Face, mark: Mark, paved: shapely.MultiLineString) -> list[Shape]:
    reach = face.lane_width / 2 + (0 if face.matrix else _OVERHANG)
    left = moved(mark.crossings[0], mark.way, 0, -reach)
    right = moved(mark.crossings[-1], mark.way, 0, reach)
    line = Line([left, right], _WEIGHTS[mark.kind])
    if mark.kind in ("start", "finish"):
        at = moved(between(left, right), mark.way, -2.8 if mark.kind == "start" else 2.8)
        angle = _upright((-mark.way[1], mark.way[0]))
        return [line, Text(at, mark.kind.upper(), _NUMBER_SIZE, angle=angle, bold=True)]
    if not mark.label:
        return [line]

    beyond = [moved(left, mark.way, 0, -2.4), moved(right, mark.way, 0, 2.4)]
    if "path" in face.kinds:  # numbers go round the outside of a loop, and above a street
        beyond.sort(key=lambda at: -math.dist(at, (face.width / 2, face.height / 2)))
    else:
        beyond.sort(key=lambda at: at[1])
    free = [at for at in beyond if paved.distance(shapely.Point(at)) > face.lane_width / 2 + 1.6]
    if len(mark.crossings) == 1 or (free and not face.matrix):
        return [line, _number(face, mark, (free or beyond)[0], 0)]

    # With no room beside the street, the number stands between its lanes.
    middle = between(mark.crossings[0], mark.crossings[1])
    if mark.kind == "skunk":
        return [line, _number(face, mark, middle, 1.4)]
    gap = _NUMBER_SIZE * lettering.CAP_HEIGHT / 2 + 0.8
    return [
        Line([left, moved(middle, mark.way, 0, -gap)], line.width),
        Line([moved(middle, mark.way, 0, gap), right], line.width),
        _number(face, mark, middle, 0),
    ]


def _number(face: Face, mark: Mark, at: Point, clear: float) -> Text:
    """A long label reads back along the street, clear of the turn."""
    angle = _upright(mark.way)
    anchor: Anchor = "middle"
    if clear or (mark.kind == "skunk" and "path" not in face.kinds):
        reading = (math.cos(math.radians(angle)), math.sin(math.radians(angle)))
        anchor = "end" if dot(reading, mark.way) > 0 else "start"
    return Text(moved(at, mark.way, -clear), mark.label, _NUMBER_SIZE, anchor, angle)


def _upright(way: Point) -> float:
    """The angle of text along this line, as read from the near edge."""
    return (round(math.degrees(math.atan2(way[1], way[0])), 3) + 90) % 180 - 90


def _label(face: Face, part: Part) -> Text:
    """A side's own control is labelled to be read from the edge that it lies nearest."""
    (x, y), (width, height) = part.at, part.size
    control = part.switch if part.kind == "knob" else part.name
    is_own = control in ("side1", "side2")
    lanes = [y for lane in face.lanes for _, y in lane]
    facing = -1 if is_own and y < (min(lanes) + max(lanes)) / 2 - height else 1
    angle = 90 - 90 * facing
    if part.kind == "knob":
        words = {"": "turn", "ok": "turn · press OK"}.get(control)
        words = words or f"{LABELS[control]} · turn, push to peg"
        return Text((x, y + facing * (height / 2 + 4.8)), words, _LABEL_SIZE, angle=angle)
    if is_own:
        at = (x - facing * (width / 2 + 4), y)
        return Text(at, LABELS[control], _LABEL_SIZE, "end", angle)
    return Text((x, y + height / 2 + 4.8), LABELS[control], _LABEL_SIZE)
