"""Pages that lay cards out: entering a hand, and its count."""

from cribboard.rules import count
from cribboard.rules.cards import RANKS, SUITS, make
from cribboard.screen import font, words
from cribboard.screen.page import CARD_WIDTH, COLUMNS
from cribboard.screen.score_pages import dial, play

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

CALL_MS = 1000
_ALL = 31


def _column(index: int) -> int:
    """The starter stands a little apart."""
    return index * CARD_WIDTH + bool(index)


def _lay_out(page: "Page", question: "Question", marked: int = _ALL) -> None:
    """`marked` has a bit for each card as it is counted: the hand, then the starter."""
    page.text(0, 0, question.title)
    for index in range(question.size):
        if index < len(question.cards):
            framed = marked >> (index - 1) % question.size & 1
            page.card(1, _column(index), question.cards[index], bool(framed))
        else:
            page.card_to_come(1, _column(index))


def _scores(page: "Page", table: "Table", question: "Question") -> None:
    scores = "-".join([str(score) for score in table.game.scores()])
    if len(question.title) + len(scores) < COLUMNS:
        page.right(0, scores)


def card(page: "Page", table: "Table", question: "Question") -> None:
    (_entry if question.size else play)(page, table, question)


def _entry(page: "Page", table: "Table", question: "Question") -> None:
    at = len(question.cards)
    _lay_out(page, question)
    _scores(page, table, question)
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
        page.centre(7, "Press its key" if table.build.keypad else "Dial it, then OK")


def suit(page: "Page", table: "Table", question: "Question") -> None:
    _lay_out(page, question)
    at = len(question.cards) - 1
    if question.selection in SUITS:
        page.card(1, _column(at), make(question.cards[at], SUITS.index(question.selection) + 1))
    for index, letter in enumerate(SUITS):
        if letter not in question.barred:
            mark = font.POINTER if letter == question.selection else " "
            key = RANKS[index] if table.build.keypad else ""
            page.text(6, 2 + 4 * index, mark + key + font.SUITS[index])
    page.centre(7, question.label(question.selection).lower())


def nobs(page: "Page", table: "Table", question: "Question") -> None:
    _lay_out(page, question)
    page.paragraph(5, 2, "Is a jack the same suit as the cut?")
    for index, option in enumerate(question.options):
        mark = font.POINTER if option == question.selection else " "
        key = RANKS[index] + " " if table.build.keypad else ""
        page.text(7, 7 * index, mark + key + question.label(option))


def claim(page: "Page", table: "Table", question: "Question") -> None:
    _lay_out(page, question)
    page.text(6, 0, "Muggins: what")
    page.text(7, 0, "do you claim?")
    figure = "?" if question.selection is None else str(question.selection)
    page.medium(6, COLUMNS - 2 * len(figure), figure)


def _muggins(missed: int) -> str:
    return f", missed {missed}" if missed > 0 else ""


def reading(page: "Page", table: "Table", question: "Question") -> None:
    """The total stands there throughout, so a press need never wait for the reading."""
    selection = question.selection
    hand = question.hand()
    items = count.items(hand, question.bonuses.get(selection, question.bonuses[question.first]))
    _scores(page, table, question)
    # A hand that comes up by itself first leaves a moment for what has just been pegged.
    index = table.idle_ms() // CALL_MS - question.untouched()
    if index < 0:
        _lay_out(page, question)
        page.paragraph(5, 3, words.news(table), 16)
    elif index < len(items):
        _lay_out(page, question, items[index][2])
        page.paragraph(5, 2, words.call(items, index), 16)
    else:
        _lay_out(page, question)
        parts = words.summary(items) or ["nothing at all"]
        page.text(5, 0, "  ".join(parts[:2]))
        page.text(6, 0, "  ".join(parts[2:]))
    if selection in ("crib", "crib-flush"):
        page.text(0, 0, "Crib")
    if question.claim is not None:
        page.line(0, f"Claimed {question.claim}" + _muggins(question.worth() - question.claim))
    total = str(sum([item[1] for item in items]))
    page.medium(5, COLUMNS - 2 * len(total), total)

    if index < 0:
        return
    may_flush = len({bonus & ~count.NOBS for bonus in question.bonuses.values()}) > 1
    if selection != question.first:
        key = question.key_name(selection) + ": " if table.build.keypad else ""
        page.centre(7, font.POINTER + key + question.label(selection).lower())
    elif may_flush and not table.preferences.every_suit:
        keys = [question.key_name(o) for o in question.options if o.endswith("flush")]
        page.centre(
            7, "Flush? " + ("Key " + "/".join(keys) if table.build.keypad else "Turn the dial")
        )
    else:
        own_button = not table.game.referee and table.build.has("side1")
        page.centre(7, "Your button pegs it" if own_button else "OK pegs it")
