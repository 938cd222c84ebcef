"""What the opponent's two choices share. Each is told only what a player in its chair could see.

With `luck=None` the opponent plays its best. With a whole number it is gentle, and its slips depend
on that number and the cards alone, so a game replayed after a power cut goes the same way.
"""

HOME_STRAIGHT = 30  # Once either side needs no more than this, the opponent plays for the win.


def misjudgement(luck: int, first: int, second: int) -> float:
    """Return a figure from 0 to 1 that looks random, for the gentle player to add to a choice."""
    mixed = luck % 10007 + 83 * first + 211 * second
    return mixed % 10007 * (mixed % 9973) % 101 / 100
