"""What the referee asks when it cannot tell whose card it is, or finds a renege."""

from cribboard.rules import cards
from cribboard.rules.moves import PEG
from cribboard.ui import kinds
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.rules.moves import Move
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def ask_player(table: "Table", title: str, players: list[int], first: int) -> "Asking[int]":
    seats = kinds.WHOSE.options
    question = Question(kinds.WHOSE, title, seats[first], [seats[player] for player in players])
    question.labels = {seats[player]: table.name(player) for player in players}
    seat, _ = yield question
    return seats.index(seat)


def settle_renege(table: "Table", move: "Move", count: int, moves_since: int) -> "Asking[None]":
    question = Question(kinds.RENEGE, "Renege!", "take-back")
    who, card = table.name(move.player), cards.rank_name(move.cards[0])
    question.text = f"{who} said go at {count}, but {card} fitted."
    question.labels = {"take-back": f"Take back to {count}"}
    answer, _ = yield question
    if answer == "take-back":
        history = table.store.history
        since = [history.move(at) for at in range(len(history) - moves_since, len(history))]
        table.undo(moves_since)
        for peg in since:  # Points that were pegged by hand, such as a penalty, stand.
            if peg.kind == PEG and (peg.points > 0 or table.game.sides[peg.side].score):
                table.commit(peg)
    else:
        move.renege = True
        table.commit(move)
