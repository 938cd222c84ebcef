"""Pages that lead with the score: the pegboard and the play."""

from cribboard.rules import cards, results
from cribboard.rules.cards import RANKS
from cribboard.screen import words
from cribboard.screen.page import CARD_WIDTH, COLUMNS, wrap

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def _has_crib(table: "Table", side: int) -> bool:
    game = table.game
    return game.dealer >= 0 and game.side_of(game.dealer) == side and game.winner < 0


def _standing(table: "Table") -> str:
    return "-".join([str(points) for points in results.standing(table.game)])


def scoreboard(page: "Page", table: "Table") -> None:
    """Rows 0 to 5."""
    scores = table.game.scores()
    for side, score in enumerate(scores):
        name, crib, digits = table.side_name(side), "crib" * _has_crib(table, side), len(str(score))
        if len(scores) == 2:
            page.text(0, side * (COLUMNS - len(name)), name)
            page.large(1, side * (COLUMNS - 3 * digits), score)
            page.text(5, side * (COLUMNS - 4), crib)
        else:
            page.text(1, 7 * side + (7 - len(name)) // 2, name)
            page.medium(2, 7 * side + 3 - digits, str(score))
            page.text(4, 7 * side + 1, crib)
    if table.game.setup.match_length:
        page.centre(0, _standing(table))


def pegboard(page: "Page", table: "Table", question: "Question") -> None:
    scoreboard(page, table)
    page.unsaved_row = 5
    buttons = [table.build.has(f"side{side + 1}") for side in range(table.game.form.sides)]
    sides = any(buttons)
    if question.selection:
        dial = f"{question.selection:+d}"
        page.medium(6, 0, dial)
        page.right(6, "now press")
        page.right(7, "your button" if all(buttons) else "yours, or OK" if sides else "OK")
        return
    lines = wrap(words.news(table))
    if not lines[0]:
        how = "Type" if table.build.keypad else "Dial"
        lines = [
            how + (", then your side" if sides else ", then press OK"),
            "OK counts  Hold: menu",
        ]
    for offset, line in enumerate(lines[:2]):
        page.centre(6 + offset, line)


def _score_strip(page: "Page", table: "Table") -> None:
    """Rows 0 and 1."""
    scores = table.game.scores()
    for side, score in enumerate(scores):
        name, crib = table.side_name(side), "crib" * _has_crib(table, side)
        if len(scores) == 2:
            page.text(0, 11 * side, name[:4])
            page.text(1, 11 * side, crib)
            page.medium(0, 11 * side + 4 + (score < 100), str(score))
        else:
            page.text(0, 7 * side, name)
            page.text(1, 7 * side, str(score) + (" cr" if crib else ""))


def play(page: "Page", table: "Table", question: "Question") -> None:
    deal = table.game.deal
    _score_strip(page, table)
    page.notice_row = 2  # in place of the news
    if not deal:
        page.unsaved_row = 3
    hint = "Key in each card" if table.build.keypad else "Dial each card, OK"
    page.paragraph(2, 2, words.news(table) or (hint if deal and not deal.moves else ""))

    width = COLUMNS - CARD_WIDTH
    page.text(4, 0, question.title)
    if deal:
        pile = cards.names(cards.ranks_of(deal.pile))
        page.text(5, 0, (pile if len(pile) <= width else pile.replace(" ", ""))[-width:])
        page.medium(6, 0, str(deal.count))
        page.text(7, 5, "cut " + cards.name(deal.starter & cards.RANK_BITS))
    else:
        page.text(5, 0, "Starter?")
        if table.game.setup.match_length:
            page.text(7, 0, "Match " + _standing(table))
        elif not table.build.keypad:
            page.text(7, 0, "Dial it, then OK")
    dial(page, 4, width, question)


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
