"""Pages for the two ends of a game: the cut for deal, and the results."""

from cribboard.rules import cards, results
from cribboard.screen import font
from cribboard.screen.page import CARD_WIDTH, COLUMNS
from cribboard.screen.score_pages import scoreboard
from cribboard.ui.question import BACK_OPTION

if False:  # for the type checker
    from cribboard.screen.page import Page
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

_TALLY_NAMES = ("Pegged", "Hands", "Cribs", "Best")


def cut(page: "Page", table: "Table", question: "Question") -> None:
    page.centre(0, question.title)
    width = COLUMNS // len(question.cards)
    for player, card in enumerate(question.cards):
        column = player * width + (width - CARD_WIDTH + 1) // 2
        if card:
            page.card(1, column, card)
        page.text(5, column, question.labels[str(player)][:4])
    page.centre(7, question.text if question.selection == "next" else "Back")


def game_over(page: "Page", table: "Table", question: "Question") -> None:
    game = table.game
    if question.selection in results.TALLIES:
        tallies(page, table, question)
        return
    scoreboard(page, table)
    skunks = results.skunks(game)
    page.centre(
        5,
        table.side_name(game.winner) + (" wins the match" if results.match_won(game) else " wins!"),
    )
    if game.form.sides == 2:
        page.centre(6, ("", "Skunk!", "Double skunk!")[max(skunks)])
    else:
        for side in range(3):
            page.text(4, 7 * side, ("", " skunk", "double")[skunks[side]])
    page.centre(7, "2-5: results  OK: new" if table.build.keypad else "Turn: results OK: new")
    if question.selection == BACK_OPTION:
        page.line(7, font.POINTER + "Take back the win")


def tallies(page: "Page", table: "Table", question: "Question") -> None:
    game = table.game
    sides = game.form.sides
    width = 14 // sides if sides == 2 else 4
    for side in range(sides):
        end = COLUMNS - width * (sides - 1 - side)
        page.right(0, table.side_name(side)[: width - 1], end)
        for row, figure in enumerate(results.tally(game, side)):
            page.right(1 + row, str(figure), end)
        best = game.sides[side].best_cards
        if best:
            hand = cards.names(sorted(best[:-1])).replace(" ", "" if best.count(10) > 2 else " ")
            page.text(8 - sides + side, 0, table.side_name(side)[:5])
            page.right(8 - sides + side, hand + " +" + cards.name(best[-1]))
    for row, name in enumerate(_TALLY_NAMES):
        page.text(
            1 + row, 0, (font.POINTER if results.TALLIES[row] == question.selection else " ") + name
        )
