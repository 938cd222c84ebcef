"""The board's face in millimetres from its top left corner.

This one geometry feeds the simulator's page, the pictures, the templates and the case.
"""

import math
from dataclasses import replace

from cribboard_sim.boards import lanes, legend_band
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.controls import Part
from cribboard_sim.boards.layout import Layout, Run
from cribboard_sim.boards.plane import Point, bounds, corners
from cribboard_sim.drawing import inscription
from cribboard_sim.drawing.shapes import Text

LABELS = {"ok": "OK", "undo": "Undo", "go": "Go", "up": "Up", "down": "Down"} | {
    f"side{n}": f"Side {n}" for n in (1, 2, 3)
}
RIM = 13.0  # bare all round, for the screws and the case's wall
CORNER_RADIUS = 10.0
SCREW_INSET = 8.0
_LONGEST_SPAN = 170.0  # between screws
_BESIDE_LANES = (1.0, 6.5)  # across and down, for the numbers
# Round each kind of part: its label, its bezel, or the buttons that the page puts beside a knob.
_BESIDE_PARTS = {"knob": (10, 7), "button": (2, 2), "screen": (3, 5), "keypad": (3, 6)}


class Face:
    """`holes` has each track's, in the order of play. `pitch` overrides the board file's."""

    loop_number_size = 3.3  # The page makes the numbers round a loop larger than a template does.

    def __init__(self, board: BoardFile, pitch: float | None = None) -> None:
        layout = Layout(board.data, pitch)
        self.board = board
        self.matrix, self.kinds = layout.matrix, layout.kinds
        self.pitch, self.row, self.hole_diameter = layout.pitch, layout.row, layout.hole_diameter
        self.lane_width = layout.hole_diameter + (1.4 if layout.matrix else 2.4)
        lines, marks = lanes.lanes(layout), lanes.marks(layout)
        columns, rows = (self.matrix.columns, self.matrix.rows) if self.matrix else (0, 0)
        grid = [(x * self.pitch, y * self.pitch) for x in range(columns) for y in range(rows)]

        left, top, right, bottom = bounds(self._extent(lines, marks, grid, layout.parts))
        self.width = math.ceil(right - left + 2 * RIM)
        self.height = math.ceil(bottom - top + 2 * RIM)
        self.legend: list[Text] = []
        if not board.build.screen:
            corner = (RIM + 2, self.height - RIM + 2)
            depth = legend_band.depth(self.width)
            self.legend = inscription.fitted(corner, (self.width - 2 * corner[0], depth - 2))
            self.height += depth

        def placed(points: list[Point]) -> list[Point]:
            return [(x - left + RIM, y - top + RIM) for x, y in points]

        self.holes = [placed(track) for track in layout.holes]
        self.runs = [
            [Run(run.kind, placed(run.holes), placed(run.curve)) for run in track]
            for track in layout.runs
        ]
        self.grid = placed(grid)  # every LED of a matrix, under a hole or not
        self.pieces = [  # Each track's line is in one piece unless it has a gap.
            [placed(piece) for piece in lanes.pieces(line, track)]
            for line, track in zip(lines, layout.runs, strict=True)
        ]
        self.lanes = [piece for track in self.pieces for piece in track]
        self.marks = [replace(mark, crossings=placed(mark.crossings)) for mark in marks]
        self.parts = [replace(part, at=placed([part.at])[0]) for part in layout.parts]
        self.screws = self._screws()

    def _extent(
        self,
        lines: list[list[Point]],
        marks: list[lanes.Mark],
        grid: list[Point],
        parts: list[Part],
    ) -> list[Point]:
        across, down = (self.lane_width + 2 * room for room in _BESIDE_LANES)
        if "path" in self.kinds:
            across = down
        rooms = [(point, (across, down)) for line in lines for point in line]
        ends = [mark for mark in marks if mark.kind in ("start", "finish")]
        rooms += [(at, (12.0, 12.0)) for mark in ends for at in mark.crossings]
        rooms += [(at, (self.pitch + 2, self.pitch + 2)) for at in grid]
        for part in parts:
            x, y = _BESIDE_PARTS[part.kind]
            if part.kind == "button" and part.name not in ("side1", "side2"):
                y = 7  # This button's label goes under it. A side's goes beside it.
            rooms.append((part.at, (part.size[0] + 2 * x, part.size[1] + 2 * y)))
        return [corner for at, size in rooms for corner in corners(at, size)]

    def _screws(self) -> list[Point]:
        """An odd number of spans a side keeps the middles free, for words and the power bank."""

        def along(length: float) -> list[float]:
            spans = math.ceil((length - 2 * SCREW_INSET) / _LONGEST_SPAN) | 1
            return [SCREW_INSET + (length - 2 * SCREW_INSET) * n / spans for n in range(spans + 1)]

        xs, ys = along(self.width), along(self.height)
        return [(x, y) for x in xs for y in ys if x in (xs[0], xs[-1]) or y in (ys[0], ys[-1])]
