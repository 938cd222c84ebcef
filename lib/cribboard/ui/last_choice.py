"""How far Undo goes in a game against the board."""

from cribboard.rules import moves
from cribboard.rules.setup import BOARD

if False:  # for the type checker
    from cribboard.saving.history import History


def moves_since_last_choice(history: "History") -> int:
    """Goes and the board's cards only follow from the person's choices."""
    count = 1
    while count < len(history):
        move = history.move(len(history) - count)
        if not (move.kind == moves.GO or (move.kind == moves.PLAY and move.player == BOARD)):
            break
        count += 1
    return count
