"""What the LEDs need of the layers: cells, places and ways for their wires."""

import math
from functools import lru_cache

import shapely

from cribboard.config.matrix import Matrix
from cribboard_sim.boards.face import RIM, Face
from cribboard_sim.boards.plane import Point, between, bounds, corners, heading, moved
from cribboard_sim.drawing import fittings
from cribboard_sim.drawing.areas import LEAST_WOOD, Cut, area
from cribboard_sim.drawing.shapes import Circle, Line, Shape, Text, barbs, rounded_box

_ROUND_CELL = 8.0  # This takes a 5 mm square LED, corners and all, and can be drilled.
_WALL = 1.2  # between two cells
_WIRE_SLOT = (4.0, 10.0)
_NOTE_SIZE = 2.2


def _strips(face: Face) -> list[list[Point]]:
    """A run of one pixel has no direction, and so no ends."""
    runs = (run for track in face.runs for run in track)
    return [run.holes for run in runs if run.kind == "strip" and len(run.holes) > 1]


@lru_cache(maxsize=1)
def cells(face: Face) -> list[Cut]:
    leds: list[tuple[Point, Point, str]] = [(at, (1.0, 0.0), "matrix") for at in face.grid] or [
        (at, heading(run.holes[0], run.holes[-1]), run.kind)
        for track in face.runs
        for run in track
        for at in run.holes
    ]
    places = shapely.points([at for at, _, _ in leds])
    _, gaps = shapely.STRtree(places).query_nearest(places, return_distance=True, exclusive=True)
    room = float(min(gaps)) - _WALL

    def cell(at: Point, way: Point, kind: str) -> Cut:
        if kind == "path":
            return Circle(at, face.hole_diameter, "cell")
        if room >= _ROUND_CELL:
            return Circle(at, _ROUND_CELL, "cell")
        return Line(corners(at, (room, room), way), closed=True, role="cell")

    return [cell(*led) for led in leds]


def pixel_holes(face: Face) -> list[Cut]:
    runs = (run for track in face.runs for run in track if run.kind == "path")
    return [Circle(at, face.hole_diameter, "pixel") for run in runs for at in run.holes]


def footprints(face: Face) -> list[Line]:
    """Where the panel or the pieces of strip are stuck down."""
    if face.grid:
        left, top, right, bottom = bounds(face.grid)
        size = (right - left + face.pitch, bottom - top + face.pitch)
        boxes = [corners(between((left, top), (right, bottom)), size)]
    else:
        boxes = [
            corners(
                between(holes[0], holes[-1]),
                (math.dist(holes[0], holes[-1]) + face.pitch, fittings.STRIP_WIDTH),
                heading(holes[0], holes[-1]),
            )
            for holes in _strips(face)
        ]
    return [Line(box, closed=True, role="leds") for box in boxes]


def wire_slots(face: Face) -> list[Cut]:
    """Just past both ends of each piece of strip, unless another piece lies there."""
    slots: list[Cut] = []
    for holes in _strips(face):
        for inner, end in ((holes[1], holes[0]), (holes[-2], holes[-1])):
            way = heading(inner, end)
            at = moved(end, way, face.pitch / 2 + _WIRE_SLOT[0] / 2 + 0.6)
            slots.append(Line(corners(at, _WIRE_SLOT, way), closed=True, role="wires"))
    lit = shapely.STRtree([area(cell) for cell in cells(face)])
    inside = shapely.box(RIM - 2, RIM - 2, face.width - RIM + 2, face.height - RIM + 2)
    return [
        slot
        for slot in slots
        if not lit.query(area(slot), "dwithin", LEAST_WOOD).size and inside.contains(area(slot))
    ]


def lead_windows(face: Face) -> list[Cut]:
    """A panel has leads on its back: near each end, and in the middle."""
    if not face.grid:
        return []
    left, top, right, bottom = bounds(face.grid)
    size = (0.18 * (right - left), 0.7 * (bottom - top))
    centres = [(left + share * (right - left), (top + bottom) / 2) for share in (0.1, 0.5, 0.9)]
    return [Line(rounded_box(at, size, 2), closed=True, role="wires") for at in centres]


def data_path(face: Face, aside: float, numbered: bool) -> list[Shape]:
    """An arrow where the data enters each run, `aside` from its holes."""
    if face.matrix:
        return _matrix_input(face, face.matrix)
    shapes: list[Shape] = []
    for track, runs in zip(face.board.data["tracks"], face.runs, strict=True):
        for given, run in zip(track["runs"], runs, strict=True):
            first, last = sorted(given["pixels"])
            holes = run.holes if given["pixels"][0] == first else run.holes[::-1]
            words = [f"pixels {first}-{last}"] * (numbered and first < last)
            words += [f"data in from {track['pin']}"] * (first == 0)
            if words or first < last:
                way = heading(holes[0], holes[:2][-1])
                shapes += _arrow(
                    moved(holes[0], way, 0, aside if way[0] >= 0 else -aside), way, words
                )
    return shapes


def _matrix_input(face: Face, matrix: Matrix) -> list[Shape]:
    """Beside the corner where pixel 0 lies."""
    left, top, right, bottom = bounds(face.grid)
    x, way = (left, 1) if matrix.first.endswith("left") else (right, -1)
    clear = face.pitch / 2 + 3
    y = top - clear if matrix.first.startswith("top") else bottom + clear
    return _arrow((x, y), (way, 0), [f"data in from {matrix.pin}, at this corner"])


def _arrow(tail: Point, way: Point, words: list[str]) -> list[Shape]:
    tip = moved(tail, way, 7)
    label = Text(
        moved(tip, way, 1.5), ", ".join(words), _NOTE_SIZE, "start" if way[0] >= 0 else "end"
    )
    return [Line([tail, tip]), Line(barbs(tip, way, (1.6, 1.4))), *([label] if words else [])]
