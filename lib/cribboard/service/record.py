"""Moves as the lines of a game record. docs/records.md has the format."""

from cribboard.rules import moves
from cribboard.rules.cards import names
from cribboard.rules.count import BONUS_WORDS

if False:  # for the type checker
    from cribboard.ui.table import Change


def move_lines(move: moves.Move) -> list[str]:
    kind = move.kind
    words = ["mode", kind] if kind in (moves.PEGBOARD, moves.REFEREE) else [kind]
    if kind in moves.BY_SIDE:
        words.append(str(move.side + 1))
    elif kind not in (moves.STARTER, moves.CRIB, moves.PEGBOARD):
        words.append(str(move.player + 1))
    if kind == moves.PEG:
        words.append(str(move.points))
    elif move.cards:
        words.append(names(move.cards[:-1] if kind in (moves.SHOW, moves.CRIB) else move.cards))
    words += ["crib"] * move.crib + [word for flag, word in BONUS_WORDS if move.bonus & flag]
    words += ["afresh"] * move.afresh + ["renege"] * move.renege
    claim = [] if move.claim is None else [f"claim {move.claim} {move.caller + 1}"]
    return claim + [" ".join(words)]


def commentary(change: "Change") -> str:
    """Return what the console says of a change, if anything."""
    if change.brought_back:
        return "# back to the game before"
    if change.made and change.made.kind == moves.MEND:
        return "# an earlier move was mended: `log` has the game as it now stands"
    if change.made:
        return "\n".join(move_lines(change.made)) + "  # joined with the tap before" * change.joined
    if change.undone:
        return "undo" if change.moves_undone == 1 else f"undo  # {change.moves_undone} moves"
    if change.new_game:
        from cribboard.service.record_setup import setup_line

        return setup_line(change.new_game)
    return ""
