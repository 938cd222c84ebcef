"""Cut-outs and words as areas, to join them or to keep them apart."""

from functools import lru_cache

import shapely

from cribboard_sim.boards.plane import corners, moved
from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import Circle, Line, Text

Cut = Circle | Line
LEAST_WOOD = 1.0


def area(cut: Cut) -> shapely.Geometry:
    return _disc(cut) if isinstance(cut, Circle) else shapely.polygons(cut.points)


@lru_cache(maxsize=2048)  # the layers share most of their circles
def _disc(circle: Circle) -> shapely.Geometry:
    return shapely.buffer(shapely.points(circle.at), circle.diameter / 2)


def words_area(text: Text) -> shapely.Geometry:
    """Return the box round its capitals."""
    width = lettering.width(text.text, text.size, text.bold)
    middle = moved(text.at, text.way, width * (0.5 - lettering.SHARE_BEFORE[text.anchor]))
    return shapely.Polygon(corners(middle, (width, text.size * lettering.CAP_HEIGHT), text.way))


def edges(region: shapely.Geometry, role: str = "") -> list[Line]:
    rings = shapely.get_rings(shapely.get_parts(region))
    return [Line([(x, y) for x, y in ring.coords[:-1]], closed=True, role=role) for ring in rings]


def joined(cuts: list[Cut]) -> list[Cut]:
    """Those with only a sliver of wood between them become one."""
    grown = [area(cut).buffer(LEAST_WOOD / 2) for cut in cuts]
    result: list[Cut] = []
    for region in shapely.get_parts(shapely.union_all(grown)):
        inside = [cut for cut, one in zip(cuts, grown, strict=True) if region.intersects(one)]
        result += inside if len(inside) == 1 else edges(region.buffer(-LEAST_WOOD / 2), "opening")
    return result
