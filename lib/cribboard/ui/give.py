"""Undo kept down, and a side's button: the move just taken back goes to that side."""

from cribboard.rules import moves

if False:  # for the type checker
    from cribboard.ui.table import Table

_BY_A_PLAYER = (moves.PLAY, moves.GO, moves.SHOW, moves.DEALER, moves.REFEREE)


def give(table: "Table", move: moves.Move, side: int) -> None:
    """For the side that it came from, or a move that is no one's, this is a redo."""
    game = table.game
    if move.kind in moves.BY_SIDE:
        move = move.given_to(side)
    elif move.kind in _BY_A_PLAYER and game.side_of(move.player) != side:
        player = game.next_of_side(side, move.player)
        if game.deal and move.kind in (moves.PLAY, moves.GO):
            player = game.deal.player_of(side, move.cards[0] if move.cards else 0)
        move = moves.Move(move.kind, player=player, cards=move.cards)
    table.commit(move)
