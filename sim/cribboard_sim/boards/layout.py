"""Where a board file puts its holes and controls, in millimetres. docs/boards.md has the rules."""

import math
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from cribboard.config.checks import Checker
from cribboard.config.matrix import Matrix
from cribboard.config.tracks import MOST_PIXELS
from cribboard_sim.boards import controls, streets
from cribboard_sim.boards.plane import Point, between, bounds
from cribboard_sim.boards.positions import FARTHEST
from cribboard_sim.errors import InputError

if TYPE_CHECKING:
    from cribboard_sim.boards.svgpath import Route

LARGEST = (2440, 1220)  # a sheet of plywood
DENSE_PITCH = 1000 / 144  # what the simulator shows of a strip whose pitch is not given
_MATRIX_PITCH = 10.0
_LEAST_ROW = 13.0  # a 12 mm strip, and a gap
_LEAST_WOOD = 0.5  # between two holes
_FINISH_GAP = 28.0  # This leaves room for the words FINISH and START on a closed path.
_CURVE_STEPS = 4  # points of a path's line for each of its holes


@dataclass(frozen=True)
class Run:
    """`kind` is "strip", "matrix" or "path". Only a path has a `curve`, through its holes."""

    kind: str
    holes: list[Point]
    curve: list[Point]


class Layout:
    """`data` has no malformed value. `pitch` overrides the file's own."""

    def __init__(self, data: dict[str, Any], pitch: float | None = None) -> None:
        panel = data.get("matrix")
        self.matrix = Matrix(panel, MOST_PIXELS, Checker(lambda _: None)) if panel else None
        usual = _MATRIX_PITCH if self.matrix else DENSE_PITCH
        self.pitch = pitch or float(data.get("pitch_mm", usual))
        self.row = self.pitch if self.matrix else max(self.pitch, _LEAST_ROW)
        self.hole_diameter = float(data.get("hole_mm", min(4.0, round(self.pitch * 0.6, 1))))
        self._least_apart = self.hole_diameter + _LEAST_WOOD
        self.runs = self._matrix_runs(self.matrix) if self.matrix else self._runs(data["tracks"])
        self.kinds = {run.kind for track in self.runs for run in track}
        self.holes = [[hole for run in track for hole in run.holes] for track in self.runs]
        _, top, right, bottom = bounds(hole for track in self.holes for hole in track)
        past_turns = right + 5 + 7.5 * len(self.holes), (top + bottom) / 2
        origin = (0.0, 0.0) if "path" in self.kinds else past_turns
        self.parts = controls.parts(data, origin, past_turns)
        self._check_holes()

    def check_size(self) -> None:
        lines = [run.curve or run.holes for track in self.runs for run in track]
        left, top, right, bottom = bounds(
            [*(point for line in lines for point in line), *(part.at for part in self.parts)]
        )
        width, height = right - left, bottom - top
        if max(width, height) > LARGEST[0] or min(width, height) > LARGEST[1]:
            cause = (
                "A run's from and to count LEDs and rows, not millimetres"
                if "strip" in self.kinds
                else "A path and each at are in millimetres, not pixels"
            )
            raise InputError(
                f"the layout is {width:.4g} by {height:.4g} mm, and the largest is"
                f" {LARGEST[0]} by {LARGEST[1]}. {cause}"
            )

    def _matrix_runs(self, matrix: Matrix) -> list[list[Run]]:
        return [
            [Run("matrix", [(x * self.pitch, y * self.pitch) for x, y in matrix.cells(lane)], [])]
            for lane in range(matrix.lanes)
        ]

    def _runs(self, tracks: list[Any]) -> list[list[Run]]:
        """Runs with no position are laid out below any that have one."""
        given = [track["runs"] for track in tracks]
        placed = [self._placed_runs(runs, f"tracks[{at}].runs") for at, runs in enumerate(given)]
        holes = [hole for runs in placed for run in runs if run for hole in run.holes]
        top = bounds(holes)[3] / self.row + streets.BETWEEN_STREETS if holes else 0
        return [
            [
                run or self._strip_run(unplaced, (x0, top + y0), (x1, top + y1))
                for run, unplaced, ((x0, y0), (x1, y1)) in zip(*track, strict=True)
            ]
            for track in zip(placed, given, streets.lay_out(given), strict=True)
        ]

    def _placed_runs(self, given: list[Any], key: str) -> list[Run | None]:
        routes = [_route(run) for run in given]
        runs: list[Run | None] = []
        for at, (run, route) in enumerate(zip(given, routes, strict=True)):
            if route is None:
                runs.append(self._strip_run(run, run["from"], run["to"]) if "to" in run else None)
                continue
            # A path that ends where the next begins, or where the track began, stops short.
            steps = streets.length(run) - 1
            short_by, following = 0.0, routes[(at + 1) % len(routes)]
            if following and math.dist(route.end, following.start) < self._least_apart:
                short_by = route.length / (steps + 1)
                if at == len(routes) - 1:
                    short_by = max(short_by, min(_FINISH_GAP, route.length / 2))
            curve = route.spread(steps * _CURVE_STEPS + 1, run.get("offset", 0), short_by)
            if max(map(abs, bounds(curve))) > 100 * FARTHEST:
                raise InputError(
                    f"{key}[{at}].path must be in millimetres, and within {LARGEST[0]} of them"
                )
            runs.append(Run("path", curve[::_CURVE_STEPS], curve))
        return runs

    def _strip_run(self, run: dict[str, Any], first: Point, last: Point) -> Run:
        """`first` and `last` are in LED spacings and rows."""
        ends = [(x * self.pitch, y * self.row) for x, y in (first, last)]
        steps = streets.length(run) - 1
        shares = [step / (steps or 1) for step in range(steps + 1)]
        return Run("strip", [between(ends[0], ends[1], share) for share in shares], [])

    def _check_holes(self) -> None:
        least = self._least_apart
        seen: dict[Point, list[tuple[Point, str]]] = {}  # by square, so that few are compared
        for track, places in enumerate(self.holes, 1):
            for hole, at in enumerate(places, 1):
                name, x, y = f"hole {hole} of track {track}", at[0] // least, at[1] // least
                for other_at, other in seen.get((x, y), ()):
                    if (apart := round(math.dist(at, other_at), 2)) < round(least, 2):
                        raise InputError(
                            f"{other} and {name} collide: their centres are {apart:g} mm apart,"
                            f" and {self.hole_diameter:g} mm holes need {round(least, 2):g}"
                        )
                for square in product((x - 1, x, x + 1), (y - 1, y, y + 1)):
                    seen.setdefault(square, []).append((at, name))


def _route(run: dict[str, Any]) -> "Route | None":
    """Return None for a straight piece of strip."""
    if "path" not in run:
        return None
    from cribboard_sim.boards.svgpath import Route  # Its library is slow to load.

    return Route(run["path"])
