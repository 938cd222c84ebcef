"""The layers under the face. All have its outline and its screws, and are seen from above."""

import math
from collections.abc import Callable
from functools import lru_cache

import shapely

from cribboard_sim.boards.face import RIM, Face
from cribboard_sim.boards.plane import Point, between, bounds, corners, heading, moved
from cribboard_sim.drawing import fittings, template
from cribboard_sim.drawing.areas import LEAST_WOOD, Cut, area, edges, joined
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Circle, Line, Shape, Sheet, Text, rounded_box
from cribboard_sim.errors import InputError

_ROUND_CELL = 8.0  # takes a 5 mm square LED, corners and all, and can be drilled
_WALL = 1.2  # between two cells
_WIRE_SLOT = (4.0, 10.0)


def diffuser(face: Face, choices: Choices) -> Sheet:
    sheet = template.blank(face, "diffuser", "Cut one from tracing paper or drafting film.")
    sheet.cut[:0] = joined(_clearances(face, choices))
    return sheet


def spacer(face: Face, choices: Choices) -> Sheet:
    note = f"Cut one, {choices.thickness:g} mm thick. Each cell keeps an LED's light to its hole."
    sheet = template.blank(face, "spacer", note)
    sheet.cut[:0] = _cells(face) + joined(_clearances(face, choices) + _wire_slots(face))
    return sheet


def carrier(face: Face, choices: Choices) -> Sheet:
    note = (
        f"Cut one, {choices.thickness:g} mm thick. It holds the LEDs, and their wires go through."
    )
    sheet = template.blank(face, "carrier", note)
    openings = _clearances(face, choices) + _wire_slots(face) + _lead_windows(face)
    sheet.cut[:0] = _pixel_holes(face) + joined(openings)
    sheet.engrave += _footprints(face)
    aside = face.hole_diameter / 2 + 1.6 if face.kinds == {"path"} else 0
    sheet.engrave += template.data_path(face, aside, numbered=True)
    return sheet


def cavity(face: Face, choices: Choices) -> Sheet:
    note = (
        f"Cut {cavity_layers(choices)}, {choices.thickness:g} mm thick, or make one"
        f" {fittings.CAVITY_DEPTH:g} mm deep from {RIM:g} mm battens. The gap is for the USB cable."
    )
    sheet = template.blank(face, "cavity", note)
    middle = face.height / 2
    inside = rounded_box((face.width / 2, middle), (face.width - 2 * RIM, face.height - 2 * RIM), 3)
    gap = corners((RIM / 2, middle), (2 * RIM, fittings.USB_OPENING))
    wall = area(template.outline(face)) - shapely.Polygon(inside) - shapely.Polygon(gap)
    sheet.cut[-1:] = edges(wall, "outline")
    sheet.guide += _controller_room(face, choices)
    return sheet


def back(face: Face, choices: Choices) -> Sheet:
    note = (
        f"Cut one, {choices.thickness:g} mm thick. The screws are M3 × {screw_length(choices)} mm."
    )
    sheet = template.blank(face, "back", note)
    sheet.guide += _controller_room(face, choices)
    return sheet


# From the top of the case to the bottom.
LAYERS: dict[str, Callable[[Face, Choices], Sheet]] = {"face": template.face_sheet} | {
    draw.__name__: draw for draw in (diffuser, spacer, carrier, cavity, back)
}


def cavity_layers(choices: Choices) -> int:
    return math.ceil(fittings.CAVITY_DEPTH / choices.thickness)


def screw_length(choices: Choices) -> int:
    """Through everything and a nut, in the steps of 5 mm that screws are sold in."""
    stack = (4 + cavity_layers(choices)) * choices.thickness + fittings.WASHER
    return math.ceil((stack + 2.5) / 5) * 5


@lru_cache(maxsize=1)
def _clearances(face: Face, choices: Choices) -> list[Cut]:
    found = {template.title(part): fittings.clearance(part, choices) for part in face.parts}
    leds = [*_footprints(face), *_cells(face)]
    template.keep_apart(found, [("the LEDs under the face", cut) for cut in leds])
    return list(found.values())


def _strips(face: Face) -> list[list[Point]]:
    """A run of one pixel has no direction, and so no ends."""
    runs = (run for track in face.runs for run in track)
    return [run.holes for run in runs if run.kind == "strip" and len(run.holes) > 1]


@lru_cache(maxsize=1)
def _cells(face: Face) -> list[Cut]:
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


def _pixel_holes(face: Face) -> list[Cut]:
    runs = (run for track in face.runs for run in track if run.kind == "path")
    return [Circle(at, face.hole_diameter, "pixel") for run in runs for at in run.holes]


def _footprints(face: Face) -> list[Line]:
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


def _wire_slots(face: Face) -> list[Cut]:
    """Just past both ends of each piece of strip, unless another piece lies there."""
    slots: list[Cut] = []
    for holes in _strips(face):
        for inner, end in ((holes[1], holes[0]), (holes[-2], holes[-1])):
            way = heading(inner, end)
            at = moved(end, way, face.pitch / 2 + _WIRE_SLOT[0] / 2 + 0.6)
            slots.append(Line(corners(at, _WIRE_SLOT, way), closed=True, role="wires"))
    cells = shapely.STRtree([area(cell) for cell in _cells(face)])
    inside = shapely.box(RIM - 2, RIM - 2, face.width - RIM + 2, face.height - RIM + 2)
    return [
        slot
        for slot in slots
        if not cells.query(area(slot), "dwithin", LEAST_WOOD).size and inside.contains(area(slot))
    ]


def _lead_windows(face: Face) -> list[Cut]:
    """A panel has leads on its back: near each end, and in the middle."""
    if not face.grid:
        return []
    left, top, right, bottom = bounds(face.grid)
    size = (0.18 * (right - left), 0.7 * (bottom - top))
    centres = [(left + share * (right - left), (top + bottom) / 2) for share in (0.1, 0.5, 0.9)]
    return [Line(rounded_box(at, size, 2), closed=True, role="wires") for at in centres]


def _controller_room(face: Face, choices: Choices) -> list[Shape]:
    """As near the USB opening as whatever hangs into the cavity allows."""
    hanging = shapely.STRtree(
        [area(cut) for cut in _clearances(face, choices) + _pixel_holes(face)]
    )
    for name, (width, height) in fittings.CONTROLLER_ROOMS.items():
        if height > face.height - 2 * RIM:
            continue
        for left in range(int(RIM) + 2, int(face.width - RIM - width), 2):
            at = (left + width / 2, face.height / 2)
            room = Line(corners(at, (width, height)), closed=True, role="controller")
            if not hanging.query(area(room), "dwithin", 2).size:
                return [room, Text(at, f"{name}, USB to the left", 3)]
    raise InputError("the case has no room for a controller: move the controls apart")
