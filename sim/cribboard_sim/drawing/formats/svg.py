"""SVG in millimetres, with a layer each for cutting, engraving and guides."""

from typing import Any

import drawsvg

from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import LAYER_COLOURS, Circle, Outlined, Rgb, Shape, Sheet, Text

_INKSCAPE = "http://www.inkscape.org/namespaces/inkscape"


def write(sheet: Sheet, border: float = 0) -> bytes:
    width, height = (round(length + 2 * border, 1) for length in sheet.size)
    drawing = drawsvg.Drawing(
        width,
        height,
        origin=(-border, -border),
        font_family=f"{lettering.FAMILY}, Arial, sans-serif",
        xmlns__inkscape=_INKSCAPE,
    )
    drawing.set_render_size(f"{width}mm", f"{height}mm")
    for name, shapes in sheet.layers().items():
        colour = _hex(LAYER_COLOURS[name])
        layer = drawsvg.Group(
            id=name, fill="none", stroke=colour, inkscape__groupmode="layer", inkscape__label=name
        )
        for patch in sheet.patches if name == "guide" else ():
            layer.append(_lines(patch.points, True, fill=_hex(patch.colour), stroke="none"))
        layer.extend(_element(shape, colour) for shape in shapes)
        layer.extend(_letters(words, colour) for words in sheet.outlined if name == "engrave")
        drawing.append(layer)
    return f"{drawing.as_svg()}\n".encode()


def _element(shape: Shape, colour: str) -> Any:
    if isinstance(shape, Text):
        x, y = _rounded(shape.at)
        return drawsvg.Text(
            shape.text,
            round(shape.size, 2),
            x,
            round(y + shape.size * lettering.CAP_HEIGHT / 2, 3),
            fill=colour,
            stroke="none",
            text_anchor=shape.anchor,
            font_weight="bold" if shape.bold else None,
            transform=f"rotate({shape.angle:.2f} {x} {y})" if shape.angle else None,
        )
    style = {"stroke_width": shape.width, "class_": shape.role or None}
    if isinstance(shape, Circle):
        return drawsvg.Circle(*_rounded(shape.at), round(shape.diameter / 2, 3), **style)
    return _lines(shape.points, shape.closed, **style)


def _letters(outlined: Outlined, colour: str) -> Any:
    steps = (" ".join("{},{}".format(*_rounded(at)) for at in edge) for edge in outlined.edges)
    path = drawsvg.Path(
        " ".join(f"M{edge}Z" for edge in steps), fill=colour, fill_rule="evenodd", stroke="none"
    )
    path.append_title(outlined.words)
    return path


def _lines(points: list[Point], closed: bool, **style: Any) -> Any:
    return drawsvg.Lines(*(mm for point in points for mm in _rounded(point)), close=closed, **style)


def _rounded(point: Point) -> Point:
    return round(point[0], 3) + 0.0, round(point[1], 3) + 0.0  # adding zero turns -0.0 into 0.0


def _hex(colour: Rgb) -> str:
    return "#" + bytes(colour).hex()
