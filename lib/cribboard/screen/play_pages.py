"""The referee's page for the starter and the play."""

from cribboard.rules import cards
from cribboard.screen.card_pages import dial
from cribboard.screen.page import CARD_WIDTH, COLUMNS, short
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def score_strip(page: "Page", table: "Table") -> None:
    """Rows 0 and 1."""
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


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal = table.game.deal
    score_strip(page, table)
    page.notice_row = 2  # in place of the news
    width = COLUMNS - CARD_WIDTH
    page.text(4, 0, question.title[:width])
    if deal:
        hint, reminder = _playing_hints(table, question)
        page.paragraph(2, 2, words.news(table) or hint)
        pile = cards.names(cards.ranks_of(deal.pile))
        page.text(5, 0, (pile if len(pile) <= width else pile.replace(" ", ""))[-width:])
        page.medium(6, 0, str(deal.count))
        page.text(6, 5, reminder)
        page.text(7, 5, "cut " + cards.name(deal.starter & cards.RANK_BITS))
        page.unsaved_row = 7
    else:
        page.paragraph(2, 2, words.news(table))
        page.text(5, 0, "Starter?")
        page.text(6, 0, words.match_line(table.game))
        page.text(7, 0, "Press its key" if table.build.keypad else "Dial it, then OK")
        page.unsaved_row = 3
    dial(page, 4, width, question)


def _playing_hints(table: "Table", question: "Question") -> tuple[str, str]:
    """One for while there is no news, and a short one that is always there."""
    build = table.build
    stuck = "go" in question.options
    if build.keypad:
        return ("Can't play? Key Go", "card, or Go") if stuck else ("Key in each card", "")
    press = "your button" if build.has("side1") else "OK"
    if len(build.knobs) > 1:
        press = "your knob"
    hint = "Dial each card, then press " + press
    if question.selection:
        return hint, press if build.has("side1") else "then OK"
    return ("Can't play? Go is one click down", "card, or Go") if stuck else (hint, "")
