"""Engraved words as shapes, since some laser software drops text."""

from dataclasses import replace
from functools import cache
from typing import Any

import shapely
from fontTools.pens.basePen import BasePen
from fontTools.ttLib import TTFont

from cribboard_sim.boards.plane import Point, between, moved
from cribboard_sim.drawing import areas, lettering
from cribboard_sim.drawing.shapes import Outlined, Sheet, Text

_CURVE_STEPS = 6
_TOLERANCE = 0.003  # of an em


class _Contours(BasePen):  # type: ignore[misc]
    """A glyph's curves as straight steps. The library names these methods."""

    def __init__(self, glyphs: Any) -> None:
        super().__init__(glyphs)
        self.found: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.found.append([point])

    def _lineTo(self, point: Point) -> None:
        self.found[-1].append(point)

    def _qCurveToOne(self, control: Point, end: Point) -> None:
        start = self.found[-1][-1]
        for share in (step / _CURVE_STEPS for step in range(1, _CURVE_STEPS + 1)):
            first, second = between(start, control, share), between(control, end, share)
            self.found[-1].append(between(first, second, share))


@cache
def _font(bold: bool) -> TTFont:
    return TTFont(lettering.font_file(bold))


@cache
def _glyph_names(bold: bool) -> dict[str, str]:
    return {chr(code): name for code, name in _font(bold).getBestCmap().items()}


@cache
def _glyph(letter: str, bold: bool) -> tuple[list[list[Point]], float]:
    """Return its edges and its width in ems, with y running up."""
    glyphs, em = _font(bold).getGlyphSet(), _font(bold)["head"].unitsPerEm
    glyph, pen = glyphs[_glyph_names(bold)[letter]], _Contours(glyphs)
    glyph.draw(pen)
    ink = shapely.Polygon()
    rings = [shapely.Polygon(points) for points in pen.found if len(points) > 2]
    for ring in sorted(rings, key=lambda ring: -ring.area):  # A counter is drawn anticlockwise.
        ink = ink - ring.buffer(0) if ring.exterior.is_ccw else ink | ring.buffer(0)
    edges = [] if ink.is_empty else areas.edges(ink.simplify(_TOLERANCE * em))
    return [[(x / em, y / em) for x, y in edge.points] for edge in edges], glyph.width / em


def outlined(sheet: Sheet) -> Sheet:
    """Return the sheet with no engraved text but what the font has no letters for."""
    result = replace(sheet, engrave=[], outlined=[])
    for shape in sheet.engrave:
        if isinstance(shape, Text):
            _set(shape, result)
        else:
            result.engrave.append(shape)
    return result


def _set(text: Text, sheet: Sheet) -> None:
    """From its first missing letter to its last it stays text, so a script keeps its own order."""
    words, bold = text.text, text.bold
    missing = [at for at, letter in enumerate(words) if letter not in _glyph_names(bold)]
    first, last = (missing[0], missing[-1] + 1) if missing else (len(words), len(words))
    before, kept, after = words[:first], words[first:last], words[last:]
    kept_width = lettering.width(kept, 1, bold)
    width = kept_width + sum(_glyph(letter, bold)[1] for letter in before + after)
    way, pen = text.way, -width * lettering.SHARE_BEFORE[text.anchor]

    def place(along: float, up: float) -> Point:
        down = lettering.CAP_HEIGHT / 2 - up
        return moved(text.at, way, text.size * along, text.size * down)

    def draw(letters: str) -> None:
        nonlocal pen
        edges = []
        for contours, advance in (_glyph(letter, bold) for letter in letters):
            edges += [[place(pen + x, y) for x, y in contour] for contour in contours]
            pen += advance
        if edges:
            sheet.outlined.append(Outlined(letters, edges))

    draw(before)
    if kept:
        middle = place(pen + kept_width / 2, lettering.CAP_HEIGHT / 2)
        sheet.engrave.append(replace(text, at=middle, text=kept, anchor="middle"))
        pen += kept_width
    draw(after)
