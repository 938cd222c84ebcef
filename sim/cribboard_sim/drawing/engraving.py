"""What is burnt into the face. The simulator's wood and the templates both draw this."""

import math
from dataclasses import replace

import shapely

from cribboard_sim.boards import lanes
from cribboard_sim.boards.face import CORNER_RADIUS, Face
from cribboard_sim.boards.lanes import Mark
from cribboard_sim.boards.layout import Run
from cribboard_sim.boards.plane import Point, between, dot, heading, moved
from cribboard_sim.drawing import areas, labels, lettering
from cribboard_sim.drawing.shapes import (
    SIDE_COLOURS,
    Anchor,
    Circle,
    Line,
    Patch,
    Shape,
    Text,
    barbs,
    rounded_box,
)

_BORDER_INSET = 3.0
_NUMBER_SIZE = 3.3
_WEIGHTS = {"start": 0.6, "five": 0.3, "skunk": 0.9, "finish": 0.6}
_WORD_AHEAD = {"start": -2.8, "rejoin": -2.8, "leave": 2.8, "finish": 2.8}
_OVERHANG = 1.2  # of a mark, past its outer lanes


def stains(face: Face) -> list[Patch]:
    """Each lane, in its side's colour."""
    return [
        Patch(outer, colour)
        for track, colour in zip(face.pieces, SIDE_COLOURS, strict=False)
        for outer, *loops in (_outlines(face, piece) for piece in track)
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
    finishes = [hole for track in face.holes for hole in track[face.board.build.lap() :]]
    shapes += [Circle(hole, face.lane_width - 0.6, width=0.9) for hole in finishes]
    shapes += [arrow for track in face.runs for arrow in _arrows(face, track)]
    paved = shapely.GeometryCollection([_centre_line(lane) for lane in face.lanes])
    for mark in face.marks:
        shapes += _mark(face, mark, paved)
    shapes += [labels.label(face, part) for part in labels.labelled(face)]
    return [*shapes, *face.legend]


def _centre_line(lane: list[Point]) -> shapely.Geometry:
    return shapely.LineString(lane) if len(lane) > 1 else shapely.Point(lane[0])


def band(face: Face, lane: list[Point]) -> shapely.Geometry:
    return _centre_line(lane).buffer(face.lane_width / 2, quad_segs=10).simplify(0.01)


def _outlines(face: Face, lane: list[Point]) -> list[list[Point]]:
    return [edge.points for edge in areas.edges(band(face, lane))]


def _arrows(face: Face, track: list[Run]) -> list[Line]:
    """Return the chevrons that show the way of the play, each as long as its wood allows."""
    arrows = []
    for behind, ahead in lanes.signposts(track):
        length = min(1.6, math.dist(behind, ahead) - face.hole_diameter - 1.4)
        if length > 0.4:
            way = heading(behind, ahead)
            tip = moved(between(behind, ahead), way, length / 2)
            arrows.append(Line(barbs(tip, way, (length, 2 * length)), 0.45, role="arrow"))
    return arrows


def _mark(face: Face, mark: Mark, paved: shapely.Geometry) -> list[Shape]:
    reach = face.lane_width / 2 + (0 if face.matrix else _OVERHANG)
    left = moved(mark.crossings[0], mark.way, 0, -reach)
    right = moved(mark.crossings[-1], mark.way, 0, reach)
    if mark.kind in _WORD_AHEAD:
        return _end(mark, left, right)
    line = Line([left, right], _WEIGHTS[mark.kind])
    if not mark.label:
        return [line]

    size = face.loop_number_size if "path" in face.kinds else _NUMBER_SIZE
    out = 2.4 + (size - _NUMBER_SIZE) * lettering.CAP_HEIGHT / 2
    beyond = [moved(left, mark.way, 0, -out), moved(right, mark.way, 0, out)]
    if "path" in face.kinds:  # numbers go round the outside of a loop, and above a street
        beyond.sort(key=lambda at: -math.dist(at, (face.width / 2, face.height / 2)))
    else:
        beyond.sort(key=lambda at: at[1])
    free = [at for at in beyond if paved.distance(shapely.Point(at)) > face.lane_width / 2 + 1.6]
    if len(mark.crossings) == 1 or (free and not face.matrix):
        return [line, replace(_number(face, mark, (free or beyond)[0], 0), size=size)]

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


def _end(mark: Mark, left: Point, right: Point) -> list[Shape]:
    """Return the mark at an end of a track or of one of its pieces."""
    at = moved(between(left, right), mark.way, _WORD_AHEAD[mark.kind])
    angle = _upright((-mark.way[1], mark.way[0]))
    shapes: list[Shape] = [Text(at, mark.label, _NUMBER_SIZE, angle=angle, bold=True)]
    if mark.kind in _WEIGHTS:
        shapes.append(Line([left, right], _WEIGHTS[mark.kind]))
    if mark.onward:
        tail, tip = (moved(moved(at, mark.way, 6.5), mark.onward, ahead) for ahead in (-4, 4))
        shapes += [
            Line(points, 0.6, role="onward")
            for points in ([tail, tip], barbs(tip, mark.onward, (2.4, 3.2)))
        ]
    return shapes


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
