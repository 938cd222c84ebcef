"""Picks the page for a question, and draws the plain ones: lists, numbers and problems."""

from cribboard.screen import card_pages, font, score_pages
from cribboard.screen.page import COLUMNS, ROWS, Page, wrap
from cribboard.ui import gestures
from cribboard.ui.question import PAGE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.lights.scene import Hold
    from cribboard.ui.conversation import Conversation
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_PROBLEM_MS = 5000


def _listing(page: Page, table: "Table", question: "Question") -> None:
    page.heading(question.title)
    top = 1
    if question.text:
        page.paragraph(2, 2, question.text)
        top = 5
    elif len(question.options) < ROWS - 1:
        top = 2
    options, keypad = question.options, table.build.keypad
    first = (options.index(question.selection) if question.selection else 0) // PAGE * PAGE
    for row, option in enumerate(options[first : first + PAGE]):
        mark = font.POINTER if option == question.selection else " "
        value = question.values[option][0] if option in question.values else ""
        key = question.key_name(option) + " " if keypad else ""
        page.text(top + row, 0, (mark + key + question.label(option))[: COLUMNS - len(value) - 1])
        page.right(top + row, value)
    if len(options) > PAGE:
        page.right(0, " Go: more" if keypad else f" {first // PAGE + 1}/2")
    elif question.kind == "side" and not keypad:
        page.centre(7, "Dial one, then OK")


def _number(page: Page, table: "Table", question: "Question") -> None:
    page.heading(question.title)
    page.large(2, (COLUMNS - 3 * len(str(question.selection))) // 2, question.selection)
    page.centre(7, ("Type" if table.build.keypad else "Dial") + " it, then OK")


_PAGES = {
    "peg": score_pages.pegboard,
    "over": score_pages.game_over,
    "results": score_pages.tallies,
    "suit": card_pages.suit,
    "nobs": card_pages.nobs,
    "claim": card_pages.claim,
    "cut": card_pages.cut,
    "number": _number,
}


def compose(conversation: "Conversation", hold: "Hold", unsaved: bool) -> Page:
    page = Page()
    table, question = conversation.table, conversation.question
    if question.kind == "count":
        card_pages.reading(
            page, table, question, table.now - conversation.asked_at, conversation.at_rest()
        )
    elif question.kind in ("starter", "card"):
        (card_pages.entry if question.size else score_pages.play)(page, table, question)
    else:
        _PAGES.get(question.kind, _listing)(page, table, question)

    if conversation.notice:
        _notice(page, question, conversation.notice)
    elif unsaved and question.kind in ("peg", "starter") and not question.size:
        page.centre(5 if question.kind == "peg" else 3, "!not saved!")
    if question.kind == "over" and question.selection == "back":
        page.line(7, font.POINTER + "Take back the win")
    if hold:
        (intent, _), tenths = hold
        label = "Menu " if intent == gestures.MENU else "Crib "
        page.line(7, label + font.FULL * tenths + font.RULE * (10 - tenths))
    return page


def _notice(page: Page, question: "Question", notice: str) -> None:
    lines = wrap(notice)[:2]
    top = ROWS - len(lines)
    if question.kind in ("starter", "card") and not question.size:
        top, lines = 2, (lines + [""])[:2]  # in place of the play's news
    for row, line in enumerate(lines):
        page.line(top + row, line)


def problem(problems: list[str], now: int) -> Page:
    """Each problem in turn, a screenful at a time."""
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
