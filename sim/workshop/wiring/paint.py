"""Parts and wires as patches of colour."""

import math
from itertools import pairwise

from cribboard_sim.boards.plane import Point, between, corners, heading
from cribboard_sim.drawing.shapes import Patch, Rgb, rounded_box

COLOURS = {"5 V": (220, 50, 40), "3.3 V": (240, 150, 30), "GND": (70, 70, 76)}
SIGNAL = (40, 150, 90)


def block(at: Point, size: Point, colour: Rgb, radius: float = 1) -> Patch:
    return Patch(rounded_box(at, size, radius), colour)


def dot(at: Point, diameter: float, colour: Rgb) -> Patch:
    return block(at, (diameter, diameter), colour, diameter / 2)


def wire(points: list[Point], colour: Rgb) -> list[Patch]:
    lengths = [
        Patch(corners(between(a, b), (math.dist(a, b), 1.1), heading(a, b)), colour)
        for a, b in pairwise(points)
    ]
    return lengths + [dot(at, 2.2, colour) for at in (points[0], points[-1])]
