"""What stays in view once the calls that draw one of the firmware's pages have all been made."""

from dataclasses import dataclass
from typing import Any

from cribboard.rules import cards
from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS, Page, wrap


@dataclass
class Piece:
    """`form` is "text", "figure" or "card". A card's `text` is its name, and a gap's is empty."""

    form: str
    row: int
    column: int
    text: str
    label: str = ""  # This is said before it.
    marked: bool = False  # The pointer is on this card.
    faded: bool = False  # This card has no part in what is being read out.


def pieces_of(calls: list[list[Any]]) -> list[Piece]:
    """They come in the order in which they were drawn."""
    page = _PiecedPage()
    for name, *details in calls:
        getattr(page, name)(*details)
    return [piece for piece in page.pieces if piece.form == "card" or piece.text.strip()]


class _PiecedPage(Page):
    """The firmware's own methods do the placing, and end in those below."""

    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[Piece] = []

    def text(self, row: int, column: int, text: str) -> None:
        last = self.pieces[-1] if self.pieces else None
        under_a_rank = last and last.form == "card" and (last.row + 2, last.column) == (row, column)
        if last and under_a_rank and not text.strip(" " + font.POINTER + font.SUITS):
            last.marked = font.POINTER in text
            last.text += "".join(cards.SUITS[font.SUITS.index(suit)] for suit in text[1:])
        else:
            words = text.replace(font.RULE, "").replace(font.UP, "")
            self._add(Piece("text", row, column, words.rstrip()), len(text), 1)

    def paragraph(self, row: int, rows: int, text: str, width: int = COLUMNS) -> None:
        lines = wrap(text, width)[:rows]
        self._add(Piece("text", row, 0, text), len(lines[0]), len(lines))

    def medium(self, row: int, column: int, text: str) -> None:
        self._add(Piece("figure", row, column, text.replace("G0", "Go")), 2 * len(text), 2)

    def large(self, row: int, column: int, number: int) -> None:
        self._add(Piece("figure", row, column, str(number)), 3 * len(str(number)), 4)

    def card(self, row: int, column: int, card: int, framed: bool = True) -> None:
        piece = Piece("card", row, column, _name(card), faded=not framed)
        self._add(piece, CARD_WIDTH, CARD_WIDTH)

    def rank(self, row: int, column: int, card: int) -> None:
        self._add(Piece("card", row, column, _name(card & cards.RANK_BITS)), 2, 2)

    def card_to_come(self, row: int, column: int) -> None:
        self._add(Piece("card", row, column, ""), CARD_WIDTH, CARD_WIDTH)

    def _add(self, piece: Piece, width: int, height: int) -> None:
        """A piece whose first cell is drawn over is gone."""
        self.pieces = [
            old
            for old in self.pieces
            if not (0 <= old.row - piece.row < height and 0 <= old.column - piece.column < width)
        ]
        if piece.form == "card" or piece.text:
            self.pieces.append(piece)


def _name(card: int) -> str:
    return cards.name(card) if card else "?"
