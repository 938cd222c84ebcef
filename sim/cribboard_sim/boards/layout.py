"""Where a board file puts its holes and controls, in millimetres. docs/boards.md has the rules."""

import math
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING, Any

from cribboard.build import KNOBS
from cribboard.config.matrix import Matrix
from cribboard.config.tracks import MOST_PIXELS
from cribboard_sim.boards.plane import Point, between, bounds
from cribboard_sim.errors import InputError

if TYPE_CHECKING:
    from cribboard_sim.boards.svgpath import Route

LARGEST = (2440, 1220)  # a sheet of plywood
PITCHES = (4, 50)
DENSE_PITCH = 1000 / 144  # what the simulator shows of a strip whose pitch is not given
_MATRIX_PITCH = 10.0
_LEAST_ROW = 13.0  # a 12 mm strip, and a gap
_LEAST_WOOD = 0.5  # between two holes
_FARTHEST = 2500
_FINISH_GAP = 28.0  # This leaves room for the words FINISH and START on a closed path.
_CURVE_STEPS = 4  # points of a path's line for each of its holes

# The room that each kind of part is given. The screen's is more than life size, so that it can be
# read in the simulator, and is enough for the largest real one.
ROOM = {
    "knob": (28.0, 28.0),
    "button": (17.0, 17.0),
    "screen": (72.0, 36.0),
    "keypad": (70.0, 77.0),
}


@dataclass(frozen=True)
class Part:
    """A knob's `name` is "knob" or "knob2", and `switch` the control that pushing it works."""

    kind: str
    name: str
    at: Point
    size: Point
    switch: str = ""


@dataclass(frozen=True)
class Run:
    """`kind` is "strip", "matrix" or "path". Only a path has a `curve`, through its holes."""

    kind: str
    holes: list[Point]
    curve: list[Point]


class Layout:
    """`data` has passed the firmware's checks. `pitch` overrides the file's own."""

    def __init__(self, data: dict[str, Any], pitch: float | None = None) -> None:
        self.matrix = Matrix(data["matrix"], MOST_PIXELS) if data.get("matrix") else None
        usual = _MATRIX_PITCH if self.matrix else DENSE_PITCH
        self.pitch = pitch or _number(data.get("pitch_mm", usual), "pitch_mm", *PITCHES)
        self.row = self.pitch if self.matrix else max(self.pitch, _LEAST_ROW)
        usual = min(4.0, round(self.pitch * 0.6, 1))
        self.hole_diameter = _number(data.get("hole_mm", usual), "hole_mm", 1, 20)
        self._least_apart = self.hole_diameter + _LEAST_WOOD
        self.runs = self._matrix_runs(self.matrix) if self.matrix else self._runs(data["tracks"])
        self.kinds = {run.kind for track in self.runs for run in track}
        self.holes = [[hole for run in track for hole in run.holes] for track in self.runs]
        self.parts = _parts(data, self._controls_origin())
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
        return [
            self._track(
                {f"tracks[{number}].runs[{at}]": run for at, run in enumerate(track["runs"])}
            )
            for number, track in enumerate(tracks)
        ]

    def _track(self, given: dict[str, Any]) -> list[Run]:
        """`given` has each run by the key that a complaint would name."""
        routes = [_route(run, key) for key, run in given.items()]
        runs = []
        for at, ((key, run), route) in enumerate(zip(given.items(), routes, strict=True)):
            steps = abs(run["pixels"][1] - run["pixels"][0])
            if route is None:
                runs.append(self._strip_run(run, key, steps))
                continue
            # A path that ends where the next begins, or where the track began, stops short.
            short_by, following = 0.0, routes[(at + 1) % len(routes)]
            if following and math.dist(route.end, following.start) < self._least_apart:
                short_by = route.length / (steps + 1)
                if at == len(routes) - 1:
                    short_by = max(short_by, min(_FINISH_GAP, route.length / 2))
            offset = _number(run.get("offset", 0), f"{key}.offset", -100, 100)
            curve = route.spread(steps * _CURVE_STEPS + 1, offset, short_by)
            if max(map(abs, bounds(curve))) > 100 * _FARTHEST:
                raise InputError(
                    f"{key}.path must be in millimetres, and within {LARGEST[0]} of them"
                )
            runs.append(Run("path", curve[::_CURVE_STEPS], curve))
        return runs

    def _strip_run(self, run: dict[str, Any], key: str, steps: int) -> Run:
        (x0, y0), (x1, y1) = (_place(run.get(end), f"{key}.{end}") for end in ("from", "to"))
        ends = (x0 * self.pitch, y0 * self.row), (x1 * self.pitch, y1 * self.row)
        return Run("strip", [between(*ends, step / (steps or 1)) for step in range(steps + 1)], [])

    def _controls_origin(self) -> Point:
        if "path" in self.kinds:
            return 0.0, 0.0
        _, top, right, bottom = bounds(hole for track in self.holes for hole in track)
        return right + 5 + 7.5 * len(self.holes), (top + bottom) / 2  # past the turns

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


def _route(run: dict[str, Any], key: str) -> "Route | None":
    """Return None for a straight piece of strip."""
    if not run.keys() & {"path", "offset"}:
        return None
    from cribboard_sim.boards.svgpath import Route  # Its library is slow to load.

    if run.keys() & {"from", "to"}:
        raise InputError(f"{key} must have either from and to, or a path and its offset")
    try:
        return Route(run.get("path"))
    except ValueError as error:
        raise InputError(f"{key}.path must be {error}") from error


def _parts(data: dict[str, Any], origin: Point) -> list[Part]:
    def part(kind: str, name: str, given: dict[str, Any], key: str, switch: str = "") -> Part:
        x, y = _place(given.get("at"), f"{key}.at")
        return Part(kind, name, (origin[0] + x, origin[1] + y), ROOM[kind], switch)

    buttons = dict(data.get("buttons", {}))
    parts = [part(kind, kind, data[kind], kind) for kind in ("screen", "keypad") if data.get(kind)]
    knobs = [name for name in KNOBS if data.get(name)]
    for name, switch in zip(
        knobs, ("side1", "side2") if len(knobs) == 2 else ("ok",), strict=False
    ):
        is_its_own = switch in buttons and "at" not in buttons[switch]
        parts.append(part("knob", name, data[name], name, switch if is_its_own else ""))
        if is_its_own:
            del buttons[switch]
    return parts + [part("button", name, buttons[name], f"buttons.{name}") for name in buttons]


def _is_number(given: object, least: float, most: float) -> bool:
    return isinstance(given, int | float) and not isinstance(given, bool) and least <= given <= most


def _number(given: Any, key: str, least: float, most: float) -> float:
    if not _is_number(given, least, most):
        raise InputError(f"{key} must be a number from {least} to {most}")
    return float(given)


def _place(given: Any, key: str) -> Point:
    is_pair = isinstance(given, list) and len(given) == 2
    if not (is_pair and all(_is_number(number, -_FARTHEST, _FARTHEST) for number in given)):
        raise InputError(f"{key} must be [x, y], each from -{_FARTHEST} to {_FARTHEST}")
    return given[0], given[1]
