"""The game in a player's words."""

from cribboard.rules import moves, results
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from cribboard.rules.game import Game
    from cribboard.ui.table import Table


def news(table: "Table") -> str:
    """Say what the latest move did, or what Undo took back."""
    if table.change.undone:
        from cribboard.ui.move_names import move_name

        return "Took back " + move_name(table, table.change.undone)
    if table.change.brought_back:
        return "Your game is back"
    move = table.store.history.last()
    if move and move.kind == moves.MEND:
        return "The move is " + ("removed" if move.repegs and not move.points else "changed")
    if move and move.kind in moves.ARRANGEMENTS:
        return (
            "Now a pegboard"
            if move.kind == moves.PEGBOARD
            else table.name(move.player) + " to deal"
        )

    passed = []
    scored: list[tuple[int, int, list[str]]] = []  # side, points, reasons
    for player, points, reason in table.game.events:
        side = table.game.side_of(player)
        if reason == moves.SAYS_GO:
            passed.append(table.name(player))
        elif scored and scored[-1][0] == side:
            scored[-1] = (side, scored[-1][1] + points, scored[-1][2] + [reason])
        else:
            scored.append((side, points, [reason] if reason else []))
    sentences = [
        f"{table.side_name(side)} {points:+d}" + (": " + ", ".join(why) if why else "")
        for side, points, why in scored
    ]
    if passed and not scored:
        last = passed.pop()
        sentences = [f"{', '.join(passed)} and {last} say go" if passed else last + " says go"]
    elif passed and moves.FOR_GO not in scored[0][2]:
        sentences.insert(0, "Go")
    if move and move.claim is not None and move.claim > move.worth():
        sentences[-1] += f", not {move.claim}"
    return ". ".join(sentences)


def crib_mark(table: "Table", side: int) -> str:
    game = table.game
    dealer = game.crib_holder()
    return "crib" if dealer != NOBODY == game.winner and game.side_of(dealer) == side else ""


def match_line(game: "Game") -> str:
    score = results.match_score(results.standing(game), results.spread(game))
    return f"{score} to {game.setup.match_length}" if game.setup.match_length else ""
