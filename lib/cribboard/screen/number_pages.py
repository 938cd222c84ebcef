"""The page on which a menu asks for a number."""

from cribboard.screen.page import COLUMNS

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def number(page: "Page", table: "Table", question: "Question") -> None:
    page.heading(question.title)
    page.centre(1, question.text)
    left = (COLUMNS - 3 * len(str(abs(question.selection)))) // 2
    page.large(2, left, abs(question.selection))
    page.medium(3, left - 2, "-" if question.selection < 0 else "")
    page.centre(7, ("Type" if table.build.keypad else "Dial") + " it, then OK")
