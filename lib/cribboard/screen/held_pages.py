"""The page for the play in a game against the board."""

from cribboard.rules import cards, moves
from cribboard.rules.setup import BOARD
from cribboard.screen.card_row import card_text, hand_and_hint, scores_line
from cribboard.screen.page import COLUMNS, wrap
from cribboard.ui import kinds, words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_PILE_WIDTH = 14


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal = table.game.deal
    assert deal
    scores_line(page, table)
    page.paragraph(1, 2, _news(table) or table.name(deal.dealer) + " has the crib")
    page.right(3, "cut " + card_text(deal.starter))
    pile = cards.ranks_of(deal.last_pile if question.has(kinds.PAUSE) else deal.pile)
    laid, count = cards.names(pile), str(sum([cards.value(rank) for rank in pile]))
    page.text(3, 0, laid if len(laid) < _PILE_WIDTH else laid.replace(" ", ""))
    page.medium(4, COLUMNS - 2 * len(count), count)
    page.right(6, "count")
    hand_and_hint(page, table, question)


def _news(table: "Table") -> str:
    move, news = table.store.history.last(), words.news(table)
    if table.change.undone or not move or move.kind == moves.GO:
        return news
    if move.kind == moves.STARTER:
        return news and f"A jack cut is heels: {table.name(table.game.dealer)} +2 as dealer"
    whose = "Board's " if move.player == BOARD else "Your "
    if not news:
        return "Board lays " + card_text(move.cards[0]) if move.player == BOARD else ""
    news = whose + card_text(move.cards[0]) + news[news.index(" +") :]
    if len(wrap(news)) > 2:
        news = news.replace("fifteen", "15").replace(" of a kind", " alike")
    return news
