"""The screen and the tracks as text that reads in a diff."""

from collections.abc import Iterable
from functools import cache, lru_cache

from cribboard.colours import COLOURS
from cribboard.lights.inks import HUES
from cribboard.screen import font
from cribboard.screen.page import COLUMNS, ROWS
from cribboard_sim.driving import terminal_text
from cribboard_sim.machine.circuit import Colour
from cribboard_sim.machine.panel import HEIGHT, WIDTH
from cribboard_sim.sources import FIRMWARE

_SYMBOLS = dict(
    zip(
        font.SUITS + font.RULE + font.POINTER + font.UP + font.FULL,
        "♣♦♥♠─▸▔█",
        strict=True,
    )
)
_FRAMES = {font.CARD: "╭──╮│  ││  │╰──╯", font.SLOT: "┌╌╌┐╎  ╎╎  ╎└╌╌┘"}
# A letter for each of the firmware's hues: the sides, their ghosts, the signs, and the primaries.
_HUE_LETTERS = "".join(name[0].lower() for name in COLOURS) + "o" * len(COLOURS) + "atv" + "rgb"


@cache
def _tiles() -> dict[bytes, int]:
    """Each tile's number, by its six columns of pixels."""
    columns = (FIRMWARE / "screen" / "font.bin").read_bytes()
    tiles = {columns[at * font.WIDTH : (at + 1) * font.WIDTH]: at for at in range(font.TILES)}
    return tiles | {bytes(font.WIDTH): ord(" ")}


@cache
def _big_glyphs() -> list[tuple[int, bytes, str]]:
    """Width in cells, tiles, and the text that stands for them."""
    large = [(3, font.LARGE[12 * n : 12 * n + 12], f"    {n}       ") for n in range(10)]
    medium = [
        (2, font.MEDIUM[4 * at : 4 * at + 4], ("10" if letter == "T" else letter).ljust(4))
        for at, letter in enumerate(font.MEDIUM_LETTERS)
    ]
    return (
        large
        + medium
        + [(2, font.PIPS[2 * at : 2 * at + 2], suit + "─") for at, suit in enumerate("♣♦♥♠")]
    )


@lru_cache(maxsize=64)
def screen(pixels: bytes) -> str:
    """Large characters come out as plain ones, and a cell that is in neither font as ▒."""
    ours = _in_our_font(pixels) if pixels else ""
    if "▒" not in ours:
        return ours
    texts, rest = terminal_text.find(pixels)
    lines = _in_our_font(rest).split("\n")
    for text in sorted(texts, key=lambda text: text.left):
        row, start = text.middle * ROWS // HEIGHT, text.left // font.WIDTH
        line = lines[row].ljust(start)
        lines[row] = line[:start] + text.words + line[start + len(text.words) :]
    return "\n".join(lines)


def _in_our_font(pixels: bytes) -> str:
    starts = (
        row * WIDTH + 1 + column * font.WIDTH for row in range(ROWS) for column in range(COLUMNS)
    )
    return text_of([_tiles().get(pixels[at : at + font.WIDTH], 0) for at in starts])


def text_of(page: Iterable[int]) -> str:
    """`page` has the number of each cell's tile."""
    cells = list(page)
    names = {code: chr(code) for code in range(32, 127)} | {ord(k): v for k, v in _SYMBOLS.items()}
    names |= dict(enumerate(font.ACCENTED, font.FIRST_ACCENTED))
    for tiles, drawn in _FRAMES.items():
        names = dict(zip(tiles, drawn, strict=True)) | names
    text = [names.get(cell, "▒") for cell in cells]
    for width, tiles, stands_for in _big_glyphs():
        offsets = [at // width * COLUMNS + at % width for at in range(len(tiles))]
        for corner in range(len(cells) - offsets[-1]):
            if cells[corner] == tiles[0] and all(
                cells[corner + offset] == tile for offset, tile in zip(offsets, tiles, strict=True)
            ):
                for offset, letter in zip(offsets, stands_for, strict=True):
                    text[corner + offset], cells[corner + offset] = letter, 0
    lines = ["".join(text[at : at + COLUMNS]) for at in range(0, len(text), COLUMNS)]
    return "\n".join(
        _join_digits(line, cells[row * COLUMNS :]).rstrip() for row, line in enumerate(lines)
    )


def _join_digits(line: str, cells: list[int]) -> str:
    """Close the gaps inside a large number, and keep what follows in its place."""
    letters = list(line)
    for at in range(1, len(line)):
        if cells[at] == 0 and letters[at].isalnum():
            to = at
            while to > 0 and letters[to - 1] == " " and cells[to - 1] == 0:
                to -= 1
            if (
                0 < to < at
                and cells[to - 1] == 0
                and (letters[to - 1].isalnum() or letters[to - 1] in "+-")
            ):
                letters[to], letters[at] = letters[at], " "
    return "".join(letters)


def tracks(lit: list[dict[int, Colour]], holes: int) -> str:
    """A line a street. A capital is a bright light, a small letter a dim one; see the manual."""
    brightest = max((sum(colour) for track in lit for colour in track.values()), default=0)
    lines = []
    for number, track in enumerate(lit, 1):
        letters = "".join(
            _letter(track[hole], brightest) if hole in track else "."
            for hole in range(1, holes + 1)
        )
        for first in range(0, holes - 1, 30):
            end = holes if first + 31 == holes else first + 30
            fives = " ".join(letters[at : min(at + 5, end)] for at in range(first, end, 5))
            lines.append(f"{number if first == 0 else ' '} {first + 1:3} {fives}")
    return "\n".join(lines)


def _letter(colour: Colour, brightest: int) -> str:
    def distance(hue: tuple[int, ...]) -> float:
        return sum(abs(a / sum(hue) - b / sum(colour)) for a, b in zip(hue, colour, strict=True))

    letter = _HUE_LETTERS[HUES.index(min(HUES, key=distance))]
    return letter.upper() if sum(colour) >= max(brightest * 0.7, 24) else letter
