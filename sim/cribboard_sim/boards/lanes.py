"""The line that each track follows, and the marks across it."""

import math
from dataclasses import dataclass
from itertools import pairwise

from cribboard.rules.results import skunk_lines
from cribboard_sim.boards.layout import Layout, Run
from cribboard_sim.boards.plane import Point, between, dot, heading, moved

_LEAD = 4.0  # a lane runs straight on for this much past a hole before it turns
_WIDEST_SEMICIRCLE = 32.0  # wider turns are flattened, to leave room for the controls
_TURN_STEPS = 48


@dataclass(frozen=True)
class Mark:
    """A line across a street. `kind` is "start", "five", "skunk" or "finish".

    `crossings` lie on its lanes, from left to right as the play goes by, which is along `way`.
    """

    kind: str
    label: str
    crossings: list[Point]
    way: Point


def lanes(layout: Layout) -> list[list[Point]]:
    lines = [_through_holes(track) for track in layout.runs]
    turns = [[at for at in range(len(line) - 1) if _turns_after(line, at)] for line in lines]
    widths = [
        math.dist(*line[at : at + 2]) for line, ats in zip(lines, turns, strict=True) for at in ats
    ]
    flatten = max(widths, default=0) > _WIDEST_SEMICIRCLE
    for line, places in zip(lines, turns, strict=True):
        for at in reversed(places):
            line[at + 1 : at + 1] = _turn(line[at - 1], line[at], line[at + 1], flatten)
    return lines


def _through_holes(track: list[Run]) -> list[Point]:
    return [point for run in track for point in run.curve or run.holes]


def _turns_after(line: list[Point], at: int) -> bool:
    """Whether a street ends at this point, and the next one comes back beside it."""
    if not 0 < at < len(line) - 2:
        return False
    before, across, after = (heading(*pair) for pair in pairwise(line[at - 1 : at + 3]))
    return dot(before, after) < -0.95 and abs(dot(before, across)) < 0.7


def _turn(before: Point, start: Point, end: Point, flatten: bool) -> list[Point]:
    width, way = math.dist(start, end), heading(before, start)
    reach = min(width / 2, 0.3 * width + 1) if flatten else width / 2
    angles = [math.pi * step / _TURN_STEPS for step in range(_TURN_STEPS + 1)]
    return [
        moved(
            between(start, end, (1 - math.cos(angle)) / 2),
            way,
            _LEAD + reach * abs(math.sin(angle)) ** (0.75 if flatten else 1),
        )
        for angle in angles
    ]


def marks(layout: Layout) -> list[Mark]:
    """At the start, after every fifth hole, and at the finish."""
    lap = len(layout.holes[0]) - 1
    found = _abreast(layout, 0, "start", "")
    skunks = dict(zip(skunk_lines(121), (" skunk", " double skunk"), strict=True))
    for hole in range(5, lap + 1, 5):
        scores = range(hole, 121, lap)  # a short board is numbered for both laps
        label = " · ".join(f"{score}{skunks.get(score, '')}" for score in scores)
        kind = "skunk" if skunks.keys() & scores else "five"
        found += _abreast(layout, hole, kind, label if hole % 10 == 0 else "")
    return found + _abreast(layout, lap + 1, "finish", "")


def _abreast(layout: Layout, hole: int, kind: str, label: str) -> list[Mark]:
    """Lanes that run side by side share a mark."""
    streets: list[tuple[list[Point], Point]] = []
    for holes in layout.holes:
        at, way = _crossing(holes, hole, layout.hole_diameter)
        reach = max(1.3 * layout.row, 3 * layout.hole_diameter, 2.2 * math.dist(*holes[:2]))
        for crossings, street_way in streets:
            beside = min(crossings, key=lambda other: math.dist(at, other))
            if math.dist(at, beside) <= reach and abs(dot(heading(at, beside), street_way)) < 0.3:
                crossings.append(at)
                break
        else:
            streets.append(([at], way))
    return [
        Mark(kind, label, sorted(crossings, key=lambda at: dot(at, (-way[1], way[0]))), way)
        for crossings, way in streets
    ]


def _crossing(holes: list[Point], hole: int, diameter: float) -> tuple[Point, Point]:
    """The place just after a hole, and the way of the play there. Hole 0 is before the first."""
    clear = max(_LEAD, diameter / 2 + 2)
    if hole == 0:
        way = heading(*holes[:2])
        return moved(holes[0], way, -clear), way
    if hole == len(holes) or _turns_after(holes, hole - 1):
        way = heading(*holes[hole - 2 : hole])
        return moved(holes[hole - 1], way, clear), way
    return between(holes[hole - 1], holes[hole]), heading(holes[hole - 1], holes[hole])
