"""A frame maps spots (a track and a hole) to inks (a hue and a level). Unlisted holes are dark."""

if False:  # for the type checker
    Frame = dict[int, int]

TRACK = 128  # A spot is track * TRACK + hole.

# In the order of preferences.COLOURS. Red, blue and white differ for every common kind of colour
# blindness, and the channels of each hue add up to about the same, so no side outshines another.
_SIDE_HUES = ((255, 20, 0), (0, 56, 255), (88, 88, 88), (0, 255, 16), (160, 120, 0), (190, 10, 90))
_GHOST_HUES = tuple([(r // 2 + 50, g // 2 + 35, b // 2 + 60) for r, g, b in _SIDE_HUES])
_SIGN_HUES = ((200, 80, 0), (0, 150, 110), (100, 0, 180), (255, 0, 0), (0, 255, 0), (0, 0, 255))
HUES = _SIDE_HUES + _GHOST_HUES + _SIGN_HUES

# An ink is a hue plus a level. Levels are as the eye sees them, before gamma.
WHITE = 2 << 8
GHOSTLY = 6 << 8  # Adding this to a side's hue gives its ghost's.
AMBER, TEAL, VIOLET, PURE_RED, PURE_GREEN, PURE_BLUE = range(12 << 8, 18 << 8, 1 << 8)

FRONT = 255
GHOST = 176
BACK = 140
SIGN = 92
FAINT = 64

BLINK_MS = 500
CELEBRATION_MS = 3000


def blink(now: int) -> bool:
    return now % (2 * BLINK_MS) < BLINK_MS
