"""The page that asks which side takes some points. The counter leaves no room for a menu's list."""

from cribboard.rules.cards import RANKS
from cribboard.screen import font

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def sides(page: "Page", table: "Table", question: "Question") -> None:
    page.heading(question.title)
    options, keypad = question.options, table.build.keypad
    for row, option in enumerate(options, 2 if len(options) < 5 else 1):
        mark = font.POINTER if option == question.selection else " "
        key = RANKS[question.known.index(option)] + " " if keypad else ""
        page.text(row, 0, mark + key + question.label(option))
    if len(options) < 6:
        page.centre(6 if question.text else 7, "Press its key" if keypad else "Dial one, then OK")
        page.centre(7, question.text)
