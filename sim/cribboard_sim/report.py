"""What a board shows, as text for a recording or for the report of a failed test."""

from itertools import zip_longest

from cribboard.screen.page import COLUMNS
from cribboard_sim.bench import Bench
from cribboard_sim.machine.panel import HEIGHT, WIDTH

_CONSOLE_LINES = 20
_LONGEST_LINE = 200
# The place of each bit of a Braille character, across and down.
_DOTS = ((0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3))


def side_by_side(screen: str, tracks: str) -> list[str]:
    framed = [f"|{line:<{COLUMNS}}|" for line in screen.split("\n")] if screen else []
    rows = zip_longest(framed, tracks.split("\n"), fillvalue="")
    return [f"{left:<{COLUMNS + 2}}  {right}".rstrip() for left, right in rows]


def state(bench: Bench) -> str:
    """A screen with something on it that cannot be read is drawn."""
    screen = bench.screen()
    if "▒" in screen:
        lines = [*_drawn(bench.screen_pixels()), bench.tracks()]
    else:
        lines = side_by_side(screen, bench.tracks())
    if notes := bench.circuit.notes:
        lines += ["", *notes]
    console = [line[:_LONGEST_LINE] for line in bench.console.splitlines()[-_CONSOLE_LINES:]]
    lines += ["", "Its console ends:", *console] if console else ["", "It printed nothing."]
    tracebacks = bench.machine.tracebacks
    if tracebacks and tracebacks[-1].rstrip() not in "\n".join(console):
        lines += ["", "Its last traceback:", tracebacks[-1]]
    return "\n".join(lines)


def _drawn(pixels: bytes) -> list[str]:
    def cell(left: int, top: int) -> str:
        lit = (pixels[top // 8 * WIDTH + left + x] >> (top % 8 + y) & 1 for x, y in _DOTS)
        return chr(0x2800 + sum(dot << bit for bit, dot in enumerate(lit)))

    return [
        "|" + "".join(cell(left, top) for left in range(0, WIDTH, 2)) + "|"
        for top in range(0, HEIGHT, 4)
    ]
