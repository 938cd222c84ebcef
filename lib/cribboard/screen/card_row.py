"""What the pages with a row of cards share. The cards are drawn small, so that six fit."""

from cribboard.rules import cards
from cribboard.screen import font

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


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


def scores_line(page: "Page", table: "Table") -> None:
    person, board = [f"{table.side_name(s)} {score}" for s, score in enumerate(table.game.scores())]
    page.right(0, board)
    page.text(0, 0, person)


def hand_and_hint(page: "Page", table: "Table", question: "Question") -> None:
    held = question.subject
    spread_out(page, 4, held, [card for card in held if cards.name(card) == question.selection])
    page.notice_row = 1
    if not question.options:
        page.centre(7, question.title)
    elif question.selection in question.known:
        page.centre(7, "OK lays it" if table.game.deal else "OK throws it")
    elif question.selection:
        page.centre(7, question.label(question.selection))
    else:
        page.centre(7, "Key a card, then OK" if table.build.keypad else "Dial a card, then OK")
