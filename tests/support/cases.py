"""Every shipped build's layers, drawn once for the tests that measure them."""

from functools import cache

import pytest

from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import case
from cribboard_sim.drawing.areas import area
from cribboard_sim.drawing.fittings import Choices

CHOICES = Choices(oled="2.42", names=("Margaret", "Mohammed", "Wolfgang"))
every_case = pytest.mark.parametrize(
    ("build", "pitch"), [(build, None) for build in boardfile.shipped()] + [("pico", 1000 / 60)]
)


@cache
def drawn(build, pitch):
    face = Face(boardfile.load(build), pitch)
    return face, {name: draw(face, CHOICES) for name, draw in case.LAYERS.items()}


def with_role(shapes, *roles):
    return [area(shape) for shape in shapes if getattr(shape, "role", "") in roles]


def cuts(sheet, *roles):
    return with_role(sheet.cut, *roles)


def openings(sheet):
    return [area(cut) for cut in sheet.cut if cut.role not in ("outline", "void")]
