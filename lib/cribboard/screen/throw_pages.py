"""Pages for the throw in a game against the board."""

from cribboard.screen.card_row import card_text, hand_and_hint, scores_line, spread_out
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def throw(page: "Page", table: "Table", question: "Question") -> None:
    scores_line(page, table)
    page.centre(2, question.title)
    hand_and_hint(page, table, question)


def shuffling(page: "Page", table: "Table", question: "Question") -> None:
    scores_line(page, table)
    page.paragraph(2, 2, "" if question.follows_a_choice else words.news(table))
    page.centre(5, question.title + "...")


def cost(page: "Page", table: "Table", question: "Question") -> None:
    held, thrown, best = question.subject
    page.paragraph(0, 2, question.title + " on average")
    spread_out(page, 2, held, best)
    for row, (label, pair) in enumerate((("You threw ", thrown), ("Better is ", best))):
        page.text(5 + row, 0, label + " ".join([card_text(card) for card in pair]))
    page.centre(7, "OK: the next deal" if question.selection == "next" else "Back")
