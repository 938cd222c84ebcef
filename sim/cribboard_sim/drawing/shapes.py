"""What everything is drawn with, in millimetres, before it is written in any format."""

import math
from dataclasses import dataclass, field, replace
from typing import Literal

from cribboard_sim.boards.plane import Point, moved

Rgb = tuple[int, int, int]
Anchor = Literal["start", "middle", "end"]
SIDE_COLOURS: tuple[Rgb, ...] = ((196, 52, 40), (44, 98, 200), (222, 218, 208))
LAYER_COLOURS: dict[str, Rgb] = {"guide": (0, 102, 255), "engrave": (0, 0, 0), "cut": (255, 0, 0)}
HAIRLINE = 0.2


@dataclass(frozen=True)
class Circle:
    """`role` says what a cut is for."""

    at: Point
    diameter: float
    role: str = ""
    width: float = HAIRLINE


@dataclass(frozen=True)
class Line:
    points: list[Point]
    width: float = HAIRLINE
    closed: bool = False
    role: str = ""


@dataclass(frozen=True)
class Text:
    """`at` is level with the middle of its capitals. `angle` is clockwise, in degrees."""

    at: Point
    text: str
    size: float
    anchor: Anchor = "middle"
    angle: float = 0.0
    bold: bool = False

    @property
    def way(self) -> Point:
        """The direction in which it reads."""
        return math.cos(math.radians(self.angle)), math.sin(math.radians(self.angle))


@dataclass(frozen=True)
class Outlined:
    """Engraved words, as the closed edges of their letters."""

    words: str
    edges: list[list[Point]]


@dataclass(frozen=True)
class Patch:
    """An area of colour: stain or paint, which no tool cuts."""

    points: list[Point]
    colour: Rgb


Shape = Circle | Line | Text


@dataclass
class Sheet:
    """One flat piece, whose top left corner is at 0, 0. `notes` are printed beside it."""

    name: str
    size: Point
    cut: list[Shape] = field(default_factory=list)
    engrave: list[Shape] = field(default_factory=list)
    guide: list[Shape] = field(default_factory=list)
    patches: list[Patch] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    outlined: list[Outlined] = field(default_factory=list)

    def layers(self) -> dict[str, list[Shape]]:
        return {"guide": self.guide, "engrave": self.engrave, "cut": self.cut}


def shifted(sheet: Sheet, down: float) -> Sheet:
    def points(places: list[Point]) -> list[Point]:
        return [(x, y + down) for x, y in places]

    def shape(one: Shape) -> Shape:
        if isinstance(one, Line):
            return replace(one, points=points(one.points))
        return replace(one, at=points([one.at])[0])

    cut, engrave, guide = (
        list(map(shape, layer)) for layer in (sheet.cut, sheet.engrave, sheet.guide)
    )
    patches = [replace(patch, points=points(patch.points)) for patch in sheet.patches]
    return replace(sheet, cut=cut, engrave=engrave, guide=guide, patches=patches)


def barbs(tip: Point, way: Point, size: Point) -> list[Point]:
    """Return the head of an arrow. `size` is its length and its width."""
    return [moved(tip, way, -size[0], -size[1] / 2), tip, moved(tip, way, -size[0], size[1] / 2)]


def rounded_box(centre: Point, size: Point, radius: float) -> list[Point]:
    steps = 12 if radius > 3 else 4
    points = []
    for quarter, (across, down) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
        x = centre[0] + across * (size[0] / 2 - radius)
        y = centre[1] + down * (size[1] / 2 - radius)
        angles = ((quarter + step / steps) * math.pi / 2 for step in range(steps + 1))
        points += [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
    return points
