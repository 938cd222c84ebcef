"""How a piece is shared out among sheets of paper, at full size."""

import math
from dataclasses import dataclass

from cribboard_sim.boards.plane import Point

PAPERS = {"a4": (210.0, 297.0), "letter": (215.9, 279.4)}
MARGIN = 10.0  # more than home printers need
FOOTER = 23.0
OVERLAP = 14.0
_CLEAR = 2.0  # round the piece


@dataclass(frozen=True)
class Tiling:
    piece: Point
    page: Point

    @property
    def window(self) -> Point:
        """The size of what each page shows."""
        return self.page[0] - 2 * MARGIN, self.page[1] - 2 * MARGIN - FOOTER

    @property
    def columns(self) -> int:
        return self._count(0)

    @property
    def rows(self) -> int:
        return self._count(1)

    def corner(self, column: int, row: int) -> Point:
        """The point of the piece that is at the top left of this page's window."""
        return self._start(0, column), self._start(1, row)

    def _count(self, axis: int) -> int:
        length = self.piece[axis] + 2 * _CLEAR
        return max(1, math.ceil((length - OVERLAP) / (self.window[axis] - OVERLAP)))

    def _start(self, axis: int, index: int) -> float:
        step = self.window[axis] - OVERLAP
        spare = self._count(axis) * step + OVERLAP - self.piece[axis]
        return index * step - spare / 2


def tiling(piece: Point, paper: str) -> Tiling:
    """Whichever way round takes fewer pages."""
    short, long = PAPERS[paper]
    both = Tiling(piece, (long, short)), Tiling(piece, (short, long))
    return min(both, key=lambda way: way.columns * way.rows)
