"""A cut through the case, to scale, with each layer named."""

from cribboard_sim.boards.plane import corners
from cribboard_sim.drawing import case, fittings
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Line, Patch, Rgb, Sheet, Text

_ZOOM = 1.6
_TOP = 20.0  # room for the knob
_LENGTH = 150.0
_LEDS = [30.0 + 10 * n for n in range(6)]
_LIT = 2
_KNOB, _SCREW = 116.0, 142.0
_FILM = 0.4  # drawn thicker than it is
_DARK_WOOD, _WOOD, _PALE_WOOD = (128, 82, 46), (196, 154, 102), (226, 198, 152)
_METAL, _BLACK, _GREEN, _GLOW = (170, 174, 182), (44, 44, 48), (46, 140, 84), (255, 96, 60)


class _Section:
    """Depths are measured down from the top of the face."""

    def __init__(self) -> None:
        self.sheet = Sheet("side view", (_ZOOM * _LENGTH + 86, _ZOOM * (_TOP + 43)))

    def at(self, x: float, depth: float) -> tuple[float, float]:
        return _ZOOM * x, _ZOOM * (_TOP + depth)

    def block(self, x: float, width: float, top: float, bottom: float, colour: Rgb) -> None:
        size = (_ZOOM * width, _ZOOM * (bottom - top))
        self.sheet.patches.append(Patch(corners(self.at(x, (top + bottom) / 2), size), colour))

    def layer(
        self, top: float, bottom: float, colour: Rgb, gaps: list[tuple[float, float]]
    ) -> None:
        """Each gap is its middle and its width."""
        edges = [0.0, *(x + side * width / 2 for x, width in gaps for side in (-1, 1)), _LENGTH]
        for left, right in zip(edges[::2], edges[1::2], strict=True):
            self.block((left + right) / 2, right - left, top, bottom, colour)

    def name(self, depth: float, label_depth: float, title: str, words: str) -> None:
        start, (x, y) = self.at(_LENGTH + 0.6, depth), self.at(_LENGTH + 8, label_depth)
        self.sheet.engrave += [
            Line([start, (x - 4, y), (x - 1, y)]),
            Text((x, y), title, 3.8, "start", bold=True),
            Text((x + 19, y), words, 3.4, "start"),
        ]

    def note(self, x: float, depth: float, words: str) -> None:
        self.sheet.engrave.append(Text(self.at(x, depth), words, 3.4))


def draw(choices: Choices) -> Sheet:
    cut, thick = _Section(), choices.thickness
    spacer = thick + _FILM
    carrier = spacer + thick + fittings.WASHER
    cavity = carrier + thick
    back = cavity + case.cavity_layers(choices) * thick
    body = (_KNOB, fittings.ENCODER_BODY[0])

    cut.layer(0, thick, _DARK_WOOD, [*((x, 4) for x in _LEDS), (_KNOB, 7)])
    cut.layer(thick, spacer, (120, 190, 230), [body])
    cut.layer(spacer, spacer + thick, _PALE_WOOD, [*((x, 8) for x in _LEDS), body])
    cut.layer(carrier, cavity, _WOOD, [(45, 22), body])
    for n in range(case.cavity_layers(choices)):
        top = cavity + n * thick
        cut.block(_LENGTH - 6.5, 13, top, top + thick, (_PALE_WOOD, (216, 186, 138))[n % 2])
    cut.layer(back, back + thick, _DARK_WOOD, [])
    _leds(cut, spacer, carrier)
    _controller(cut, cavity, back)
    _encoder(cut, thick)
    for width, top, bottom in (
        (3, 0, case.screw_length(choices)),
        (5.5, -1.8, 0),
        (7, carrier - fittings.WASHER, carrier),
        (5.5, back + thick, back + thick + 2.4),
    ):
        cut.block(_SCREW, width, top, bottom, _METAL)

    sheet = f"{thick:g} mm"
    cut.name(thick / 2, -6, "Face", f"{sheet}. It alone holds the controls")
    cut.name(thick + _FILM / 2, -1.5, "Diffuser", "Tracing paper")
    cut.name(spacer + thick / 2, 3, "Spacer", f"{sheet}, with a cell for each LED")
    cut.name(
        carrier - fittings.WASHER / 2, 7.5, "Washers", f"{fittings.WASHER:g} mm, on each screw"
    )
    cut.name(carrier + thick / 2, 12, "Carrier", f"{sheet}, with the LEDs stuck to it")
    cut.name((cavity + back) / 2, (cavity + back) / 2, "Cavity", f"{back - cavity:g} mm")
    cut.name(back + thick / 2, back + thick / 2, "Back", sheet)
    return cut.sheet


def _leds(cut: _Section, spacer: float, carrier: float) -> None:
    x, led = _LEDS[_LIT], carrier - 1.9
    beam = [cut.at(x + across, depth) for across, depth in ((-2, 0), (-5, -9), (5, -9), (2, 0))]
    cut.sheet.patches.append(Patch(beam, (255, 222, 210)))
    cut.block(x, 4, 0, spacer - _FILM, (255, 190, 170))
    cut.block(x, 8, spacer, carrier - fittings.WASHER, (255, 190, 170))
    cut.block((_LEDS[0] + _LEDS[-1]) / 2, 10 * len(_LEDS), carrier - 0.3, carrier, _BLACK)
    for at in _LEDS:
        cut.block(at, 5, led, carrier - 0.3, _GLOW if at == x else (206, 206, 200))
    cut.note(x, -12, "One LED lights one hole")


def _controller(cut: _Section, cavity: float, back: float) -> None:
    cut.block(56, 82, back - 9, back, (236, 232, 220))
    cut.block(42, 49, back - 11.5, back - 9, _BLACK)
    cut.block(42, 51, back - 12.5, back - 11.5, _GREEN)
    cut.block(19, 6, back - 15, back - 12.5, _METAL)
    cut.block(10, 12, back - 17, back - 10.5, _BLACK)
    cut.block(2, 4, back - 15.3, back - 12.2, _BLACK)
    for n, colour in enumerate((_GLOW, _GREEN, _BLACK)):
        x, depth = 48 - 2 * n, cavity + 2 + 1.4 * n
        end = 92 - 2 * n
        cut.block(x, 0.7, cavity - 3, depth, colour)
        cut.block((x + end) / 2, end - x + 0.7, depth, depth + 0.7, colour)
        cut.block(end, 0.7, depth, back - 9, colour)
    cut.note(56, back - 4.5, "Pico, on a breadboard")
    cut.note(7, back - 5, "USB opening")


def _encoder(cut: _Section, thick: float) -> None:
    cut.block(_KNOB, 12, thick, thick + 6.5, (70, 110, 170))
    for leg in (-5, 0, 5):
        cut.block(_KNOB + leg, 0.6, thick + 6.5, thick + 10.5, _METAL)
    cut.block(_KNOB, 6.8, thick - 7, thick, _METAL)
    cut.block(_KNOB, 11, -2.4, 0, (130, 134, 142))
    cut.block(_KNOB, 6, -6, thick - 7, _METAL)
    cut.block(_KNOB, 20, -18, -5, (206, 168, 92))
    cut.note(_KNOB, thick + 14, "Encoder")
