"""The legend, set in columns, for the face of a board with no screen."""

import re
from dataclasses import replace

from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import Text

# The leading, the gutter, the least column and the indent are in ems.
_LEADING = 1.32
_GUTTER = 2.4
_LEAST_COLUMN = 29
_INDENT = 2.0
_SIZES = [size / 20 for size in range(68, 0, -1)]


def _split_hole(line: str) -> tuple[str, str]:
    """A line of the legend as its hole's number, if it has one, and the rest, ready to wrap."""
    hole, rest = re.findall(r"(\d*)\s*(.*)", " ".join(line.split()))[0]
    return hole, re.sub(r"(?<=[,:.] )(\d+) ", "\\1\N{NO-BREAK SPACE}", rest)


def fitted(corner: Point, room: Point) -> list[Text]:
    """Return the legend's words, as large as the room allows."""
    settings = (legend(corner, room[0], size) for size in _SIZES)
    return next(words for words, depth in settings if depth <= room[1])


def legend(corner: Point, width: float, size: float) -> tuple[list[Text], float]:
    """Its words, and how far down from `corner` they reach."""
    from cribboard_sim.drawing import legend  # it loads most of the firmware

    (left, top), leading = corner, _LEADING * size

    def paragraph(x: float, row: float, lines: list[str]) -> list[Text]:
        rows = enumerate(lines)
        return [Text((x, top + leading * (row + n)), line, size, "start") for n, line in rows]

    heading = lettering.wrap(legend.HOW_TO_READ, size, width)
    words = paragraph(left, 0.5, heading)
    count = max(1, int(width / size // _LEAST_COLUMN))
    column = (width + _GUTTER * size) / count
    blocks = [
        (hole, lettering.wrap(rest, size, column - (_GUTTER + _INDENT) * size))
        for hole, rest in map(_split_hole, legend.lines())
    ]
    depth = _shallowest([len(lines) for _, lines in blocks], count)
    row = 0
    for hole, lines in blocks:
        if row + len(lines) > depth:
            left, row = left + column, 0
        first = len(heading) + 1 + row
        words += [replace(text, bold=True) for text in paragraph(left, first, hole.split())]
        words += paragraph(left + _INDENT * size, first, lines)
        row += len(lines)
    return words, leading * (len(heading) + depth + 0.5)


def _shallowest(blocks: list[int], columns: int) -> int:
    """The fewest lines a column that take these blocks, in order and unbroken."""

    def columns_needed(depth: int) -> int:
        needed, row = 1, 0
        for lines in blocks:
            needed, row = (needed + 1, lines) if row + lines > depth else (needed, row + lines)
        return needed

    return next(n for n in range(max(blocks), sum(blocks) + 1) if columns_needed(n) <= columns)
