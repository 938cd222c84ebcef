"""The legend, set in columns, for the face of a board with no screen."""

import re
from dataclasses import dataclass

from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import lettering

_SIZE = 3.4
_LEADING = 4.5
_GUTTER = 8.0
_LEAST_COLUMN = 120.0
_INDENT = 7.0


@dataclass(frozen=True)
class Entry:
    """Some words. `at` is the middle of their left edge."""

    at: Point
    text: str
    size: float
    bold: bool = False


def split_hole(line: str) -> tuple[str, str]:
    """A line of the legend as its hole's number, if it has one, and the rest."""
    hole, rest = re.findall(r"(\d*)\s*(.*)", " ".join(line.split()))[0]
    return hole, re.sub(r"(?<=[,:.] )(\d+) ", "\\1\N{NO-BREAK SPACE}", rest)


def legend(corner: Point, width: float) -> tuple[list[Entry], float]:
    """Its entries, and how far down from `corner` they reach."""
    from cribboard_sim.drawing import legend  # it loads most of the firmware

    left, top = corner
    heading = lettering.wrap(legend.HOW_TO_READ, _SIZE, width)
    entries = [
        Entry((left, top + _LEADING * (n + 0.5)), text, _SIZE) for n, text in enumerate(heading)
    ]
    count = max(1, int(width // _LEAST_COLUMN))
    column = (width + _GUTTER) / count
    blocks = [
        (hole, lettering.wrap(rest, _SIZE, column - _GUTTER - _INDENT))
        for hole, rest in map(split_hole, legend.lines())
    ]
    depth = _shallowest([len(lines) for _, lines in blocks], count)
    row = 0
    for hole, lines in blocks:
        if row + len(lines) > depth:
            left, row = left + column, 0
        y = top + _LEADING * (len(heading) + 1 + row)
        entries += [Entry((left, y), hole, _SIZE, bold=True)] * bool(hole)
        entries += [
            Entry((left + _INDENT, y + _LEADING * n), text, _SIZE) for n, text in enumerate(lines)
        ]
        row += len(lines)
    return entries, _LEADING * (len(heading) + depth + 0.5)


def _shallowest(blocks: list[int], columns: int) -> int:
    """The fewest lines a column that take these blocks, in order and unbroken."""

    def columns_needed(depth: int) -> int:
        needed, row = 1, 0
        for lines in blocks:
            needed, row = (needed + 1, lines) if row + lines > depth else (needed, row + lines)
        return needed

    return next(n for n in range(max(blocks), sum(blocks) + 1) if columns_needed(n) <= columns)
