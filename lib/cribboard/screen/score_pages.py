"""Pages that lead with the score: the pegboard and the play."""

from cribboard.rules import cards, results
from cribboard.rules.cards import RANKS
from cribboard.rules.setup import NOBODY
from cribboard.screen.page import CARD_WIDTH, COLUMNS, short, wrap
from cribboard.ui import words

if False:  # for the type checker
    from cribboard.rules.game import Game
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def _crib_mark(table: "Table", side: int) -> str:
    game = table.game
    dealer = game.crib_holder()
    return "crib" if dealer != NOBODY == game.winner and game.side_of(dealer) == side else ""


def match_line(game: "Game") -> str:
    score = words.match_score(results.standing(game), results.spread(game))
    return f"{score} to {game.setup.match_length}" if game.setup.match_length else ""


def three_columns(page: "Page", row: int, texts: list[str]) -> None:
    for side, text in enumerate(texts):
        text = short(text, 6)
        page.text(row, 7 * side + (7 - len(text)) // 2, text)


def names_and_scores(page: "Page", table: "Table", large: bool) -> None:
    """Three rows, or for two sides in large figures five."""
    scores = [str(score) for score in table.game.scores()]
    names = [table.side_name(side) for side in range(len(scores))]
    if len(scores) > 2:
        three_columns(page, 0, names)
    for side, score in enumerate(scores):
        if len(scores) > 2:
            page.medium(1, 7 * side + 3 - len(score), score)
            continue
        page.text(0, side * (COLUMNS - len(names[side])), names[side])
        if large:
            page.large(1, side * (COLUMNS - 3 * len(score)), int(score))
        else:
            page.medium(1, side * (COLUMNS - 2 * len(score)), score)


def pegboard(page: "Page", table: "Table", question: "Question") -> None:
    game = table.game
    names_and_scores(page, table, large=True)
    cribs, match = [_crib_mark(table, side) for side in range(game.form.sides)], match_line(game)
    if game.form.sides == 2:
        page.text(5, 0, cribs[0])
        page.right(5, cribs[1])
        margin = (COLUMNS - len(match)) // 2
        page.text(5, margin if margin > 4 or not any(cribs) else 5 * bool(cribs[0]), match)
    else:
        three_columns(page, 3, cribs)
        page.centre(4, match and "Match " + match)
        three_columns(page, 5, [f"{spread:+d}" for spread in results.spread(game) if match])
    page.unsaved_row = 5
    _pegging_hint(page, table, question)


def _pegging_hint(page: "Page", table: "Table", question: "Question") -> None:
    build = table.build
    buttons = [build.has(f"side{side + 1}") for side in range(table.game.form.sides)]
    if question.dials and any(question.dials):
        for side, points in enumerate(question.dials):
            figure = f"{points:+d}" if points else ""
            page.medium(6, side * (COLUMNS - 2 * len(figure)), figure)
        page.centre(7, "push")
    elif question.selection:
        page.medium(6, 0, f"{question.selection:+d}")
        page.right(6, "now press")
        page.right(7, "your button" if all(buttons) else "yours, or OK" if any(buttons) else "OK")
    else:
        how = ("Type" if build.keypad else "Dial") + (
            ", then your side" if any(buttons) else ", then press OK"
        )
        how = "Turn yours, then push" if question.dials else how
        lines = [question.title, how] if question.title else wrap(words.news(table))
        for offset, line in enumerate(lines[:2] if lines[0] else [how, "OK counts  Hold: menu"]):
            page.centre(6 + offset, line)


def _score_strip(page: "Page", table: "Table") -> None:
    """Rows 0 and 1."""
    scores = table.game.scores()
    names = [table.side_name(side) for side in range(len(scores))]
    width = (COLUMNS + 1) // len(scores)
    for side, score in enumerate(scores):
        crib, left = _crib_mark(table, side), width * side
        page.text(0, left, short(names[side], width - 1))
        if len(scores) == 2 and max([len(name) for name in names]) <= 4:
            page.text(1, left, crib)
            page.medium(0, left + 4 + (score < 100), str(score))
        else:
            page.text(1, left, f"{score} " + (crib if len(scores) == 2 else crib[:2]))


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal = table.game.deal
    _score_strip(page, table)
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
        page.text(6, 0, match_line(table.game))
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


def dial(page: "Page", row: int, column: int, question: "Question") -> None:
    """The card, or the word, that the knob is on."""
    selection = question.selection
    if selection in RANKS:
        page.card(row, column, RANKS.index(selection) + 1)
    elif selection == "go":
        page.medium(row + 1, column, "G0")
    elif selection:
        page.text(row + 2, column, question.label(selection))
    else:
        page.card(row, column, 0)
