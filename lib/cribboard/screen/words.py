"""The game in a player's words."""

from cribboard.rules import cards, count, moves

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.ui.table import Table

_CALLS = {"pair": "a pair", "flush": "a flush", "nobs": "his nobs"}
_PLURALS = (
    ("fifteen", "15s"),
    ("pair", "pairs"),
    ("run", "runs"),
    ("flush", "flush"),
    ("nobs", "nobs"),
)


def news(table: "Table") -> str:
    """What the latest move did, or what Undo took back."""
    if table.change.undone:
        return "Took back " + _move_name(table, table.change.undone)
    move = table.store.history.last()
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
        sentences = [" and ".join(passed) + (" say go" if len(passed) > 1 else " says go")]
    elif passed and moves.FOR_GO not in scored[0][2]:
        sentences.insert(0, "Go")
    if move and move.claim is not None and move.claim > count.total(move.cards, move.bonus):
        sentences[-1] += f", not {move.claim}"
    return ". ".join(sentences)


def _move_name(table: "Table", move: moves.Move) -> str:
    kind, who = move.kind, table.name(move.player)
    if kind == moves.PEG:
        return f"{table.side_name(move.side)} {move.points:+d}"
    if kind == moves.COUNT:
        return table.side_name(move.side) + ("'s crib" if move.crib else "'s hand")
    if kind == moves.STARTER:
        return "starter " + cards.name(move.cards[0])
    if kind == moves.PLAY:
        return f"{who}'s {cards.name(move.cards[0])}"
    if kind == moves.CRIB:
        return "the crib"
    if kind in (moves.PEGBOARD, moves.REFEREE):
        return "the switch"
    return who + ("'s go" if kind == moves.GO else "'s hand" if kind == moves.SHOW else "'s deal")


def call(items: "Sequence[tuple[str, int, int]]", index: int) -> str:
    """One part of a count, as it is said aloud: "fifteen 4", "and a run of 3 is 7"."""
    kind, points, _ = items[index]
    so_far = sum([item[1] for item in items[: index + 1]])
    if kind == "fifteen":
        return f"fifteen {so_far}"
    name = _CALLS.get(kind) or f"a run of {points}"
    return f"{'and ' if index else ''}{name} is {so_far}"


def summary(items: "Sequence[tuple[str, int, int]]") -> list[str]:
    parts = []
    for kind, plural in _PLURALS:
        points = sum([item[1] for item in items if item[0] == kind])
        if points:
            parts.append(f"{plural} {points}")
    return parts
