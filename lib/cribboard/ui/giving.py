"""A move that went to the wrong side is given to the right one."""

from cribboard.rules import moves
from cribboard.rules.cards import RuleError
from cribboard.ui import guessing

if False:  # for the type checker
    from cribboard.ui.table import Table

_BY_A_PLAYER = (moves.PLAY, moves.GO, moves.SHOW, moves.DEALER, moves.REFEREE)


def give(table: "Table", move: moves.Move | None, side: int) -> None:
    """Make a move that was taken back again, for that side. For its own side, this is a redo."""
    game, partners = table.game, []
    if game.setup.opponent or not move:
        raise RuleError("there is no move to give")
    if move.kind in moves.BY_SIDE:
        move = move.given_to(side)
    elif move.kind in _BY_A_PLAYER and game.side_of(move.player) != side:
        player = game.next_of_side(side, move.player)
        if game.deal and move.kind == moves.PLAY:
            partners = guessing.candidates(game.deal, move.cards[0], side)
            player = partners[0]
        elif game.deal and move.kind == moves.GO:
            player = guessing.next_on_side(game.deal, side)
        move = moves.Move(move.kind, player=player, cards=move.cards)
    table.commit(move)
    if len(partners) > 1:
        guessing.own_up(table, move, partners)
