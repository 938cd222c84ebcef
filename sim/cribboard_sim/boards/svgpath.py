"""Evenly spaced points along an SVG path."""

import math
import re
from bisect import bisect_right
from itertools import accumulate, pairwise

import svgelements

from cribboard_sim.boards.plane import Point, between, heading, moved

_STEPS_A_CURVE = (16, 256)  # fewer where there are many curves
_STEPS_IN_ALL = 2048
_PATH_DATA = re.compile(r"\s*[Mm][-+.,\s\dEeMmZzLlHhVvCcSsQqTtAa]*")
_TANGENT_MM = 1.0  # a direction is taken over this much each way, which rounds off a corner


class Route:
    """ValueError says what the path must be."""

    def __init__(self, path: object) -> None:
        self._line = _flatten(path)
        self._distances = [0.0, *accumulate(math.dist(*pair) for pair in pairwise(self._line))]
        self.start, self.end, self.length = self._line[0], self._line[-1], self._distances[-1]
        if not 0 < self.length < math.inf:
            raise ValueError("a line of some length")

    def spread(self, count: int, offset: float, short_by: float) -> list[Point]:
        """Return points from its start to `short_by` before its end, `offset` to its right."""

        def beside(distance: float) -> Point:
            way = heading(self._at(distance - _TANGENT_MM), self._at(distance + _TANGENT_MM))
            return moved(self._at(distance), way, 0, offset)

        used = self.length - short_by
        return [beside(used * index / max(count - 1, 1)) for index in range(count)]

    def _at(self, distance: float) -> Point:
        line, distances = self._line, self._distances
        distance = min(max(distance, 0.0), self.length)
        end = min(bisect_right(distances, distance), len(line) - 1)
        step = distances[end] - distances[end - 1]
        return between(line[end - 1], line[end], (distance - distances[end - 1]) / (step or 1))


def _flatten(path: object) -> list[Point]:
    malformed = ValueError('the d of an SVG path, such as "M 0 0 H 300"')
    if not (isinstance(path, str) and _PATH_DATA.fullmatch(path)):
        raise malformed
    if len(re.findall("[Mm]", path)) > 1:
        raise ValueError("one unbroken line, with one M: give each piece a run of its own")
    try:
        move, *segments = svgelements.Path(path)
        points = [move.end]
        least, most = _STEPS_A_CURVE
        for segment in segments:
            steps = max(least, min(most, _STEPS_IN_ALL // len(segments)))
            steps = 1 if isinstance(segment, svgelements.Linear) else steps
            points += [segment.point(step / steps) for step in range(1, steps + 1)]
        return [(float(point.x), float(point.y)) for point in points]
    except (ArithmeticError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise malformed from error  # the library raises whatever a missing number leads to
