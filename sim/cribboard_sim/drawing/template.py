"""The face, as a piece to cut and engrave."""

import math
from collections.abc import Sequence
from itertools import combinations

import shapely

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards.controls import Part
from cribboard_sim.boards.face import CORNER_RADIUS, LABELS, SCREW_INSET, Face
from cribboard_sim.boards.plane import Point, corners, moved
from cribboard_sim.drawing import engraving, fittings, labels, leds, lettering
from cribboard_sim.drawing.areas import LEAST_WOOD, Cut, area, words_area
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Circle, Line, Patch, Shape, Sheet, Text, rounded_box
from cribboard_sim.errors import InputError

_RIM_SIZES = (3.0, 5.0)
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
    sheet.engrave += engraving.engraving(face)
    sheet.engrave += _on_rim(face, face.height - SCREW_INSET, choices.dedication, "the dedication")
    sheet.patches += [Patch(one.points, _paler(one)) for one in engraving.stains(face)]
    sheet.guide += leds.data_path(face, face.lane_width / 2 + 1.3, numbered=False)
    for part in face.parts:
        sheet.engrave += _surround(part, choices)
        sheet.guide += _guides(part, choices)
    if choices.names:
        _add_names(sheet, face, choices)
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


def _paler(stain: Patch) -> tuple[int, int, int]:
    red, green, blue = (255 - (255 - channel) * 2 // 7 for channel in stain.colour)
    return red, green, blue


def _add_names(sheet: Sheet, face: Face, choices: Choices) -> None:
    """Each replaces its side's label. A side with no control is named on the far edge."""
    names = dict(zip(labels.SIDES, choices.names, strict=False))
    owned = [part for part in labels.labelled(face) if labels.control(part) in names]
    for part in owned:
        sheet.engrave.remove(labels.label(face, part))
    free = _bare_wood(sheet, face, choices)
    for part in owned:
        words = labels.named(face, part, names.pop(labels.control(part)), free)
        sheet.engrave.append(words)
        free -= words_area(words)
    others = " · ".join(f"{LABELS[side]}: {name}" for side, name in names.items())
    sheet.engrave += _on_rim(face, SCREW_INSET, others, "the line of names")


def _bare_wood(sheet: Sheet, face: Face, choices: Choices) -> shapely.Geometry:
    """Return what no lane, control or word takes, inside the screws."""
    taken = [engraving.band(face, lane) for lane in face.lanes]
    taken += [words_area(words) for words in sheet.engrave if isinstance(words, Text)]
    for part in face.parts:
        if part.kind in ("knob", "button"):
            taken.append(area(Circle(part.at, part.size[0] + 2)))
        else:
            size = _bezel(choices) if part.kind == "screen" else part.size
            taken.append(shapely.Polygon(corners(part.at, size)))
    return area(outline(face)).buffer(-SCREW_INSET - 3) - shapely.union_all(taken)


def _bezel(choices: Choices) -> Point:
    width, height = fittings.OLEDS[choices.oled].glass
    return width + 5, height + 5


def _on_rim(face: Face, y: float, words: str, what: str) -> list[Shape]:
    """Between an edge's middle screws, so that it changes no layer's size."""
    if not words:
        return []
    room = 2 * min(abs(x - face.width / 2) for x, _ in face.screws) - 14
    least, most = _RIM_SIZES
    size = min(most, room / max(lettering.width(words, 1), 1))
    if size < least:
        fitting = int(len(words) * size / least)
        raise InputError(f"{what} is too long: about {fitting} letters fit on this board")
    return [Text((face.width / 2, y), words, size)]


def _surround(part: Part, choices: Choices) -> list[Shape]:
    """The simulator enlarges the knob and the screen, which there cover these."""
    if part.kind == "screen":
        return [Line(rounded_box(part.at, _bezel(choices), 2.5), 0.4, closed=True)]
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
