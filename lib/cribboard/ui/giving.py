"""A move that went to the wrong side is given to the right one."""

from cribboard.rules import moves
from cribboard.ui.words import move_name

if False:  # for the type checker
    from cribboard.ui.table import Table

_BY_A_PLAYER = (moves.PLAY, moves.GO, moves.SHOW, moves.DEALER, moves.REFEREE)


def give(table: "Table", move: moves.Move, side: int) -> None:
    """Make a move that was taken back again, for that side. For its own side, this is a redo."""
    game = table.game
    if move.kind in moves.BY_SIDE:
        move = move.given_to(side)
    elif move.kind in _BY_A_PLAYER and game.side_of(move.player) != side:
        player = game.next_of_side(side, move.player)
        if game.deal and move.kind in (moves.PLAY, moves.GO):
            player = game.deal.player_of(side, move.cards[0] if move.cards else 0)
        move = moves.Move(move.kind, player=player, cards=move.cards)
    table.commit(move)


def query_the_guess(table: "Table", move: moves.Move) -> str:
    """Say whose card the board took this one for, and how to correct that."""
    events, said = table.game.events, move_name(table, move)
    points = sum([event[1] for event in events])
    if points:
        said += f" +{points}: " + ", ".join([why for _, scored, why in events if scored])
    by_button = all(table.build.has(f"side{side + 1}") for side in move.rivals)
    return said + ". " + ("Yours? Your button" if by_button else "Not so? Undo, then Go")
