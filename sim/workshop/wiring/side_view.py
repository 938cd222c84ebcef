"""A cut through the case, with each layer named. Heights are to scale, and lengths shortened."""

from itertools import pairwise

from cribboard_sim.boards.plane import Point, corners
from cribboard_sim.drawing import fittings
from cribboard_sim.drawing.shapes import Line, Patch, Rgb, Sheet, Text
from cribboard_sim.drawing.stack import Stack

_ZOOM = 1.3
_TOP = 20.0  # room for the knob
_LENGTH = 246.0
_LEDS = [24.0 + 10 * n for n in range(14)]
_LIT = 4
_BREADBOARD = (94.0, 177.0)
_BOOTSEL = _BREADBOARD[0] + fittings.BOOTSEL_FROM_END
_BUTTON, _KNOB, _SCREW, _WALL = 193.0, 218.0, 238.0, 233.0
_DARK_WOOD, _WOOD, _PALE_WOOD = (128, 82, 46), (196, 154, 102), (226, 198, 152)
_METAL, _BLACK, _GREEN, _GLOW = (170, 174, 182), (44, 44, 48), (46, 140, 84), (255, 96, 60)
_BLUE, _CARD = (120, 170, 225), (110, 110, 116)


class _Section:
    """Depths are measured down from the top of the face."""

    def __init__(self, stack: Stack) -> None:
        self.stack, self.depths = stack, stack.depths()
        height = _TOP + stack.height + stack.foot + 2
        self.sheet = Sheet("side view", (_ZOOM * _LENGTH + 92, _ZOOM * height))

    def at(self, x: float, depth: float) -> Point:
        return _ZOOM * x, _ZOOM * (_TOP + depth)

    def block(self, x: float, width: float, top: float, bottom: float, colour: Rgb) -> None:
        size = (_ZOOM * width, _ZOOM * (bottom - top))
        self.sheet.patches.append(Patch(corners(self.at(x, (top + bottom) / 2), size), colour))

    def wire(self, colour: Rgb, *points: Point, across: float = 1.0) -> None:
        for (x0, top), (x1, bottom) in map(sorted, pairwise(points)):
            half = across / 2
            self.block((x0 + x1) / 2, x1 - x0 + across, top - half, bottom + half, colour)

    def layer(self, name: str, colour: Rgb, gaps: list[tuple[float, float]]) -> None:
        """Each gap is its middle and its width."""
        top, bottom = self.depths[name]
        edges = [0.0, *(x + side * width / 2 for x, width in gaps for side in (-1, 1)), _LENGTH]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            self.block((left + right) / 2, right - left, top, max(bottom, top + 0.5), colour)

    def name(self, depth: float, label_depth: float, title: str, words: str) -> None:
        start, (x, y) = self.at(_LENGTH + 0.6, depth), self.at(_LENGTH + 10, label_depth)
        self.sheet.engrave += [
            Line([start, (x - 4, y), (x - 1, y)]),
            Text((x, y), title, 4.4, "start", bold=True),
            Text((x + 21, y), words, 4, "start"),
        ]

    def note(self, x: float, depth: float, words: str) -> None:
        self.sheet.engrave.append(Text(self.at(x, depth), words, 4))


def draw(stack: Stack) -> Sheet:
    cut = _Section(stack)
    _layers(cut)
    _leds(cut)
    _controller(cut)
    _power(cut)
    _controls(cut)
    _screw_and_feet(cut)
    _names(cut)
    return cut.sheet


def _layers(cut: _Section) -> None:
    bodies = [(_BUTTON, 18.0), (_KNOB, fittings.ENCODER_BODY[0])]
    between_walls = [((_WALL + 13) / 2, _WALL - 13)]
    cut.layer("face", _DARK_WOOD, [*((x, 4) for x in _LEDS), (_BUTTON, 12), (_KNOB, 7)])
    cut.layer("spacer", _PALE_WOOD, [*((x, 8) for x in _LEDS), *bodies])
    cut.layer("diffuser", _BLUE, bodies)
    cut.layer("gasket", _CARD, between_walls)
    cut.layer("carrier", _WOOD, [(36, 22), *bodies])
    cut.layer("cavity", _PALE_WOOD, between_walls)
    cut.layer("pocket", _WOOD, [(_WALL / 2, _WALL)])
    cut.layer("back", _DARK_WOOD, [(_BOOTSEL, fittings.BOOTSEL_HOLE)])


def _names(cut: _Section) -> None:
    uses = {
        "face": ", holding the controls",
        "spacer": ", with a cell for each LED",
        "gasket": " card, round the edge",
        "carrier": ", under the LEDs",
        "cavity": ", with the power switch",
        "pocket": ", open for the bank",
    }
    for row, (name, (top, bottom)) in enumerate(cut.depths.items()):
        middle = (top + bottom) / 2
        words = f"{round(bottom - top, 1):g} mm{uses.get(name, '')}"
        words = "Tracing paper" if name == "diffuser" else words
        cut.name(middle, middle if row > 4 else 5.5 * row - 11, name.capitalize(), words)


def _leds(cut: _Section) -> None:
    x, floor = _LEDS[_LIT], cut.depths["carrier"][0]
    beam = [cut.at(x + across, depth) for across, depth in ((-2, 0), (-5, -9), (5, -9), (2, 0))]
    cut.sheet.patches.append(Patch(beam, (255, 222, 210)))
    cut.block(x, 4, *cut.depths["face"], (255, 190, 170))
    cut.block(x, 8, cut.depths["spacer"][0] + 0.4, cut.depths["spacer"][1], (255, 190, 170))
    cut.block((_LEDS[0] + _LEDS[-1]) / 2, 10 * len(_LEDS), floor - 0.3, floor, _BLACK)
    for at in _LEDS:
        cut.block(at, 5, floor - 1.9, floor - 0.3, _GLOW if at == x else (206, 206, 200))
    cut.note(x, -12, "One LED lights one hole")


def _controller(cut: _Section) -> None:
    (left, right), roof = _BREADBOARD, cut.depths["carrier"][1]
    holes = roof + fittings.BREADBOARD_HEIGHT
    cut.block((left + right) / 2, right - left, roof, holes, (236, 232, 220))
    cut.note((left + right) / 2, (roof + holes) / 2, "Breadboard, face down")
    cut.block(left + 29, 49, holes, holes + 2.5, _BLACK)
    cut.block(left + 29, 51, holes + 2.5, holes + 3.5, _GREEN)
    cut.block(left + 6, 6, holes + 3.5, holes + 6, _METAL)
    cut.block(_BOOTSEL, 4, holes + 3.5, holes + 6, _METAL)
    cut.note(left + 30, holes + 7.5, "Pico")
    cut.note(_BOOTSEL, cut.stack.height + 4, "Hole for BOOTSEL")

    capacitor = left + 57
    for leg in (-2.5, 2.5):
        cut.block(capacitor + leg, 0.6, holes, holes + 2, _METAL)
    cut.block(capacitor, 10, holes + 2, holes + fittings.CAPACITOR_HEIGHT, _BLUE)
    cut.note(capacitor - 14, holes + 17, "Capacitor")

    plug, bend = right - 6, holes + fittings.JUMPER_PLUG + fittings.JUMPER_BEND - 0.5
    terminal = cut.stack.thickness + fittings.BUTTON_DEPTH
    cut.wire(_GLOW, (plug, holes + 1), (plug, bend), (_BUTTON - 3, bend), (_BUTTON - 3, terminal))
    cut.block(plug, 2.5, holes, holes + fittings.JUMPER_PLUG, _BLACK)
    cut.note(plug + 7, cut.stack.height + 4, "A jumper's plug and bend")


def _power(cut: _Section) -> None:
    floor = cut.depths["back"][0]
    bank = floor - fittings.BANK_HEIGHT / 2
    socket = cut.depths["carrier"][1] + fittings.BREADBOARD_HEIGHT + 4.75
    cut.block(26, 52, floor - fittings.BANK_HEIGHT, floor, (196, 202, 214))
    cut.note(26, bank, "Power bank: slides out")
    cut.wire(_BLACK, (60, bank), (74, bank), (74, socket), (90, socket), across=2.4)
    cut.block(59, 14, bank - 3.5, bank + 3.5, _BLACK)
    cut.block(_BREADBOARD[0] - 4, 14, socket - 3.5, socket + 3.5, _BLACK)
    cut.note(76, floor - 3, "USB")


def _controls(cut: _Section) -> None:
    thick = cut.stack.thickness
    cut.block(_BUTTON, 12, 0, thick + fittings.BUTTON_DEPTH - 7, _CARD)
    cut.block(_BUTTON, 15, -2, 0, _CARD)
    cut.block(_BUTTON, 10, -5, -2, (196, 52, 40))
    cut.block(_BUTTON, 16, thick, thick + 2.5, _METAL)
    for leg in (-3, 3):
        bottom = thick + fittings.BUTTON_DEPTH
        cut.block(_BUTTON + leg, 1.4, bottom - 7, bottom, _METAL)
    cut.note(_BUTTON, -9, "Button")
    cut.block(_KNOB, 12, thick, thick + 6.5, (70, 110, 170))
    for leg in (-5, 0, 5):
        cut.block(_KNOB + leg, 0.6, thick + 6.5, thick + 10.5, _METAL)
    cut.block(_KNOB, 6.8, thick - 7, thick, _METAL)
    cut.block(_KNOB, 11, -2.4, 0, (130, 134, 142))
    cut.block(_KNOB, 6, -6, thick - 7, _METAL)
    cut.block(_KNOB, 20, -18, -5, (206, 168, 92))
    cut.note(_KNOB, thick + 14, "Encoder")


def _screw_and_feet(cut: _Section) -> None:
    stack = cut.stack
    table = stack.height + stack.foot
    cut.block(_SCREW, 3, 0, stack.screw, _METAL)
    cut.block(_SCREW, 5.5, -1.8, 0, _METAL)
    cut.block(_SCREW, 5.5, stack.height, stack.height + fittings.NUT, _METAL)
    for x in (24, _LENGTH - 24):
        cut.block(x, fittings.FOOT, stack.height, table, _BLACK)
    cut.sheet.engrave.append(Line([cut.at(0, table), cut.at(_LENGTH, table)], 0.4))
    cut.name(table - 2, table - 2, "Feet", f"{stack.foot} mm, taller than the nuts")
