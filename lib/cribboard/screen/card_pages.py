"""Pages that lay cards out: entering a hand, and the questions before its count."""

from cribboard.rules.cards import RANKS, SUITS, make
from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_NEWS_MS = 2500
ALL_CARDS = 31


def _column(index: int) -> int:
    """The starter stands a little apart."""
    return index * CARD_WIDTH + bool(index)


def lay_out(page: "Page", question: "Question", marked: int = ALL_CARDS) -> None:
    """`marked` has a bit for each card as it is counted: the hand, then the starter."""
    page.text(0, 0, question.title)
    for index in range(question.size):
        if index < len(question.cards):
            framed = marked >> (index - 1) % question.size & 1
            page.card(1, _column(index), question.cards[index], bool(framed))
        else:
            page.card_to_come(1, _column(index))


def scores_in_corner(page: "Page", table: "Table", question: "Question") -> None:
    scores = "-".join([str(score) for score in table.game.scores()])
    if len(question.title) + len(scores) < COLUMNS:
        page.right(0, scores)


def _news(table: "Table", question: "Question") -> str:
    """A page that comes up by itself must not hide what has just been pegged."""
    return words.news(table) if question.untouched() else ""


def entry(page: "Page", table: "Table", question: "Question") -> None:
    at = len(question.cards)
    lay_out(page, question)
    scores_in_corner(page, table, question)
    if question.selection and question.selection not in RANKS:
        for row in range(1, 5):
            page.text(row, _column(at), " " * CARD_WIDTH)
    dial(page, 1, _column(at), question)
    if at:
        page.text(5, 0, "cut")
    page.text(5, _column(at) + 1, font.UP * 2)
    if "done" in question.options:
        page.paragraph(6, 2, "OK counts the hand. A fourth card: the crib")
    elif table.game.referee and not question.selection and words.news(table):
        page.paragraph(6, 2, words.news(table))
    else:
        how = "Press its key" if table.build.keypad else "Dial it, then OK"
        page.centre(6 if question.text else 7, how)
        page.centre(7, question.text)


def suit(page: "Page", table: "Table", question: "Question") -> None:
    lay_out(page, question)
    at = len(question.cards) - 1
    if question.selection in SUITS:
        page.card(1, _column(at), make(question.cards[at], SUITS.index(question.selection) + 1))
    for index, letter in enumerate(SUITS):
        if letter not in question.barred:
            mark = font.POINTER if letter == question.selection else " "
            key = RANKS[index] if table.build.keypad else ""
            page.text(6, 2 + 4 * index, mark + key + font.SUITS[index])
    name = question.label(question.selection).lower()
    laying = (
        question.takes_sides and table.game.deal and question.size == 1 and not table.build.keypad
    )
    page.centre(7, name + ": your button" if laying and table.build.has("side1") else name)


def nobs(page: "Page", table: "Table", question: "Question") -> None:
    lay_out(page, question)
    news = _news(table, question) if table.idle_ms() < _NEWS_MS else ""
    page.paragraph(5, 2, news or "Is a jack the same suit as the cut?")
    for index, option in enumerate(question.options):
        mark = font.POINTER if option == question.selection else " "
        key = RANKS[index] + " " if table.build.keypad else ""
        page.text(7, 7 * index, mark + key + question.label(option))


def claim(page: "Page", table: "Table", question: "Question") -> None:
    lay_out(page, question)
    news = _news(table, question)
    if news:
        page.paragraph(5, 2, news)
        page.centre(7, ("Key" if table.build.keypad else "Dial") + " your claim")
        return
    page.text(6, 0, "Muggins: what")
    page.text(7, 0, "do you claim?")
    figure = "?" if question.selection is None else str(question.selection)
    page.medium(6, COLUMNS - 2 * len(figure), figure)


def dial(page: "Page", row: int, column: int, question: "Question") -> None:
    """Draw the card, or the word, that the knob is on."""
    selection = question.selection
    if selection in RANKS:
        page.card(row, column, RANKS.index(selection) + 1)
    elif selection == "go":
        page.medium(row + 1, column, "G0")
    elif selection:
        page.text(row + 2, column, question.label(selection))
    else:
        page.card(row, column, 0)
