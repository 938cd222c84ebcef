"""The board's face in millimetres, for the page, the pictures and the drilling template."""

import math
from dataclasses import dataclass
from typing import Any

from cribboard.rules.results import skunk_lines
from cribboard_sim.boards.boardfile import BoardFile

Point = tuple[float, float]

DENSE_PITCH = 1000 / 144
_LEAST_ROW_MM = 13.0  # a 12 mm strip, and a gap
_MARGIN = 17.0
_PART_SIZES = {
    "knob": (28.0, 28.0),
    "button": (17.0, 17.0),
    "screen": (72.0, 36.0),
    "keypad": (70.0, 77.0),
}
LABELS = {"ok": "OK", "undo": "Undo", "go": "Go", "up": "Up", "down": "Down"} | {
    f"side{n}": f"Side {n}" for n in (1, 2, 3)
}


@dataclass(frozen=True)
class Part:
    """`size` is the room that it is given, which for the screen is more than life size."""

    kind: str
    name: str
    at: Point
    size: Point


@dataclass(frozen=True)
class Mark:
    """A line across a street, with a label at its start."""

    start: Point
    end: Point
    label: str
    skunk: bool


class Face:
    def __init__(self, board: BoardFile, pitch: float = DENSE_PITCH) -> None:
        self.board = board
        self.pitch = pitch
        self.row = max(pitch, _LEAST_ROW_MM)
        runs = [[self._run(run) for run in track["runs"]] for track in board.data["tracks"]]
        xs, ys = zip(*(hole for track in runs for run in track for hole in run), strict=True)
        bends = 3 + 7.5 * len(runs)  # room for the turns at each end of the streets
        panel = (max(xs) + bends + 2, (min(ys) + max(ys)) / 2)
        parts = _parts(board.data, panel)

        left = min(min(xs) - bends, *(p.at[0] - p.size[0] / 2 - 10 for p in parts))
        top = min(min(ys) - _MARGIN, *(p.at[1] - p.size[1] / 2 - 10 for p in parts))
        self.width = (
            max(max(xs) + _MARGIN, *(p.at[0] + p.size[0] / 2 + _beside(p) for p in parts)) - left
        )
        self.height = max(max(ys) + _MARGIN, *(p.at[1] + p.size[1] / 2 + 10 for p in parts)) - top
        self.runs = [[[(x - left, y - top) for x, y in run] for run in track] for track in runs]
        self.holes = [[hole for run in track for hole in run] for track in self.runs]
        self.parts = [Part(p.kind, p.name, (p.at[0] - left, p.at[1] - top), p.size) for p in parts]

    def marks(self) -> list[Mark]:
        """A line after every fifth hole. Tracks that run side by side share theirs."""
        lap = len(self.holes[0]) - 1
        skunks = skunk_lines(121) if lap == 120 else skunk_lines(61)
        marks: list[Mark] = []
        for hole in range(5, lap + 1, 5):
            label = str(hole) if hole % 10 == 0 else ""
            if hole in skunks:
                label += " " + ("skunk", "double skunk")[skunks.index(hole)]
            lines = sorted(self._line_after(track, hole) for track in self.holes)
            lines.sort(key=lambda line: round(line[0][1], 3))
            start, end = lines[0]
            for next_start, next_end in lines[1:]:
                if math.dist(end, next_start) > self.row / 2:
                    marks.append(Mark(start, end, label, hole in skunks))
                    start = next_start
                end = next_end
            marks.append(Mark(start, end, label, hole in skunks))
        return marks

    def label_anchor(self, mark: Mark) -> str:
        """A long label at the end of a street reads inwards, clear of the bend."""
        return (
            "middle"
            if not mark.skunk
            else "start"
            if mark.start[0] < self.holes[0][14][0]
            else "end"
        )

    def _line_after(self, track: list[Point], hole: int) -> tuple[Point, Point]:
        (x0, y0), (x, y) = track[hole - 2], track[hole - 1]
        length = math.dist((x0, y0), (x, y)) or 1
        across = ((y0 - y) / length * self.row * 0.42, (x - x0) / length * self.row * 0.42)
        x, y = x + (x - x0) / 2, y + (y - y0) / 2
        first, second = sorted([(x - across[0], y - across[1]), (x + across[0], y + across[1])])
        return first, second

    def _run(self, run: dict[str, Any]) -> list[Point]:
        steps = abs(run["pixels"][1] - run["pixels"][0])
        (x0, y0), (x1, y1) = run["from"], run["to"]
        shares = [step / (steps or 1) for step in range(steps + 1)]
        return [
            ((x0 + (x1 - x0) * share) * self.pitch, (y0 + (y1 - y0) * share) * self.row)
            for share in shares
        ]


def _beside(part: Part) -> float:
    """The page puts a button each side of the knob."""
    return 20 if part.kind == "knob" else 12


def _parts(data: dict[str, Any], panel: Point) -> list[Part]:
    found = [(kind, kind, data[kind]) for kind in ("screen", "knob", "keypad") if data.get(kind)]
    found += [
        ("button", name, button)
        for name, button in data.get("buttons", {}).items()
        if "at" in button
    ]
    return [
        Part(kind, name, (panel[0] + part["at"][0], panel[1] + part["at"][1]), _PART_SIZES[kind])
        for kind, name, part in found
    ]
