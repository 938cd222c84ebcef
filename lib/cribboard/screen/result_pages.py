"""Pages for the two ends of a game: the cut for deal, and the results."""

from cribboard.rules import cards, results, summary
from cribboard.saving import games
from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS, short
from cribboard.screen.score_pages import names_and_scores, three_columns
from cribboard.ui import keys, menu_kinds
from cribboard.ui.question import BACK_OPTION, sentence
from cribboard.ui.words import match_line

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_NAMES = {"pegging": "Pegged"}


def cut(page: "Page", table: "Table", question: "Question") -> None:
    page.centre(0, question.title)
    players = len(question.cards)
    width = COLUMNS // players
    for player, card in enumerate(question.cards):
        column = player * width + (width - CARD_WIDTH + 1) // 2
        if card:
            page.card(1, column, card)
        name = question.labels[str(player)]
        left = min(max(column + (CARD_WIDTH - len(name)) // 2, 0), COLUMNS - len(name))
        page.text(5 + (player % 2 if players > 2 else 0), left, name)  # by turns, to have room
    page.centre(7, question.text if question.selection == "next" else "Back")


def game_over(page: "Page", table: "Table", question: "Question") -> None:
    game = table.game
    if question.selection in menu_kinds.RESULTS.options:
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
    page.centre(6, _standing(table))
    names = [keys.name_of(question, option) for option in question.options[1:]]
    turn = f"{names[0]}-{names[-1]}: results " if table.build.keypad else "Turn: results"
    page.centre(7, turn + " OK: new")
    if question.selection == BACK_OPTION:
        page.line(7, font.POINTER + "Take back the win")


def _longest_that_fits(long: str, brief: str) -> str:
    return long if len(long) <= COLUMNS else brief


def _standing(table: "Table") -> str:
    if table.game.setup.guests:
        return "Not in the notebook"
    wins = games.notebook(table.store).wins()[: table.game.form.sides]
    score = "-".join([str(each) for each in sorted(wins, reverse=True)])
    if wins.count(max(wins)) > 1:
        return "Level at " + score
    leader = table.side_name(wins.index(max(wins)))
    return _longest_that_fits(f"{leader} leads {score}", f"{leader} {score}")


def figure_table(
    page: "Page", table: "Table", question: "Question", rows: "list[tuple[str, str, list[str]]]"
) -> None:
    """A row for each option, label and figures; a column for each side."""
    sides = len(rows[0][2])
    width = 6 if sides == 2 else 4
    for side in range(sides):
        end = COLUMNS - (width + 1) * (sides - 1 - side)
        page.right(0, short(table.side_name(side), width + (side == 0)), end)
        for row, (option, label, figures) in enumerate(rows):
            page.text(1 + row, 0, (font.POINTER if option == question.selection else " ") + label)
            page.right(1 + row, figures[side], end)


def best_hands(page: "Page", table: "Table", row: int, hands: list[list[int]]) -> None:
    for side, best in enumerate(hands):
        if best:
            hand = cards.names(sorted(best[:-1])).replace(" ", "" if best.count(10) > 2 else " ")
            hand += " +" + cards.name(best[-1])
            page.text(row + side, 0, short(table.side_name(side), COLUMNS - len(hand) - 1))
            page.right(row + side, hand)


def tallies(page: "Page", table: "Table", question: "Question") -> None:
    game, rows = table.game, []
    for name in summary.figures_worth_showing(game):
        figures = [summary.figure(game, side, name) for side in range(game.form.sides)]
        words = [f"{figure:+d}" if name == "margin" else str(figure) for figure in figures]
        rows.append((name, _NAMES.get(name) or sentence(name), words))
    figure_table(page, table, question, rows)
    best_hands(page, table, 8 - game.form.sides, [side.best_cards for side in game.sides])
