"""The face, as a piece to cut and engrave."""

import math
from collections.abc import Sequence
from itertools import combinations

import shapely

from cribboard.build import KEYPAD_KEYS
from cribboard.config.matrix import Matrix
from cribboard_sim.boards.face import CORNER_RADIUS, LABELS, SCREW_INSET, Face
from cribboard_sim.boards.layout import Part
from cribboard_sim.boards.plane import Point, bounds, heading, moved
from cribboard_sim.drawing import engraving, fittings, lettering
from cribboard_sim.drawing.areas import LEAST_WOOD, Cut, area
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Circle, Line, Patch, Shape, Sheet, Text, rounded_box
from cribboard_sim.errors import InputError

_DEDICATION_SIZES = (3.0, 5.0)
_NOTE_SIZE = 2.2
_CLICKS = 20  # in one turn of a common encoder


def outline(face: Face) -> Line:
    size = (face.width, face.height)
    points = rounded_box((face.width / 2, face.height / 2), size, CORNER_RADIUS)
    return Line(points, closed=True, role="outline")


def blank(face: Face, name: str, note: str) -> Sheet:
    """What every layer shares: its edge, and its screws."""
    screws = [Circle(at, fittings.SCREW_HOLE, "screw") for at in face.screws]
    return Sheet(name, (face.width, face.height), [*screws, outline(face)], notes=[note])


def face_sheet(face: Face, choices: Choices) -> Sheet:
    spacing = f", for an LED every {face.pitch:.2f} mm"
    if face.kinds == {"path"}:
        spacing = ". Its holes follow the board file's path, whatever the LEDs' spacing"
    sheet = blank(face, "face", f"Cut one, {choices.thickness:g} mm thick{spacing}.")
    holes = {
        f"hole {number} of track {track}": Circle(at, face.hole_diameter, "hole")
        for track, places in enumerate(face.holes, 1)
        for number, at in enumerate(places, 1)
    }
    cut_outs = {title(part): fittings.cut_out(part, choices) for part in face.parts}
    keep_apart(cut_outs, list(holes.items()))
    for (name, cut), other in combinations(cut_outs.items(), 2):
        keep_apart({name: cut}, [other])
    sheet.cut[:0] = [*holes.values(), *cut_outs.values()]
    sheet.engrave += engraving.engraving(face) + _dedication(face, choices.dedication)
    sheet.patches += [Patch(one.points, _paler(one)) for one in engraving.stains(face)]
    sheet.guide += data_path(face, face.lane_width / 2 + 1.3, numbered=False)
    for part in face.parts:
        sheet.engrave += _surround(part, choices)
        sheet.guide += _guides(part, choices)
    if "strip" in face.kinds and face.row != face.pitch:
        sheet.notes.append(
            f"A row is {face.row:g} mm, to leave room for a strip: an LED panel needs a matrix"
            " in its board file instead."
        )
    if choices.thickness > fittings.BUSHING_GRIP and face.board.build.knobs:
        sheet.notes.append(
            f"From behind, thin the square round each knob to {fittings.BUSHING_GRIP - 1:g} mm,"
            " or the encoder's thread will not reach its nut."
        )
    return sheet


def title(part: Part) -> str:
    return f"the {part.name} button" if part.kind == "button" else f"the {part.name}"


def keep_apart(controls: dict[str, Cut], others: Sequence[tuple[str, Cut]]) -> None:
    regions = shapely.STRtree([area(cut) for _, cut in others])
    for name, cut in controls.items():
        for index in sorted(regions.query(area(cut), "dwithin", LEAST_WOOD)):
            raise InputError(
                f"{name} runs into {others[index][0]}: change its at in the board file"
            )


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
    barbs = [moved(tip, way, -1.6, -0.7), tip, moved(tip, way, -1.6, 0.7)]
    label = Text(
        moved(tip, way, 1.5), ", ".join(words), _NOTE_SIZE, "start" if way[0] >= 0 else "end"
    )
    return [Line([tail, tip]), Line(barbs), *([label] if words else [])]


def _paler(stain: Patch) -> tuple[int, int, int]:
    red, green, blue = (255 - (255 - channel) * 2 // 7 for channel in stain.colour)
    return red, green, blue


def _dedication(face: Face, words: str) -> list[Shape]:
    """Between the near edge's middle screws, so that it changes no layer's size."""
    if not words:
        return []
    room = 2 * min(abs(x - face.width / 2) for x, _ in face.screws) - 14
    least, most = _DEDICATION_SIZES
    size = min(most, room / max(lettering.width(words, 1), 1))
    if size < least:
        fitting = int(len(words) * size / least)
        raise InputError(f"the dedication is too long: about {fitting} letters fit on this board")
    return [Text((face.width / 2, face.height - SCREW_INSET), words, size)]


def _surround(part: Part, choices: Choices) -> list[Shape]:
    """The simulator enlarges the knob and the screen, which there cover these."""
    if part.kind == "screen":
        width, height = fittings.OLEDS[choices.oled].glass
        return [Line(rounded_box(part.at, (width + 5, height + 5), 2.5), 0.4, closed=True)]
    if part.kind == "knob":
        angles = [math.tau * click / _CLICKS for click in range(_CLICKS)]
        ways = [(math.cos(angle), math.sin(angle)) for angle in angles]
        return [Line([moved(part.at, way, 12), moved(part.at, way, 14)], 0.4) for way in ways]
    return [Circle(part.at, part.size[0] + 2, width=0.4)] if part.kind == "button" else []


def _guides(part: Part, choices: Choices) -> list[Shape]:
    (x, y), (width, height) = part.at, part.size
    if part.kind == "screen":
        return [Text(part.at, f"{choices.oled} inch OLED", 2.6)]
    if part.kind == "knob" and choices.thickness > fittings.BUSHING_GRIP:
        return [Line(rounded_box(part.at, fittings.ENCODER_BODY, 2), closed=True, role="pocket")]
    if part.kind != "keypad":
        return []
    keys = [
        Text(
            (x + (n % 4 - 1.5) * width / 4, y + (n // 4 - 1.5) * height / 4),
            LABELS.get(key, key),
            5,
        )
        for n, key in enumerate(KEYPAD_KEYS)
    ]
    return [Line(rounded_box(part.at, part.size, 2), closed=True), *keys]
