"""A screenful: 8 rows of 21 cells, each holding a tile of our font."""

from cribboard.rules.cards import RANK_BITS, SUIT_SHIFT
from cribboard.screen import font

ROWS = 8
COLUMNS = 21
CARD_WIDTH = 4
_RANK_GLYPHS = "?A23456789TJQK"


def wrap(text: str, width: int = COLUMNS) -> list[str]:
    lines = [""]
    for word in text.split():
        if lines[-1] and len(lines[-1]) + len(word) >= width:
            lines.append("")
        lines[-1] += " " + word if lines[-1] else word
        while len(lines[-1]) > width:
            lines[-1:] = [lines[-1][:width], lines[-1][width:]]
    return lines


def wrap_by_sentence(text: str) -> list[str]:
    return [line for sentence in text.replace(". ", ".\n").split("\n") for line in wrap(sentence)]


def short(name: str, width: int) -> str:
    return name if len(name) <= width else name[: width - 1] + "."


def _tile(letter: str) -> int:
    if letter in font.ACCENTED:
        return font.FIRST_ACCENTED + font.ACCENTED.index(letter)
    return ord(letter) if letter < "\x7f" else ord("?")


class Page:
    notice_row = 0  # A notice begins on this row. With 0, it goes at the foot.
    unsaved_row = 0  # "not saved" goes on this row. With 0, it goes in the top right corner.

    def __init__(self) -> None:
        self.cells = bytearray(b" " * (ROWS * COLUMNS))

    def text(self, row: int, column: int, text: str) -> None:
        tiles = text.encode()
        if len(tiles) != len(text):
            tiles = bytes([_tile(letter) for letter in text])
        tiles = tiles[: COLUMNS - column]
        at = row * COLUMNS + column
        self.cells[at : at + len(tiles)] = tiles

    def right(self, row: int, text: str, end: int = COLUMNS) -> None:
        self.text(row, max(end - len(text), 0), text)

    def centre(self, row: int, text: str) -> None:
        self.text(row, max(COLUMNS - len(text), 0) // 2, text)

    def line(self, row: int, text: str) -> None:
        """Centre the text, in place of whatever the row held."""
        self.text(row, 0, " " * COLUMNS)
        self.centre(row, text)

    def paragraph(self, row: int, rows: int, text: str, width: int = COLUMNS) -> None:
        for offset, line in enumerate(wrap(text, width)[:rows]):
            self.text(row + offset, 0, line)

    def heading(self, text: str) -> None:
        self.text(0, 0, text + " " + font.RULE * COLUMNS)

    def medium(self, row: int, column: int, text: str) -> None:
        """Draw each character two cells wide and two high."""
        for letter in text:
            self._block(row, column, 2, font.MEDIUM, 4 * font.MEDIUM_LETTERS.index(letter), 4)
            column += 2

    def large(self, row: int, column: int, number: int) -> None:
        """Draw each digit three cells wide and four high."""
        for digit in str(number):
            self._block(row, column, 3, font.LARGE, 12 * int(digit), 12)
            column += 3

    def card(self, row: int, column: int, card: int, framed: bool = True) -> None:
        """Draw a card four cells wide and four high. Card 0 is a question mark."""
        if framed:
            self._block(row, column, CARD_WIDTH, font.CARD, 0, 16)
        if card >> SUIT_SHIFT:
            self._block(row + 3, column + 1, 2, font.PIPS, 2 * (card >> SUIT_SHIFT) - 2, 2)
        self.rank(row + 1, column + 1, card)

    def rank(self, row: int, column: int, card: int) -> None:
        self.medium(row, column, _RANK_GLYPHS[card & RANK_BITS])

    def card_to_come(self, row: int, column: int) -> None:
        self._block(row, column, CARD_WIDTH, font.SLOT, 0, 16)

    def _block(
        self, row: int, column: int, width: int, tiles: bytes, first: int, size: int
    ) -> None:
        cells, at = self.cells, row * COLUMNS + column
        for start in range(first, first + size, width):
            cells[at : at + width] = tiles[start : start + width]
            at += COLUMNS
