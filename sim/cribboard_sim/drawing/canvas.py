"""Drawing on an image, in millimetres."""

import math
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import Circle, Line, Shape, Text

Fill = tuple[int, ...]


@lru_cache(maxsize=16)
def _font(bold: bool, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(lettering.font_file(bold), max(pixels, 1))


class Canvas:
    def __init__(self, image: Image.Image, scale: float) -> None:
        self._draw = ImageDraw.Draw(image, "RGBA")
        self._scale = scale

    def disc(self, at: Point, radius: float, fill: Fill) -> None:
        self._draw.ellipse(self._box(at, (2 * radius, 2 * radius)), fill)

    def plate(self, at: Point, size: Point, radius: float, fill: Fill) -> None:
        self._draw.rounded_rectangle(self._box(at, size), radius * self._scale, fill)

    def area(self, points: list[Point], fill: Fill) -> None:
        self._draw.polygon(self._scaled(points), fill)

    def shape(self, shape: Shape, fill: Fill) -> None:
        if isinstance(shape, Text):
            self._text(shape, fill)
            return
        width = max(round(shape.width * self._scale), 1)
        if isinstance(shape, Circle):
            size = shape.diameter + shape.width
            self._draw.ellipse(self._box(shape.at, (size, size)), outline=fill, width=width)
        elif isinstance(shape, Line):
            points = shape.points + shape.points[:1] * shape.closed
            self._draw.line(self._scaled(points), fill, width)

    def _text(self, text: Text, fill: Fill) -> None:
        font = _font(text.bold, text.size * self._scale)
        anchor = {"start": "ls", "middle": "ms", "end": "rs"}[text.anchor]
        drop = text.size * self._scale * lettering.CAP_HEIGHT / 2
        ((x, y),) = self._scaled([text.at])
        if not text.angle:
            self._draw.text((x, y + drop), text.text, fill, font, anchor)
            return
        reach = math.ceil(font.getlength(text.text) + font.size)
        stencil = Image.new("L", (2 * reach, 2 * reach))
        ImageDraw.Draw(stencil).text((reach, reach + drop), text.text, 255, font, anchor)
        stencil = stencil.rotate(-text.angle, Image.Resampling.BILINEAR)
        self._draw.bitmap((round(x) - reach, round(y) - reach), stencil, fill)

    def _scaled(self, points: list[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _box(self, at: Point, size: Point) -> list[Point]:
        (x, y), (width, height) = at, size
        return self._scaled([(x - width / 2, y - height / 2), (x + width / 2, y + height / 2)])
