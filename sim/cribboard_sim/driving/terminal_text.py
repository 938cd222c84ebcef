"""Finds text in CircuitPython's `terminalio` font among a screen's pixels.

A picture here is one integer, a column after another, so that a shift moves it and `&` cuts it.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from typing import NamedTuple

from cribboard_sim import sources
from cribboard_sim.machine.panel import HEIGHT, WIDTH

_CELL_WIDTH, _CELL_HEIGHT = 6, 12
# A character is known by the eight rows that capitals fill. A close line may overlap the others.
_BODY_TOP, _BODY_HEIGHT = 2, 8
_SCALES = range(1, HEIGHT // _BODY_HEIGHT + 1)
_STRIDE = 2 * HEIGHT  # Spare rows keep a cell's overhang out of the next column.
_GLYPH = re.compile(r"ENCODING (\d+)\n.*?BITMAP\n(.*?)ENDCHAR", re.DOTALL)


class Text(NamedTuple):
    words: str
    left: int
    middle: int  # the row of pixels
    ink: int
    cells: int  # every pixel of the characters' cells


class _Character(NamedTuple):
    x: int
    letter: str
    ink: int
    alone: bool  # whether nothing else is drawn in its cell, or runs into it from the left


def find(pixels: bytes) -> tuple[list[Text], bytes]:
    """The texts, light or dark and at any scale, and the pixels that are left without them."""
    picture = sum(int.from_bytes(pixels[x::WIDTH], "little") << x * _STRIDE for x in range(WIDTH))
    candidates = [
        text
        for inked in (picture, picture ^ _block(WIDTH, HEIGHT))
        for scale in _SCALES
        for text in _texts(inked, scale)
    ]
    found, taken = [], 0
    # A hyphen is also an underscore set higher up, so the reading with the most ink wins.
    for text in sorted(candidates, key=lambda text: (-text.ink.bit_count(), text.words)):
        if not text.ink & taken:
            found.append(text)
            taken |= text.ink | text.cells
    columns = _columns(picture & ~taken)
    return found, bytes(column >> top & 255 for top in range(0, HEIGHT, 8) for column in columns)


def _texts(picture: int, scale: int) -> Iterator[Text]:
    by_body, columns = _glyphs_by_body(), _columns(picture)
    for top in range(scale):
        # Every `scale`th row of each column, as a column of its own.
        shrunk = [int(f"{column >> top:0{HEIGHT}b}"[::-scale][::-1], 2) for column in columns]
        for row in range((HEIGHT - top) // scale - _BODY_HEIGHT + 1):
            strip = bytes(column >> row & 255 for column in shrunk) + bytes(scale)
            y, step = top + row * scale, _CELL_WIDTH * scale
            lines: dict[int, list[_Character]] = defaultdict(list)
            for x in range(WIDTH) if any(strip) else ():
                if letters := by_body.get(strip[x : x + step : scale]):
                    lines[x % step] += _character_at(picture, x, y, scale, letters)
            for line in lines.values():
                yield from _phrases(line, y, scale)


def _character_at(picture: int, x: int, y: int, scale: int, letters: str) -> list[_Character]:
    width, above = _CELL_WIDTH * scale, _BODY_TOP * scale
    seen = picture << above >> (x * _STRIDE + y) & _block(width, _CELL_HEIGHT * scale)
    body = _block(width, _BODY_HEIGHT * scale) << above
    for letter in letters:
        ink = _ink(letter, scale)
        if seen & (ink | body) == ink:
            before = picture << above + _STRIDE >> (x * _STRIDE + y)
            alone = seen == ink and not before & _block(1, _CELL_HEIGHT * scale)
            return [_Character(x, letter, ink << (x * _STRIDE + y) >> above, alone)]
    return []


def _phrases(line: list[_Character], y: int, scale: int) -> Iterator[Text]:
    """Scraps of a drawing can look like a character, so one by itself must stand clear."""
    step = _CELL_WIDTH * scale
    for _, numbered in groupby(enumerate(line), lambda pair: pair[1].x // step - pair[0]):
        phrase = [character for _, character in numbered]
        inked = [character for character in phrase if character.letter != " "]
        plain = [character for character in inked if character.letter.isascii()]
        if sum(it.letter.isalnum() for it in plain) > 1 or any(it.alone for it in plain):
            left, words = inked[0].x, "".join(character.letter for character in phrase).strip()
            cells = _block(step * len(words), _BODY_HEIGHT * scale) << (left * _STRIDE + y)
            ink = sum(character.ink for character in inked)
            yield Text(words, left, y + _BODY_HEIGHT * scale // 2, ink, cells)


def _columns(picture: int) -> list[int]:
    return [picture >> x * _STRIDE & (1 << HEIGHT) - 1 for x in range(WIDTH)]


@cache
def _block(width: int, height: int) -> int:
    return sum((1 << height) - 1 << x * _STRIDE for x in range(width))


@cache
def _ink(letter: str, scale: int) -> int:
    rows = _font()[letter]
    return sum(
        _block(scale, scale) << (x * _STRIDE + y) * scale
        for x, y in product(range(_CELL_WIDTH), range(_CELL_HEIGHT))
        if rows[y] & 0x80 >> x
    )


@cache
def _glyphs_by_body() -> dict[bytes, str]:
    """Of those with one body, such as g and q, the one with the most ink comes first."""
    glyphs: dict[bytes, str] = defaultdict(str)
    for letter in sorted(_font(), key=lambda letter: -_ink(letter, 1).bit_count()):
        body = _columns(_ink(letter, 1) >> _BODY_TOP)[:_CELL_WIDTH]
        glyphs[bytes(column & 255 for column in body)] += letter
    return glyphs


@cache
def _font() -> dict[str, bytes]:
    """The rows of each character of Latin-1. Blinka's file is the one that a board's is made of."""
    path = sources.installed_file("adafruit-blinka-displayio", "displayio/resources/ter-u12n.bdf")
    glyphs = {int(code): rows for code, rows in _GLYPH.findall(path.read_text(encoding="latin-1"))}
    return {
        chr(code): bytes.fromhex(glyphs[code]) for code in range(256) if chr(code).isprintable()
    }
