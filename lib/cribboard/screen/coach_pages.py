"""Pages for advice on the throw, and for counting practice."""

from cribboard.rules.cards import RANKS
from cribboard.screen import font
from cribboard.screen.card_pages import lay_out
from cribboard.screen.count_pages import CALL_MS, read_out
from cribboard.screen.held_pages import card_text, spread_out
from cribboard.screen.page import COLUMNS

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_THROWS_SHOWN = 5


def six(page: "Page", table: "Table", question: "Question") -> None:
    page.heading(question.title)
    held, selection = question.subject, question.selection
    if not question.options:
        spread_out(page, 2, held)
        return
    spread_out(page, 2, held + [RANKS.index(selection) + 1 if selection in RANKS else 0])
    page.text(4, 3 * len(held), font.UP * 2)
    hint = "Press its key" if table.build.keypad else "Dial it, then OK"
    page.centre(7, "Back" if selection and selection not in RANKS else hint)


def advice(page: "Page", table: "Table", question: "Question") -> None:
    ranked, tied, crib_sign = question.subject
    page.text(0, 0, "Throw  hand crib  net")
    for place, throw in enumerate(ranked[:_THROWS_SHOWN]):
        mark = " " if place >= tied else "=" if tied > 1 else font.POINTER
        names = [card_text(card) for card in throw.cards]
        page.text(1 + place, 0, mark + (" " if len("".join(names)) < 5 else "").join(names))
        page.right(1 + place, f"{throw.hand:.1f}", 11)
        page.right(1 + place, f"{crib_sign * throw.crib:+.1f}", 16)
        page.right(1 + place, f"{throw.net:.1f}")
    page.centre(6, "= too close to call" if tied > 1 else "net counts pegging")
    page.text(7, 0, question.title)
    page.right(7, "OK: done" if question.selection == "done" else "Back")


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
    if index >= len(marks.parts) and marks.missed:  # then stay with what was missed, by turns
        index = marks.missed[(index - len(marks.parts)) // 2 % len(marks.missed)]
    read_out(page, question, marks.parts, index, marks.worth)
    if question.selection != "next":
        page.centre(7, "Back")
    else:
        page.centre(7, "Missed this? OK: next" if index in marks.missed else "OK: the next hand")
