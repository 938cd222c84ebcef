"""The page that reads a hand's count out."""

from cribboard.rules import count, moves
from cribboard.screen import font
from cribboard.screen.card_pages import ALL_CARDS, lay_out, scores_in_corner
from cribboard.screen.page import COLUMNS
from cribboard.ui import words
from cribboard.ui.kinds import CRIB_OPTIONS

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.screen.page import Page
    from cribboard.ui.flows.hands import Count
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

CALL_MS = 1000
_HINT_MS = 3000
_CALLS = {"pair": "a pair", "flush": "a flush", "nobs": "his nobs"}
_PLURALS = (
    ("fifteen", "15s"),
    ("pair", "pairs"),
    ("run", "runs"),
    ("flush", "flush"),
    ("nobs", "nobs"),
)


def reading(page: "Page", table: "Table", question: "Count") -> None:
    """The total stands there throughout, so a press need never wait for the reading."""
    selection = question.selection
    bonus = question.bonuses.get(selection, question.bonuses[question.first])
    items = count.items(question.hand, bonus)
    scores_in_corner(page, table, question)
    # A hand that comes up by itself first leaves a moment for what has just been pegged.
    index = table.idle_ms() // CALL_MS - question.untouched()
    if selection == "afresh":
        lay_out(page, question)
        page.paragraph(5, 2, "The points from the play will stand.")
        page.centre(7, font.POINTER + question.label(selection))
        return
    worth = sum([item[1] for item in items])
    pegged = moves.claimed(worth, question.claim)
    read_out(page, question, items, index, pegged)
    if index < 0:
        page.paragraph(5, 3, words.news(table), 16)
    else:
        page.centre(7, _hint(table, question))
    if selection in CRIB_OPTIONS:
        page.text(0, 0, "Crib")
    if question.claim is not None:
        missed = f", missed {worth - question.claim}" if question.claim < worth else ""
        page.line(0, f"Claimed {question.claim}{missed}")


def read_out(
    page: "Page",
    question: "Question",
    items: "Sequence[tuple[str, int, int]]",
    index: int,
    total: int,
) -> None:
    """Draw the cards, the total and one part of the count. Past the last part, sum them all up."""
    lay_out(page, question, items[index][2] if 0 <= index < len(items) else ALL_CARDS)
    if index >= len(items):
        parts = summary(items) or ["nothing at all"]
        page.text(5, 0, "  ".join(parts[:2]))
        page.text(6, 0, "  ".join(parts[2:]))
    elif index >= 0:
        page.paragraph(5, 2, call(items, index), 16)
    page.medium(5, COLUMNS - 2 * len(str(total)), str(total))


def _hint(table: "Table", question: "Count") -> str:
    if question.selection != question.first:
        return font.POINTER + question.label(question.selection).lower()
    own_button = not table.game.referee and table.build.has("side1")
    as_crib = question.first in CRIB_OPTIONS
    alike = [each for each in question.bonuses if (each in CRIB_OPTIONS) == as_crib]
    may_flush = len({question.bonuses[each] & ~count.NOBS for each in alike}) > 1
    if "afresh" in question.options and table.idle_ms() // _HINT_MS % 2:
        return "Go: enter it afresh" if table.build.keypad else "Dial: enter it afresh"
    if not may_flush or table.preferences.every_suit:
        return "Your button pegs it" if own_button else "OK pegs it"
    if table.build.keypad:
        return "Button, or Go: flush" if own_button else "OK, or Go for a flush"
    return "Button, or dial flush" if own_button else "OK, or dial a flush"


def call(items: "Sequence[tuple[str, int, int]]", index: int) -> str:
    """Return one part of a count as it is said aloud, such as "and a run of 3 is 7"."""
    kind, points, _ = items[index]
    so_far = sum([item[1] for item in items[: index + 1]])
    if kind == "fifteen":
        return f"fifteen {so_far}"
    name = _CALLS.get(kind) or f"a run of {points}"
    return f"{'and ' if index else ''}{name} is {so_far}"


def summary(items: "Sequence[tuple[str, int, int]]") -> list[str]:
    parts = []
    for kind, plural in _PLURALS:
        points = sum([item[1] for item in items if item[0] == kind])
        if points:
            parts.append(f"{plural} {points}")
    return parts
