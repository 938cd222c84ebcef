"""The layers under the face. All have its outline and its screws, and are seen from above."""

from collections.abc import Callable
from functools import lru_cache

import shapely

from cribboard_sim.boards.face import RIM, Face
from cribboard_sim.boards.plane import corners
from cribboard_sim.drawing import fittings, interior, leds, template
from cribboard_sim.drawing.areas import Cut, area, edges, joined
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.interior import RAIL, Pocket
from cribboard_sim.drawing.shapes import Circle, Line, Shape, Sheet, Text, rounded_box
from cribboard_sim.drawing.stack import Stack

_NARROWEST_VOID = 8.0  # A narrower slot beside a rail is not worth cutting.
_SHOULDER = 4.0  # A shoulder stops the power bank by a corner, clear of its sockets.
_TIE_HOLE = 5.0
_PUSH_SLOT = (50.0, 20.0)
_FOOT_INSET = 24.0


def diffuser(face: Face, choices: Choices) -> Sheet:
    sheet = template.blank(face, "diffuser", "Cut one from tracing paper or drafting film.")
    sheet.cut[:0] = joined(_clearances(face, choices))
    return sheet


def spacer(face: Face, choices: Choices) -> Sheet:
    cells = leds.cells(face)
    sheet = template.blank(
        face, "spacer", f"Cut one, {choices.thickness:g} mm thick, with {len(cells)} cells."
    )
    sheet.cut[:0] = cells + joined(_clearances(face, choices) + leds.wire_slots(face))
    if face.matrix:
        sheet.notes.append("Drilling may break the wood between them: it is easier to punch card.")
    return sheet


def gasket(face: Face, choices: Choices) -> Sheet:
    sheet = template.blank(face, "gasket", f"Cut one from {fittings.GASKET:g} mm card.")
    sheet.cut[:0] = edges(_void(face), "void")
    return sheet


def carrier(face: Face, choices: Choices) -> Sheet:
    controller = interior.plan(face).controller
    left, top, _, _ = controller.boxes()[0]
    note = (
        f"Cut one, {choices.thickness:g} mm thick. The LEDs go on top. The {controller.name} goes"
        f" underneath, {left:.0f} mm from the left end and {top:.0f} from the far edge, where"
        f" {interior.lead_length(face, controller)} mm leads reach every control."
    )
    sheet = template.blank(face, "carrier", note)
    openings = _clearances(face, choices) + leds.wire_slots(face) + leds.lead_windows(face)
    sheet.cut[:0] = leds.pixel_holes(face) + joined(openings)
    sheet.engrave += leds.footprints(face)
    aside = face.hole_diameter / 2 + 1.6 if face.kinds == {"path"} else 0
    sheet.engrave += leds.data_path(face, aside, numbered=True)
    sheet.guide += _controller_guide(face)
    return sheet


def cavity(face: Face, choices: Choices) -> Sheet:
    note = _wall_note(Stack(choices.thickness).cavity_sheets, choices, fittings.CAVITY_DEPTH)
    sheet = template.blank(face, "cavity", f"{note} The gap takes the power switch.")
    switch = interior.plan(face).switch
    eye = shapely.LineString([switch.eye, switch.at(RIM / 2, switch.eye_along)])
    wall = _wall(face) | eye.buffer(fittings.EYE / 2, quad_segs=6)
    gap = shapely.box(*switch.box(-1, RIM + 1, fittings.ROCKER[0]))
    sheet.cut[-1:] = [Circle(switch.eye, _TIE_HOLE, "tie"), *edges(wall - gap, "outline")]
    sheet.guide += [
        *_controller_guide(face),
        Text(switch.at(RIM / 2), "switch", 3),
        Text(switch.at(RIM + fittings.EYE + 3, switch.eye_along), "cable tie", 3),
    ]
    return sheet


def pocket(face: Face, choices: Choices) -> Sheet:
    note = _wall_note(Stack(choices.thickness).pocket_sheets, choices, fittings.POCKET_DEPTH)
    sheet = template.blank(face, "pocket", note)
    if place := interior.plan(face).pocket:
        wall = _wall_with_rails(face, place)
        length, width = place.bank
        size = f"{length:g} × {width:g} × {fittings.BANK_HEIGHT:g} mm"
        sheet.notes.append(f"The gap takes a power bank of up to {size}.")
        sheet.guide += [
            _box(place.box(0, length, width), "bank"),
            Text(place.at(length / 2), "power bank, sockets first", 3),
        ]
    else:
        gap = corners((RIM / 2, face.height / 2), (RIM + 2, fittings.USB_PLUG[1]))
        wall = _wall(face) - shapely.Polygon(gap)
        sheet.notes.append("No power bank fits in this case, so the gap is for the USB cable.")
    sheet.cut[-1:] = edges(wall, "outline")
    return sheet


def back(face: Face, choices: Choices) -> Sheet:
    stack, inside = Stack(choices.thickness), interior.plan(face)
    note = (
        f"Cut one, {choices.thickness:g} mm thick. The screws are M3 × {stack.screw} mm,"
        f" and feet {stack.foot} mm high keep their nuts off the table."
    )
    sheet = template.blank(face, "back", note)
    (x, y), across = inside.controller.bootsel, fittings.BOOTSEL_HOLE
    holes: list[Cut] = [Circle((x, y), across, "bootsel")]
    sheet.guide.append(Text((x, y + across / 2 + 3), "BOOTSEL", 3))
    if place := inside.pocket:
        length, width = _PUSH_SLOT
        slot = place.box(place.bank[0] - length + width, place.bank[0] + width, width)
        holes.append(_box(slot, "push", width / 2))
        sheet.guide.append(Text(place.at(place.bank[0] - length - 6), "push the bank out", 3))
    sheet.cut[:0] = joined(holes)
    for x in (_FOOT_INSET, face.width - _FOOT_INSET):
        for y in (RIM, face.height - RIM):
            sheet.guide += [Circle((x, y), fittings.FOOT, "foot"), Text((x, y), "foot", 3)]
    return sheet


_DRAWN = (template.face_sheet, diffuser, spacer, gasket, carrier, cavity, pocket, back)
LAYERS: dict[str, Callable[[Face, Choices], Sheet]] = dict(
    zip(fittings.LAYER_NAMES, _DRAWN, strict=True)
)


@lru_cache(maxsize=1)
def _clearances(face: Face, choices: Choices) -> list[Cut]:
    found = {template.title(part): fittings.clearance(part, choices) for part in face.parts}
    under = [*leds.footprints(face), *leds.cells(face)]
    template.keep_apart(found, [("the LEDs under the face", cut) for cut in under])
    return list(found.values())


def _void(face: Face) -> shapely.Geometry:
    size = (face.width - 2 * RIM, face.height - 2 * RIM)
    return shapely.Polygon(rounded_box((face.width / 2, face.height / 2), size, 3))


def _wall(face: Face) -> shapely.Geometry:
    return area(template.outline(face)) - _void(face)


def _wall_with_rails(face: Face, place: Pocket) -> shapely.Geometry:
    length, half = place.bank[0], _NARROWEST_VOID / 2
    block = shapely.box(*place.box(0, length + RAIL, place.width + 2 * RAIL))
    void = (_void(face) - block).buffer(-half).buffer(half, quad_segs=4)
    slide = shapely.box(*place.box(-1, length, place.width))
    plug = shapely.box(*place.box(length - 1, length + RAIL + half, place.width - 2 * _SHOULDER))
    return area(template.outline(face)) - void - slide - plug


def _wall_note(sheets: int, choices: Choices, depth: float) -> str:
    return (
        f"Cut {sheets}, {choices.thickness:g} mm thick,"
        f" or make one from {RIM:g} × {depth:g} mm battens."
    )


def _box(box: interior.Box, role: str, radius: float = 1) -> Line:
    left, top, right, bottom = box
    centre, size = ((left + right) / 2, (top + bottom) / 2), (right - left, bottom - top)
    return Line(rounded_box(centre, size, radius), closed=True, role=role)


def _controller_guide(face: Face) -> list[Shape]:
    controller = interior.plan(face).controller
    (x, y), (room, plug) = controller.at, controller.boxes()
    return [
        _box(room, "controller"),
        _box(plug, "plug"),
        Text((x, y - 2.5), controller.name, 3),
        Text((x, y + 2.5), "face down, under the carrier", 3),
        Text(((plug[0] + plug[2]) / 2, y), "USB plug", 3),
    ]
