"""The line that each track follows, and the marks across it."""

import math
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from statistics import median

from cribboard.rules.results import skunk_lines
from cribboard_sim.boards.layout import Layout, Run
from cribboard_sim.boards.plane import Point, between, dot, heading, moved

_LEAD = 4.0  # a lane runs straight on for this much past a hole before it turns
_WIDEST_SEMICIRCLE = 32.0  # wider turns are flattened, to leave room for the controls
_TURN_STEPS = 48
_LONGEST_STRIDE = 3  # A step from run to run is a gap if it is over this many usual ones.
_WIDEST_PATH_TURN = 64.0  # Two paths further apart than this are not streets of one layout.


@dataclass(frozen=True)
class Mark:
    """A line across a street. `kind` is "start", "five", "skunk" or "finish", or else "leave" or
    "rejoin" on the two sides of a gap.

    `crossings` lie on its lanes, from left to right as the play goes by, which is along `way`.
    A "leave" has the direction of the next piece as `onward`.
    """

    kind: str
    label: str
    crossings: list[Point]
    way: Point
    onward: Point | None = None


def lanes(layout: Layout) -> list[list[Point]]:
    """Return each track's line, unbroken."""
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


def pieces(line: list[Point], track: list[Run]) -> list[list[Point]]:
    """Return a track's line without the parts that would cross its gaps."""
    holes = [hole for run in track for hole in run.holes]
    ends = [0, *(at for gap in _gaps(track) for at in (gap - 1, gap)), len(holes) - 1]
    places = [line.index(holes[end]) for end in ends]
    return [line[first : last + 1] for first, last in zip(places[::2], places[1::2], strict=True)]


def _gaps(track: list[Run]) -> list[int]:
    """Return the holes after which the track jumps to a piece elsewhere."""
    holes = [hole for run in track for hole in run.holes]
    usual = median(math.dist(*pair) for pair in pairwise(holes))
    gaps = []
    for run, hole in zip(track[:-1], accumulate(len(run.holes) for run in track), strict=False):
        longest = _LONGEST_STRIDE * usual
        if _turns_after(holes, hole - 1):
            longest = max(longest, _WIDEST_PATH_TURN) if run.kind == "path" else math.inf
        if math.dist(holes[hole - 1], holes[hole]) > longest:
            gaps.append(hole)
    return gaps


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
    """At the start, after every fifth hole, on both sides of a gap, and at the finish."""
    tracks = [
        _Track(holes, _gaps(runs)) for holes, runs in zip(layout.holes, layout.runs, strict=True)
    ]
    holes = len(layout.holes[0])
    lap = holes - holes % 60
    found = _abreast(layout, tracks, 0, "start", "START")
    skunks = dict(zip(skunk_lines(121), (" skunk", " double skunk"), strict=True))
    for hole in range(5, lap + 1, 5):
        scores = range(hole, 121, lap)  # a short board is numbered for both laps
        label = " · ".join(f"{score}{skunks.get(score, '')}" for score in scores)
        kind = "skunk" if skunks.keys() & scores else "five"
        found += _abreast(layout, tracks, hole, kind, label if hole % 10 == 0 else "")
    for hole in sorted({gap for track in tracks for gap in track.gaps}):
        parted = [track for track in tracks if hole in track.gaps]
        rejoins = _abreast(layout, parted, hole, "rejoin", f"FROM {hole}")
        for mark in _abreast(layout, parted, hole, "leave", f"TO {hole + 1}"):
            found.append(replace(mark, onward=heading(mark.crossings[0], rejoins[0].crossings[0])))
        found += rejoins
    return found + _abreast(layout, tracks, holes, "finish", "FINISH")


def signposts(track: list[Run]) -> list[tuple[Point, Point]]:
    """Return the two holes that each arrow stands between: early in every ten, and in one run."""
    steps = [step for run in track for step in (*pairwise(run.holes), None)]
    return [step for step in steps[1::10] if step]


@dataclass(frozen=True)
class _Track:
    holes: list[Point]
    gaps: list[int]

    def crossing(self, hole: int, clear: float, before_next: bool) -> tuple[Point, Point]:
        """Return the place just after a hole, or just before the next, and the way of the play."""
        holes = self.holes
        if before_next:
            way = heading(*holes[min(hole, len(holes) - 2) :][:2])
            return moved(holes[hole], way, -clear), way
        if hole == len(holes) or hole in self.gaps or _turns_after(holes, hole - 1):
            way = heading(*holes[max(hole - 2, 0) :][:2])
            return moved(holes[hole - 1], way, clear), way
        return between(holes[hole - 1], holes[hole]), heading(holes[hole - 1], holes[hole])


def _abreast(layout: Layout, tracks: list[_Track], hole: int, kind: str, label: str) -> list[Mark]:
    """Lanes that run side by side share a mark."""
    streets: list[tuple[list[Point], Point]] = []
    clear = max(_LEAD, layout.hole_diameter / 2 + 2)
    for track in tracks:
        at, way = track.crossing(hole, clear, before_next=kind in ("start", "rejoin"))
        reach = max(1.3 * layout.row, 3 * layout.hole_diameter, 2.2 * math.dist(*track.holes[:2]))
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
