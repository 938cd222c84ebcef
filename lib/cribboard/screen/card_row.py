"""Cards drawn small, so that six fit across the screen."""

from cribboard.rules import cards
from cribboard.screen import font

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.screen.page import Page


def card_text(card: int) -> str:
    return cards.name(card & cards.RANK_BITS) + _suit(card)


def _suit(card: int) -> str:
    suit = card >> cards.SUIT_SHIFT
    return font.SUITS[suit - 1] if suit else ""


def spread_out(page: "Page", row: int, held: "Sequence[int]", marked: "Sequence[int]" = ()) -> None:
    """Each card takes three rows and three columns."""
    for index, card in enumerate(held):
        page.rank(row, 3 * index, card)
        mark = font.POINTER if card in marked else " "
        page.text(row + 2, 3 * index, mark + _suit(card))
