"""A frame maps spots (a track and a hole) to inks (a hue and a level). Unlisted holes are dark."""

from cribboard.colours import SIDE_HUES

if False:  # for the type checker
    Frame = dict[int, int]

TRACK = 128  # A spot is track * TRACK + hole.

_GHOST_HUES = tuple([(r // 2 + 50, g // 2 + 35, b // 2 + 60) for r, g, b in SIDE_HUES])
_SIGN_HUES = ((200, 80, 0), (0, 150, 110), (100, 0, 180), (255, 0, 0), (0, 255, 0), (0, 0, 255))
HUES = SIDE_HUES + _GHOST_HUES + _SIGN_HUES

# An ink is a hue's place in HUES, times 256, plus a level as the eye sees it, before gamma.
WHITE = 2 << 8  # The white side's hue serves for signs too.
GHOSTLY = len(SIDE_HUES) << 8  # Adding this to a side's hue gives its ghost's.
AMBER, TEAL, VIOLET, PURE_RED, PURE_GREEN, PURE_BLUE = range(2 * GHOSTLY, len(HUES) << 8, 1 << 8)

FRONT = 255
GHOST = 176
BACK = 140
SIGN = 92
FAINT = 64

BLINK_MS = 500
CELEBRATION_MS = 3000


def blink(now: int) -> bool:
    return now % (2 * BLINK_MS) < BLINK_MS
