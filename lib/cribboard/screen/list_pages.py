"""The plain pages: lists, and the cut for deal."""

from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS, ROWS
from cribboard.ui import kinds, paging

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def listing(page: "Page", table: "Table", question: "Question") -> None:
    page.heading(question.title)
    top = 1
    if question.text:
        page.paragraph(2, 2, question.text)
        top = 5
    elif len(question.options) < ROWS - 1:
        top = 2
    keypad = bool(table.build.keypad)
    pages = paging.pages(question, keypad)
    at = paging.page_at(question, pages)
    for row, option in enumerate(pages[at]):
        mark = font.POINTER if option == question.selection else " "
        value = question.values[option][0] if option in question.values else ""
        key = paging.key_of(question, option) + " " if keypad else ""
        page.text(top + row, 0, (mark + key + question.label(option))[: COLUMNS - len(value) - 1])
        page.right(top + row, value)
    if len(pages) > 1:
        page.right(0, " Go: more" if keypad else f" {at + 1}/{len(pages)}")
    elif question.kind is kinds.WHOSE and not keypad:
        page.centre(7, "Dial one, then OK")


def cut(page: "Page", table: "Table", question: "Question") -> None:
    page.centre(0, question.title)
    players = len(question.cards)
    width = COLUMNS // players
    for player, card in enumerate(question.cards):
        column = player * width + (width - CARD_WIDTH + 1) // 2
        if card:
            page.card(1, column, card)
        name = question.labels[str(player)]
        left = min(max(column + (CARD_WIDTH - len(name)) // 2, 0), COLUMNS - len(name))
        page.text(5 + (player % 2 if players > 2 else 0), left, name)  # Names alternate rows.
    page.centre(7, question.text if question.selection == "next" else "Back")
