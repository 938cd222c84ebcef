"""Tables of figures: a game's results, and the notebook's totals."""

from cribboard.rules import cards, summary
from cribboard.screen import font
from cribboard.screen.page import COLUMNS, short
from cribboard.ui import menu_kinds
from cribboard.ui.question import BACK_OPTION, sentence

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_NAMES = {"doubles": "Double", "longest": "Record"}


def tallies(page: "Page", table: "Table", question: "Question") -> None:
    game, rows = table.game, []
    for name in [name for name in question.options if name in menu_kinds.RESULTS.options]:
        figures = [summary.figure(game, side, name) for side in range(game.form.sides)]
        words = [f"{figure:+d}" if name == "margin" else str(figure) for figure in figures]
        rows.append((name, question.label(name), words))
    _figure_table(page, table, question, rows)
    _best_hands(page, table, 8 - game.form.sides, [side.best_cards for side in game.sides])


def totals(page: "Page", table: "Table", question: "Question") -> None:
    notebook = question.subject
    sides = notebook.sides[: notebook.sides_noted()]
    rows = []
    # On the best hand, its cards take the place of the other rows.
    for name in ("best",) if question.selection == "best" else menu_kinds.TOTALS.options:
        figures = [side.figure(name) for side in sides]
        words = [f"{figure:+d}" if name == "spread" else str(figure) for figure in figures]
        rows.append((name, _NAMES.get(name) or sentence(name), words))
    _figure_table(page, table, question, rows)
    if question.selection == "best":
        _best_hands(page, table, 3, [side.best_cards for side in sides])
    if question.selection == BACK_OPTION:
        page.line(7, "Back")


def _figure_table(
    page: "Page", table: "Table", question: "Question", rows: "list[tuple[str, str, list[str]]]"
) -> None:
    """Each of `rows` is an option, its label, and a figure for each side."""
    sides = len(rows[0][2])
    width = 6 if sides == 2 else 4
    for side in range(sides):
        end = COLUMNS - (width + 1) * (sides - 1 - side)
        page.right(0, short(table.side_name(side), width + (side == 0)), end)
        for row, (option, label, figures) in enumerate(rows):
            page.text(1 + row, 0, (font.POINTER if option == question.selection else " ") + label)
            page.right(1 + row, figures[side], end)


def _best_hands(page: "Page", table: "Table", row: int, hands: list[list[int]]) -> None:
    for side, best in enumerate(hands):
        if best:
            hand = cards.names(sorted(best[:-1])).replace(" ", "" if best.count(10) > 2 else " ")
            hand += " +" + cards.name(best[-1])
            page.text(row + side, 0, short(table.side_name(side), COLUMNS - len(hand) - 1))
            page.right(row + side, hand)
