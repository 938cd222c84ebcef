"""How a lit LED is shown on a monitor."""

from cribboard_sim.machine.circuit import Colour

_FAINTEST = 0.36  # the eye sees an LED at its lowest step far better than a monitor would show


def as_seen(colour: Colour) -> tuple[Colour, float]:
    """An LED's hue on a monitor, and how strong it looks from 0 to 1."""
    red, green, blue = (round(255 * (channel / max(colour)) ** 0.6) for channel in colour)
    return (red, green, blue), min(_FAINTEST + (1 - _FAINTEST) * (sum(colour) / 110) ** 0.6, 1.0)
