"""Pages with the player's own cards along the foot: a game against the board."""

from cribboard.rules import cards, moves
from cribboard.rules.setup import BOARD
from cribboard.screen.card_row import card_text, spread_out
from cribboard.screen.page import COLUMNS, wrap
from cribboard.ui import kinds, words

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_PILE_WIDTH = 14


def scores_line(page: "Page", table: "Table") -> None:
    person, board = [f"{table.side_name(s)} {score}" for s, score in enumerate(table.game.scores())]
    page.right(0, board)
    page.text(0, 0, person)


def hand_and_hint(page: "Page", table: "Table", question: "Question") -> None:
    held = question.subject
    spread_out(page, 4, held, [card for card in held if cards.name(card) == question.selection])
    page.notice_row = 1
    if not question.options:
        page.centre(7, question.title)
    elif question.selection in question.known:
        page.centre(7, "OK lays it" if table.game.deal else "OK throws it")
    elif question.selection:
        page.centre(7, question.label(question.selection))
    else:
        page.centre(7, "Key a card, then OK" if table.build.keypad else "Dial a card, then OK")


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal = table.game.deal
    assert deal
    scores_line(page, table)
    page.paragraph(1, 2, _news(table) or table.name(deal.dealer) + " has the crib")
    page.right(3, "cut " + card_text(deal.starter))
    pile = cards.ranks_of(deal.last_pile if question.has(kinds.SKIPPED_BY_INPUT) else deal.pile)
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
