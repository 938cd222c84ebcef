"""Points in millimetres, seen from above, with y running down the face."""

import math
from collections.abc import Iterable

Point = tuple[float, float]


def heading(start: Point, end: Point) -> Point:
    """A step of one millimetre from `start` towards `end`."""
    length = math.dist(start, end)
    return ((end[0] - start[0]) / length, (end[1] - start[1]) / length) if length else (1.0, 0.0)


def moved(point: Point, way: Point, ahead: float, right: float = 0.0) -> Point:
    return point[0] + way[0] * ahead - way[1] * right, point[1] + way[1] * ahead + way[0] * right


def between(start: Point, end: Point, share: float = 0.5) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def dot(first: Point, second: Point) -> float:
    return first[0] * second[0] + first[1] * second[1]


def corners(centre: Point, size: Point, way: Point = (1.0, 0.0)) -> list[Point]:
    signs = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return [moved(centre, way, x * size[0] / 2, y * size[1] / 2) for x, y in signs]


def bounds(points: Iterable[Point]) -> tuple[float, float, float, float]:
    """Left, top, right and bottom."""
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)
