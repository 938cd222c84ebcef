"""The notebook's totals."""

from cribboard.screen.result_pages import best_hands, figure_table
from cribboard.ui import menu_kinds
from cribboard.ui.question import BACK_OPTION, sentence

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_NAMES = {"doubles": "Double", "longest": "Record"}


def totals(page: "Page", table: "Table", question: "Question") -> None:
    notebook = question.subject
    sides = notebook.sides[: notebook.sides_noted()]
    rows = []
    # On the best hand, its cards take the place of the other rows.
    for name in ("best",) if question.selection == "best" else menu_kinds.TOTALS.options:
        figures = [side.figure(name) for side in sides]
        words = [f"{figure:+d}" if name == "spread" else str(figure) for figure in figures]
        rows.append((name, _NAMES.get(name) or sentence(name), words))
    figure_table(page, table, question, rows)
    if question.selection == "best":
        best_hands(page, table, 3, [side.best_cards for side in sides])
    if question.selection == BACK_OPTION:
        page.line(7, "Back")
