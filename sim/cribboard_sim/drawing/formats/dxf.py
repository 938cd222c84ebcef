"""DXF in millimetres, with a layer each for cutting, engraving and guides."""

import io
import re

from ezdxf import units
from ezdxf.enums import TextEntityAlignment
from ezdxf.filemanagement import new

from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import Circle, Line, Sheet
from cribboard_sim.errors import InputError

_COLOUR_NUMBERS = {"guide": 5, "engrave": 7, "cut": 1}
_ALIGNMENTS = {
    "start": TextEntityAlignment.MIDDLE_LEFT,
    "middle": TextEntityAlignment.MIDDLE_CENTER,
    "end": TextEntityAlignment.MIDDLE_RIGHT,
}
_TEXT_CODES = re.compile(r"%%|%<|\^|\\[UM]\+", re.IGNORECASE)
_HEAVY = 0.5  # thinner lines are left to the tool's own width


def write(sheet: Sheet, floor: float) -> bytes:
    """A DXF's y runs upwards: it is 0 where the sheet's is `floor`."""

    def up(point: Point) -> Point:
        return round(point[0], 4), round(floor - point[1], 4)

    document = new("R2010", units=units.MM)
    for bold in (False, True):
        document.styles.add(_style(bold), font=f"{_style(bold)}.ttf")
    space = document.modelspace()
    for name, shapes in sheet.layers().items():
        document.layers.add(name, color=_COLOUR_NUMBERS[name])
        for shape in shapes:
            on = {"layer": name}
            if isinstance(shape, Circle):
                space.add_circle(up(shape.at), shape.diameter / 2, on)
            elif isinstance(shape, Line):
                line = space.add_lwpolyline(
                    map(up, shape.points), close=shape.closed, dxfattribs=on
                )
                line.dxf.const_width = shape.width if shape.width > _HEAVY else 0
            elif code := _TEXT_CODES.search(shape.text):
                raise InputError(f"a DXF reads {code[0]} as a code: reword that, or write an .svg")
            else:
                space.add_text(
                    shape.text,
                    height=shape.size * lettering.CAP_HEIGHT,
                    rotation=-shape.angle,
                    dxfattribs=on | {"style": _style(shape.bold)},
                ).set_placement(up(shape.at), align=_ALIGNMENTS[shape.anchor])
    for edge in (edge for words in sheet.outlined for edge in words.edges):
        space.add_lwpolyline(map(up, edge), close=True, dxfattribs={"layer": "engrave"})
    text = io.StringIO()
    document.write(text)
    return document.encode(text.getvalue())


def _style(bold: bool) -> str:
    return f"{lettering.FAMILY}-{'Bold' if bold else 'Regular'}"
