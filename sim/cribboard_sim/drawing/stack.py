"""The case's heights in millimetres, for one thickness of sheet."""

import math
from dataclasses import dataclass

from cribboard_sim.drawing import fittings

_SCREW_STEP = 5  # Screws are sold in lengths this far apart.
_LEAST_FOOT = 8
_OFF_THE_TABLE = 3


@dataclass(frozen=True)
class Stack:
    """The wall is in two parts: the cavity above, with the switch, and the pocket below."""

    thickness: float

    @property
    def cavity_sheets(self) -> int:
        return math.ceil(fittings.CAVITY_DEPTH / self.thickness)

    @property
    def pocket_sheets(self) -> int:
        return math.ceil(fittings.POCKET_DEPTH / self.thickness)

    def depths(self) -> dict[str, tuple[float, float]]:
        """Return each layer's top and bottom, measured down from the top of the face."""
        sheets = {"cavity": self.cavity_sheets, "pocket": self.pocket_sheets}
        thin = {"diffuser": fittings.FILM, "gasket": fittings.GASKET}
        found, top = {}, 0.0
        for name in fittings.LAYER_NAMES:
            found[name] = top, top + thin.get(name, sheets.get(name, 1) * self.thickness)
            top = found[name][1]
        return found

    @property
    def height(self) -> float:
        return self.depths()["back"][1]

    @property
    def screw(self) -> int:
        return math.ceil((self.height + fittings.NUT) / _SCREW_STEP) * _SCREW_STEP

    @property
    def foot(self) -> int:
        """The least height that keeps the screws' ends and their nuts off the table."""
        return max(_LEAST_FOOT, math.ceil(self.screw - self.height + _OFF_THE_TABLE))
