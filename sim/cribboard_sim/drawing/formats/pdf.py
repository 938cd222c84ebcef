"""PDF for a home printer: a piece is tiled at full size, and a card fills one page."""

import io
from functools import cache
from itertools import product

from reportlab.lib.units import mm
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont
from reportlab.pdfgen.canvas import Canvas

from cribboard_sim.boards.plane import Point, bounds, corners
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.formats import spread
from cribboard_sim.drawing.formats.tiles import FOOTER, MARGIN, OVERLAP, Tiling, tiling
from cribboard_sim.drawing.shapes import LAYER_COLOURS, Circle, Line, Rgb, Shape, Sheet, Text
from cribboard_sim.errors import InputError

MOST_PAGES = 60  # for one piece
TARGET_DIAMETER = 6.6  # of an alignment mark
_GREY = (90, 90, 90)
_JOINING = "Trim along the dashed lines, lay each page over the one before, and match the targets."


@cache
def _font(bold: bool) -> TTFont:
    font = TTFont(f"{lettering.FAMILY}{'-Bold' * bold}", lettering.font_file(bold))
    pdfmetrics.registerFont(font)
    return font


class _Document:
    """Draws in millimetres from the top left corner of the page."""

    def __init__(self, title: str) -> None:
        self._file = io.BytesIO()
        self.canvas = Canvas(self._file, invariant=True, initialFontName=_font(False).fontName)
        self.canvas.setTitle(title)
        self.canvas.setAuthor("")
        self.canvas.setViewerPreference("PrintScaling", "None")

    def begin_page(self, size: Point) -> None:
        self.canvas.setPageSize((size[0] * mm, size[1] * mm))
        self.canvas.transform(mm, 0, 0, -mm, 0, size[1] * mm)

    def finish(self) -> bytes:
        self.canvas.save()
        return self._file.getvalue()

    def sheet(self, sheet: Sheet) -> None:
        for patch in sheet.patches:
            self._colour(patch.colour)
            self.canvas.drawPath(self.path(patch.points, closed=True), stroke=0, fill=1)
        for name, shapes in sheet.layers().items():
            self.shapes(shapes, LAYER_COLOURS[name])

    def shapes(self, shapes: list[Shape], colour: Rgb) -> None:
        self._colour(colour)
        for shape in shapes:
            if isinstance(shape, Text):
                self._text(shape)
                continue
            self.canvas.setLineWidth(shape.width)
            if isinstance(shape, Circle):
                self.canvas.circle(*shape.at, shape.diameter / 2)
            else:
                self.canvas.drawPath(self.path(shape.points, shape.closed))

    def path(self, points: list[Point], closed: bool) -> object:
        path = self.canvas.beginPath()
        path.moveTo(*points[0])
        for point in points[1:]:
            path.lineTo(*point)
        if closed:
            path.close()
        return path

    def _colour(self, colour: Rgb) -> None:
        shares = [channel / 255 for channel in colour]
        self.canvas.setStrokeColorRGB(*shares)
        self.canvas.setFillColorRGB(*shares)

    def _text(self, text: Text) -> None:
        font, canvas = _font(text.bold), self.canvas
        for letter in text.text:
            if ord(letter) not in font.face.charToGlyph:
                raise InputError(
                    f"a PDF's typeface has Latin, Greek and Cyrillic letters, but no {letter}:"
                    " write an .svg, which uses your computer's fonts"
                )
        share = lettering.SHARE_BEFORE[text.anchor]
        canvas.saveState()
        canvas.translate(*text.at)
        canvas.scale(1, -1)
        canvas.rotate(-text.angle)
        canvas.setFont(font.fontName, text.size)
        left = -share * font.stringWidth(text.text, text.size)
        canvas.drawString(left, -text.size * lettering.CAP_HEIGHT / 2, text.text)
        canvas.restoreState()


def page(title: str, sheet: Sheet) -> bytes:
    document = _Document(title)
    document.begin_page(sheet.size)
    document.sheet(sheet)
    return document.finish()


def tiled(title: str, sheets: list[Sheet], paper: str) -> bytes:
    tiles = tiling(sheets[0].size, paper)
    each = tiles.rows * tiles.columns
    if each > MOST_PAGES:
        raise InputError(
            f"{each} pages a layer is over the limit of {MOST_PAGES}: write an .svg or a .dxf"
        )
    document = _Document(title)
    places = product(sheets, range(tiles.rows), range(tiles.columns))
    for number, (sheet, row, column) in enumerate(places, 1):
        document.begin_page(tiles.page)
        _window(document, sheet, tiles, tiles.corner(column, row))
        _alignment(document, tiles, column, row)
        where = f"row {row + 1} of {tiles.rows}, column {column + 1} of {tiles.columns}"
        heading = f"{title}: the {sheet.name}, seen from above · {where}"
        notes = [*sheet.notes, spread.KEY, *[_JOINING] * (each > 1)]
        footer = _footer(tiles, heading, f"page {number} of {each * len(sheets)}", " ".join(notes))
        document.shapes(footer, (0, 0, 0))
        document.canvas.showPage()
    return document.finish()


def _window(document: _Document, sheet: Sheet, tiles: Tiling, corner: Point) -> None:
    (left, top), (width, height), canvas = corner, tiles.window, document.canvas

    def in_view(shapes: list[Shape]) -> list[Shape]:
        return [shape for shape in shapes if _meets(shape, left, top, left + width, top + height)]

    canvas.saveState()
    canvas.translate(MARGIN - left, MARGIN - top)
    frame = corners((left + width / 2, top + height / 2), tiles.window)
    canvas.clipPath(document.path(frame, closed=True), stroke=0)
    cut, engrave, guide = map(in_view, (sheet.cut, sheet.engrave, sheet.guide))
    document.sheet(Sheet(sheet.name, sheet.size, cut, engrave, guide, sheet.patches))
    for hole in cut:
        if isinstance(hole, Circle):  # for the centre punch
            document.shapes(_cross(hole.at, min(hole.diameter / 2 - 0.5, 2.5)), (0, 0, 0))
    canvas.restoreState()


def _meets(shape: Shape, left: float, top: float, right: float, bottom: float) -> bool:
    if isinstance(shape, Line):
        points, reach = shape.points, shape.width
    elif isinstance(shape, Circle):
        points, reach = [shape.at], shape.diameter / 2
    else:
        points, reach = [shape.at], shape.size * len(shape.text)
    x0, y0, x1, y1 = bounds(points)
    return x0 - reach < right and x1 + reach > left and y0 - reach < bottom and y1 + reach > top


def _cross(at: Point, reach: float) -> list[Shape]:
    x, y = at
    return [
        Line([(x - reach, y), (x + reach, y)], 0.1),
        Line([(x, y - reach), (x, y + reach)], 0.1),
    ]


def _alignment(document: _Document, tiles: Tiling, column: int, row: int) -> None:
    """Targets in the middle of each overlap, where the next page has them too."""
    width, height = tiles.window
    targets = corners(
        (MARGIN + width / 2, MARGIN + height / 2), (width - OVERLAP, height - OVERLAP)
    )
    for at in targets:
        document.shapes([Circle(at, TARGET_DIAMETER), *_cross(at, 5)], _GREY)
    (left, top), _, (right, bottom), _ = targets
    trims: list[Shape] = [Line([(left, top), (left, bottom)])] * (column > 0)
    trims += [Line([(left, top), (right, top)])] * (row > 0)
    document.canvas.setDash(1.5, 1.5)
    document.shapes(trims, _GREY)
    document.canvas.setDash()


def _footer(tiles: Tiling, heading: str, number: str, notes: str) -> list[Shape]:
    top, right = tiles.page[1] - MARGIN - FOOTER, tiles.page[0] - MARGIN
    lines = lettering.wrap(notes, 2.6, tiles.window[0])
    return [
        Text((MARGIN, top + 3.5), heading, 3.2, "start", bold=True),
        *(Text((MARGIN, top + 8 + 3.3 * n), line, 2.6, "start") for n, line in enumerate(lines)),
        *spread.scale_bar(MARGIN, top + FOOTER),
        Text((right, top + FOOTER - 1), number, 3.2, "end", bold=True),
    ]
