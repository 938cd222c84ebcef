"""Pages for counting practice."""

from cribboard.screen.card_pages import lay_out
from cribboard.screen.count_pages import CALL_MS, read_out
from cribboard.screen.page import COLUMNS

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def guess(page: "Page", table: "Table", question: "Question") -> None:
    lay_out(page, question)
    page.text(5, 0, "cut")
    page.text(6, 0, f"{question.subject} right so far" if question.subject else "Hold OK to stop")
    page.text(7, 0, ("Type" if table.build.keypad else "Dial") + " it, then OK")
    figure = "?" if question.selection is None else str(question.selection)
    page.medium(6, COLUMNS - 2 * len(figure), figure)


def marked(page: "Page", table: "Table", question: "Question") -> None:
    marks = question.subject
    index = table.idle_ms() // CALL_MS
    if index >= len(marks.parts) and marks.missed:  # The missed parts then take turns.
        index = marks.missed[(index - len(marks.parts)) // 2 % len(marks.missed)]
    read_out(page, question, marks.parts, index, marks.worth)
    if question.selection != "next":
        page.centre(7, "Back")
    else:
        page.centre(7, "Missed this? OK: next" if index in marks.missed else "OK: the next hand")
