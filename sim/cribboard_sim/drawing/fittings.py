"""The bought parts' sizes in millimetres, and what the maker chooses.

The sizes are typical of what is sold. None was measured from a real part.
"""

from dataclasses import dataclass

from cribboard_sim.boards.controls import Part
from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing.shapes import Circle, Line, rounded_box


@dataclass(frozen=True)
class Oled:
    glass: Point
    module: Point  # with room to spare, since the glass is seldom in the middle


OLEDS = {
    "0.96": Oled((26.7, 19.3), (32, 34)),
    "1.3": Oled((34.5, 23.0), (40, 40)),
    "2.42": Oled((60.5, 37.0), (74, 46)),
}
LAYER_NAMES = ("face", "diffuser", "spacer", "gasket", "carrier", "cavity", "pocket", "back")
THICKNESSES = (2, 10)
SCREW_HOLE = 3.2  # for M3
BUSHING_GRIP = 4.0  # an EC11's 7 mm thread, less its washer and nut
ENCODER_BODY = (20.0, 20.0)  # with its legs
CONTROLLER_ROOMS = {"half-size breadboard": (85.0, 56.0), "controller": (56.0, 26.0)}
BOOTSEL_FROM_END = 17.0  # of the controller's room
BOOTSEL_HOLE = 20.0  # This takes a fingertip, and allows for a breadboard that is a little askew.
USB_PLUG = (30.0, 14.0)
POWER_BANKS = ((150.0, 72.0), (110.0, 68.0))  # a slim 10,000 mAh, and a 5,000 mAh
BANK_HEIGHT = 17.0
ROCKER = (19.2, 13.0, 30.0)  # a KCD1's opening, and its depth with wires on its tabs
EYE = 12.0
CAVITY_DEPTH = 15.0
POCKET_DEPTH = 18.0
BREADBOARD_HEIGHT = 9.0
JUMPER_PLUG, JUMPER_BEND = 14.0, 6.0
CAPACITOR_HEIGHT = 22.0  # upright, on 2 mm of leg
BUTTON_DEPTH = 30.0
NUT = 2.4
FOOT = 20.0  # across
STRIP_WIDTH = 12.0
GASKET = 1.0  # This holds the spacer clear of the small parts between the LEDs.
FILM = 0.1
_SHAFTS = {"knob": 7.0, "button": 12.0}
_BUTTON_NUT = 18.0
_GLASS_PLAY = 0.6
_RIBBON = (24.0, 3.0)


@dataclass(frozen=True)
class Choices:
    thickness: float = 3.0
    oled: str = "0.96"
    dedication: str = ""
    names: tuple[str, ...] = ()


def cut_out(part: Part, choices: Choices) -> Circle | Line:
    """In the face."""
    if part.kind == "screen":
        width, height = OLEDS[choices.oled].glass
        return _slot(part, part.at, (width + _GLASS_PLAY, height + _GLASS_PLAY), 0.5)
    if part.kind == "keypad":
        return _slot(part, (part.at[0], part.at[1] + part.size[1] / 2 + 2), _RIBBON, 1)
    return Circle(part.at, _SHAFTS[part.kind], part.kind)


def clearance(part: Part, choices: Choices) -> Circle | Line:
    """In the layers under the face, which alone holds the controls."""
    if part.kind == "screen":
        return _slot(part, part.at, OLEDS[choices.oled].module, 2)
    if part.kind == "knob":
        return _slot(part, part.at, ENCODER_BODY, 2)
    if part.kind == "button":
        return Circle(part.at, _BUTTON_NUT, part.kind)
    return cut_out(part, choices)


def _slot(part: Part, at: Point, size: Point, radius: float) -> Line:
    return Line(rounded_box(at, size, radius), closed=True, role=part.kind)
