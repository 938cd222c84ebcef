"""The referee's page for the starter and the play."""

from cribboard.rules import cards
from cribboard.screen.card_pages import dial
from cribboard.screen.page import CARD_WIDTH, COLUMNS, short
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_NEWS_ROW = 2
_WIDTH = COLUMNS - CARD_WIDTH  # the room beside the card on the dial


def _score_strip(page: "Page", table: "Table") -> None:
    """Draw the names and the scores on the top two rows."""
    scores = table.game.scores()
    names = [table.side_name(side) for side in range(len(scores))]
    width = (COLUMNS + 1) // len(scores)
    for side, score in enumerate(scores):
        crib, left = words.crib_mark(table, side), width * side
        page.text(0, left, short(names[side], width - 1))
        if len(scores) == 2 and max([len(name) for name in names]) <= 4:
            page.text(1, left, crib)
            page.medium(0, left + 4 + (score < 100), str(score))
        else:
            page.text(1, left, f"{score} " + (crib if len(scores) == 2 else crib[:2]))


def _scores_and_pile(page: "Page", table: "Table") -> None:
    deal = table.game.deal
    _score_strip(page, table)
    page.paragraph(_NEWS_ROW, 2, words.news(table))
    if deal:
        pile = cards.names(cards.ranks_of(deal.pile))
        page.text(5, 0, (pile if len(pile) <= _WIDTH else pile.replace(" ", ""))[-_WIDTH:])
        page.medium(6, 0, str(deal.count))
        page.text(7, 5, "cut " + cards.name(deal.starter & cards.RANK_BITS))
    else:
        page.text(5, 0, "Starter?")
        page.text(6, 0, words.match_line(table.game))
        page.text(7, 0, "Press its key" if table.build.keypad else "Dial it, then OK")


def play(page: "Page", table: "Table", question: "Question") -> None:
    _scores_and_pile(page, table)
    page.notice_row, page.unsaved_row = _NEWS_ROW, 7 if table.game.deal else 3
    page.text(4, 0, question.title[:_WIDTH])
    if table.game.deal:
        hint, reminder = _playing_hints(table, question)
        if page.cells[_NEWS_ROW * COLUMNS] == ord(" "):
            page.paragraph(_NEWS_ROW, 2, hint)
        page.text(6, 5, reminder)
    dial(page, 4, _WIDTH, question)


def _playing_hints(table: "Table", question: "Question") -> tuple[str, str]:
    """Return a hint for while there is no news, and a short one that is always shown."""
    build = table.build
    stuck = "go" in question.options
    if build.keypad:
        return ("Can't play? Key Go", "card, or Go") if stuck else ("Key in each card", "")
    side = table.game.side_of(question.player)
    press = "your knob" if len(build.knobs) > 1 else "your button"
    press = "OK" if side in table.sides_without_buttons() else press
    hint = "Dial each card, then press " + press
    if question.selection:
        return hint, "then OK" if press == "OK" else press
    return ("Can't play? Go is one click down", "card, or Go") if stuck else (hint, "")
