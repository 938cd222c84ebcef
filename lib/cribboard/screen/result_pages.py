"""The page that ends a game."""

from cribboard.rules import results, summary
from cribboard.saving.history import CLEARED
from cribboard.screen import font
from cribboard.screen.page import COLUMNS
from cribboard.screen.score_pages import names_and_scores, three_columns
from cribboard.ui import menu_kinds
from cribboard.ui.question import BACK_OPTION
from cribboard.ui.words import match_line

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def game_over(page: "Page", table: "Table", question: "Question") -> None:
    game = table.game
    if question.selection in menu_kinds.RESULTS.options:
        from cribboard.screen.figure_pages import tallies

        tallies(page, table, question)
        return
    names_and_scores(page, table, large=False)
    skunks, winner = results.skunks(game), table.side_name(game.winner)
    if game.form.sides == 2:
        page.centre(4, ("", "Skunk!", "Double skunk!")[max(skunks)])
    else:
        three_columns(page, 3, [("", "skunk", "double")[skunk] for skunk in skunks])
    won = _longest_that_fits(winner + " wins the match", winner + " wins match")
    page.centre(game.form.sides + 1, won if summary.match_won(game) else winner + " wins!")
    match = match_line(game)
    page.centre(5, match and _longest_that_fits("Match " + match, match))
    turn = "Turn: results"
    if table.build.keypad:
        from cribboard.ui.paging import key_of

        first, last = question.options[1], question.options[-1]
        turn = f"{key_of(question, first)}-{key_of(question, last)}: results"
    if game.setup.opponent:
        for row, line in enumerate((turn, "Hold OK: menu", "OK: rematch"), 5):
            page.centre(row, line)
    else:
        page.centre(6, _standing(table))
        page.text(7, 0, turn)
        page.right(7, "OK: new")
    if question.selection == BACK_OPTION:
        page.line(7, font.POINTER + "Take back the win")


def _longest_that_fits(long: str, brief: str) -> str:
    return long if len(long) <= COLUMNS else brief


def _standing(table: "Table") -> str:
    if table.game.setup.guests or table.store.history.marks & CLEARED:
        return "Not in the notebook"
    from cribboard.saving import tally

    wins = tally.notebook(table.store).wins()[: table.game.form.sides]
    score = "-".join([str(each) for each in sorted(wins, reverse=True)])
    if wins.count(max(wins)) > 1:
        return "Level at " + score
    leader = table.side_name(wins.index(max(wins)))
    return _longest_that_fits(f"{leader} leads {score}", f"{leader} {score}")
