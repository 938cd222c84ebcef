"""Where the controller, the power bank and the switch go, as seen from above.

The controller hangs face down under the carrier. Every lead then stays with the top of the case,
and BOOTSEL faces the back. The places depend on the face alone, so that layers which are drawn
at different times agree.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import shapely

from cribboard_sim.boards.face import RIM, Face
from cribboard_sim.boards.plane import Point, between, bounds, corners, moved
from cribboard_sim.drawing import fittings, leds
from cribboard_sim.drawing.areas import area
from cribboard_sim.errors import InputError

RAIL = 6.0  # on each side of the pocket
_CLEAR = 2.0
_BANK_PLAY = 2.0
_LEAD_SLACK = 50.0  # for the way to its own hole of the breadboard, and a bend at each end
_LEAD_STEP = 100  # Jumper leads are sold in lengths this far apart.
_BESIDE_SCREW = 6.0

Box = tuple[float, float, float, float]  # left, top, right and bottom


@dataclass(frozen=True)
class Controller:
    """Its USB socket is on the left."""

    name: str
    at: Point
    size: Point

    @property
    def socket(self) -> Point:
        return self.at[0] - self.size[0] / 2, self.at[1]

    @property
    def bootsel(self) -> Point:
        return self.socket[0] + fittings.BOOTSEL_FROM_END, self.at[1]

    def boxes(self) -> list[Box]:
        """Return the room that it takes, and that its USB plug takes."""
        plug = (self.socket[0] - fittings.USB_PLUG[0] / 2, self.at[1])
        return [bounds(corners(self.at, self.size)), bounds(corners(plug, fittings.USB_PLUG))]


@dataclass(frozen=True)
class Opening:
    """A gap in the wall, whose middle is at `mouth` on the case's edge."""

    mouth: Point
    inwards: Point

    def at(self, depth: float, along: float = 0) -> Point:
        return moved(self.mouth, self.inwards, depth, along)

    def box(self, start: float, end: float, width: float, along: float = 0) -> Box:
        return bounds(
            corners(self.at((start + end) / 2, along), (end - start, width), self.inwards)
        )


@dataclass(frozen=True)
class Pocket(Opening):
    """The bank goes in sockets first."""

    bank: Point  # its length and its width

    @property
    def width(self) -> float:
        return self.bank[1] + _BANK_PLAY

    def room(self) -> Box:
        """Return what it takes with its rails and the bank's plug."""
        return self.box(0, self.bank[0] + fittings.USB_PLUG[0], self.width + 2 * RAIL)


@dataclass(frozen=True)
class Switch(Opening):
    """Beside it on the wall is an eye, to which the USB cable is tied."""

    eye_along = 22.0

    @property
    def eye(self) -> Point:
        return self.at(RIM + fittings.EYE / 2, self.eye_along)

    def boxes(self) -> list[Box]:
        width, _, depth = fittings.ROCKER
        eye = self.box(RIM, RIM + fittings.EYE, fittings.EYE, self.eye_along)
        return [self.box(0, depth, width + 2 * _BESIDE_SCREW), eye]


@dataclass(frozen=True)
class Interior:
    controller: Controller
    pocket: Pocket | None
    switch: Switch


@lru_cache(maxsize=1)
def plan(face: Face) -> Interior:
    largest = fittings.Choices(oled=max(fittings.OLEDS, key=float))
    controls = [area(fittings.clearance(part, largest)).bounds for part in face.parts]
    wired = [area(cut).bounds for cut in leds.pixel_holes(face) + leds.wire_slots(face)]
    # A panel's lead can be led out along the near edge of its window, so the rest may be covered.
    for left, top, right, bottom in (area(cut).bounds for cut in leds.lead_windows(face)):
        wired.append((left, bottom - (bottom - top) / 4, right, bottom))
    controller, pocket = _controller_and_pocket(face, controls, wired)
    taken = [*controls, *wired, *controller.boxes(), *([pocket.room()] if pocket else [])]
    return Interior(controller, pocket, _switch(face, taken, controller.socket))


def lead_length(face: Face, controller: Controller) -> int:
    """Return the length of jumper lead that reaches every control."""
    ends = (_middle(area(fittings.cut_out(part, fittings.Choices())).bounds) for part in face.parts)
    longest = max(math.dist(controller.at, end) for end in ends) + _LEAD_SLACK
    return math.ceil(longest / _LEAD_STEP) * _LEAD_STEP


def _middle(box: Box) -> Point:
    return between(box[:2], box[2:])


def _controller_and_pocket(
    face: Face, controls: list[Box], wired: list[Box]
) -> tuple[Controller, Pocket | None]:
    """A breadboard matters most, then a pocket, then short leads, and then a large bank."""
    target = _middle(bounds(part.at for part in face.parts))
    inside = shapely.box(RIM, RIM, face.width - RIM, face.height - RIM)
    pockets = [one for one in _pockets(face) if not _meets(one.room(), controls)]
    for name, size in fittings.CONTROLLER_ROOMS.items():
        boxes = Controller(name, (0, 0), size).boxes()
        free = inside - _blocked(boxes, [*controls, *wired, *_walls(face)])
        if free.is_empty:
            continue
        alone = Controller(name, _nearest(free, target), size)
        shortest, pairs = lead_length(face, alone), []
        for pocket in pockets:
            if not (beside := free - _blocked(boxes, [pocket.room()])).is_empty:
                pairs.append((Controller(name, _nearest(beside, target), size), pocket))
                if lead_length(face, pairs[-1][0]) <= shortest:
                    break
        return min(pairs, key=lambda pair: lead_length(face, pair[0])) if pairs else (alone, None)
    raise InputError("the case has no room for a controller: move the controls apart")


def _pockets(face: Face) -> Iterator[Pocket]:
    """Yield each place between two screws, with the larger bank and the left-hand end first."""
    width, height = face.width, face.height
    xs, ys = (sorted(set(axis)) for axis in zip(*face.screws, strict=True))
    inside = shapely.box(0, 0, width, height)
    for bank in fittings.POWER_BANKS:
        half = Pocket((0, 0), (1, 0), bank).width / 2 + RAIL + _BESIDE_SCREW

        def places(screws: list[float], half: float = half) -> list[float]:
            spans = [(a + half, b - half) for a, b in pairwise(screws) if b - a >= 2 * half]
            return [at for first, last in spans for at in ((first + last) / 2, first, last)]

        for pocket in (
            *(Pocket((0, y), (1, 0), bank) for y in places(ys)),
            *(Pocket((x, 0), (0, 1), bank) for x in places(xs)),
            *(Pocket((width, y), (-1, 0), bank) for y in places(ys)),
        ):
            if inside.covers(shapely.box(*pocket.box(0, bank[0] + fittings.USB_PLUG[0] + RIM, 1))):
                yield pocket


def _switch(face: Face, taken: list[Box], target: Point) -> Switch:
    """Return the free place nearest to the target in the far wall, or else in the near one."""
    screws = [(x, y, x, y) for x, y in face.screws]
    for y, inwards in ((0, (0, 1)), (face.height, (0, -1))):
        wall = shapely.LineString([(RIM, y), (face.width - RIM, y)])
        free = wall - _blocked(
            Switch((0, 0), inwards).boxes(), [*taken, *screws, *_walls(face)[:2]]
        )
        if not free.is_empty:
            return Switch(_nearest(free, target), inwards)
    raise InputError("the case has no room for a power switch: move the controls apart")


def _walls(face: Face) -> list[Box]:
    """The two ends come first."""
    width, height = face.width, face.height
    return [
        (0, 0, RIM, height),
        (width - RIM, 0, width, height),
        (0, 0, width, RIM),
        (0, height - RIM, width, height),
    ]


def _blocked(thing: list[Box], obstacles: list[Box]) -> shapely.Geometry:
    """Return every place where a thing, drawn about 0, 0, would come too near an obstacle."""
    return shapely.union_all(
        [
            shapely.box(
                left - x1 - _CLEAR, top - y1 - _CLEAR, right - x0 + _CLEAR, bottom - y0 + _CLEAR
            )
            for x0, y0, x1, y1 in thing
            for left, top, right, bottom in obstacles
        ]
    )


def _meets(box: Box, obstacles: list[Box]) -> bool:
    return bool(_blocked([box], obstacles).contains(shapely.Point(0, 0)))


def _nearest(free: shapely.Geometry, target: Point) -> Point:
    x, y = shapely.shortest_line(free, shapely.Point(target)).coords[0]
    return x, y
