"""Pages with the player's own cards along the foot: a game against the board."""

from cribboard.rules import cards, moves
from cribboard.screen import font
from cribboard.screen.page import COLUMNS
from cribboard.ui import words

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
    """Three rows, and three columns a card."""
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


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal, move = table.game.deal, table.store.history.last()
    assert deal and move
    scores_line(page, table)
    news = words.news(table)
    if move.kind == moves.PLAY and move.player and not table.change.undone:
        card = card_text(move.cards[0])
        news = f"{card}: {news}" if news else "Board lays " + card
    page.paragraph(1, 2, news or table.name(deal.dealer) + " has the crib")
    page.right(3, "cut " + card_text(deal.starter))
    page.text(3, 0, "".join([cards.name(rank) + " " for rank in cards.ranks_of(deal.pile)])[-14:])
    page.medium(4, COLUMNS - 2 * len(str(deal.count)), str(deal.count))
    page.right(6, "count")
    hand_and_hint(page, table, question)
