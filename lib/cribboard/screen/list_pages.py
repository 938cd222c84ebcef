"""The plain pages: lists, numbers, the cut for deal, and problems."""

from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS, ROWS, Page, wrap
from cribboard.ui import keys, kinds

if False:  # for the type checker
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_PROBLEM_MS = 5000


def listing(page: Page, table: "Table", question: "Question") -> None:
    page.heading(question.title)
    top = 1
    if question.text:
        page.paragraph(2, 2, question.text)
        top = 5
    elif len(question.options) < ROWS - 1:
        top = 2
    keypad = bool(table.build.keypad)
    pages = keys.pages(question, keypad)
    at = keys.page_at(question, pages)
    for row, option in enumerate(pages[at]):
        mark = font.POINTER if option == question.selection else " "
        value = question.values[option][0] if option in question.values else ""
        key = keys.name_of(question, option) + " " if keypad else ""
        page.text(top + row, 0, (mark + key + question.label(option))[: COLUMNS - len(value) - 1])
        page.right(top + row, value)
    if len(pages) > 1:
        page.right(0, " Go: more" if keypad else f" {at + 1}/{len(pages)}")
    elif question.kind in (kinds.SIDE, kinds.WHOSE) and not keypad and top + len(pages[0]) < ROWS:
        page.centre(7, "Dial one, then OK")


def number(page: Page, table: "Table", question: "Question") -> None:
    page.heading(question.title)
    left = (COLUMNS - 3 * len(str(abs(question.selection)))) // 2
    page.large(2, left, abs(question.selection))
    page.medium(3, left - 2, "-" if question.selection < 0 else "")
    page.centre(7, ("Type" if table.build.keypad else "Dial") + " it, then OK")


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


def problem(problems: list[str], now: int) -> Page:
    """Draw each problem in turn, a screenful at a time."""
    screens = []
    for text in problems:
        lines = wrap(text)
        screens += [lines[at : at + ROWS - 1] for at in range(0, len(lines), ROWS - 1)]
    index = now // _PROBLEM_MS % len(screens)
    page = Page()
    page.heading("Problem" if len(screens) == 1 else f"Problem {index + 1}/{len(screens)}")
    for row, line in enumerate(screens[index]):
        page.text(1 + row, 0, line)
    return page
