"""What a move is called when it is taken back, listed or corrected."""

from cribboard.rules import cards, moves

if False:  # for the type checker
    from cribboard.ui.table import Table

_A_PLAYERS = {moves.GO: "'s go", moves.SHOW: "'s hand", moves.DEALER: "'s deal"}
_NO_ONES = {
    moves.CRIB: "the crib",
    moves.PEGBOARD: "the switch",
    moves.REFEREE: "the switch",
    moves.MEND: "the change",
}


def move_name(table: "Table", move: moves.Move, with_points: bool = True) -> str:
    kind, who = move.kind, table.name(move.player)
    if kind in moves.BY_SIDE:
        what = "'s crib" if move.crib else "'s hand" if kind == moves.COUNT else ""
        points = f" {move.points:+d}" if with_points and kind == moves.PEG else ""
        return table.side_name(move.side) + what + points
    if kind == moves.STARTER:
        return "starter " + cards.rank_name(move.cards[0])
    if kind == moves.PLAY:
        return f"{who}'s {cards.rank_name(move.cards[0])}"
    return _NO_ONES.get(kind) or who + _A_PLAYERS[kind]
