"""Moves as the lines of a game record. docs/records.md has the format."""

from cribboard.rules import moves
from cribboard.rules.cards import names
from cribboard.rules.count import BONUS_WORDS
from cribboard.rules.game import Game
from cribboard.rules.setup import NOBODY

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cribboard.rules.history import History
    from cribboard.rules.moves import Move
    from cribboard.rules.setup import Setup

_WORDS = ["peg", "count", "starter", "play", "go", "show", "crib", "dealer"] + [
    "mode pegboard",
    "mode referee",
]


def setup_line(setup: "Setup") -> str:
    form = setup.form
    words = ["game", "referee" if setup.referee else "pegboard", f"players={form.players}"]
    if setup.dealer != NOBODY:
        words.append(f"dealer={setup.dealer + 1}")
    start = ",".join([str(score) for score in setup.start[: form.sides]])
    words += [f"target={setup.target}", "start=" + start]
    words.append("form=five-card" if form.five_card else "form=six-card")
    return " ".join(words)


def move_lines(move: "Move") -> list[str]:
    kind = move.kind
    words = [_WORDS[kind - 1]]
    if kind not in (moves.STARTER, moves.CRIB, moves.PEGBOARD):
        words.append(str(move.who + 1))
    if kind == moves.PEG:
        words.append(str(move.points))
    elif move.cards:
        words.append(names(move.cards[:-1] if kind in (moves.SHOW, moves.CRIB) else move.cards))
    if move.crib:
        words.append("crib")
    words += [word for flag, word in BONUS_WORDS if move.bonus & flag]
    if move.mended:
        words.append("renege" if kind == moves.PLAY else "afresh")
    claim = [] if move.claim is None else [f"claim {move.claim} {move.caller + 1}"]
    return claim + [" ".join(words)]


def lines(history: "History") -> "Iterator[str]":
    yield setup_line(history.setup)
    if history.base():
        yield from _catch_up(Game(history.setup), Game(history.setup, history.base()))
    for index in range(len(history)):
        yield from move_lines(history.move(index))


def _catch_up(start: Game, base: Game) -> "Iterator[str]":
    yield "# The oldest moves are no longer kept. These lines stand in for them."
    if start.referee:
        yield "mode pegboard"
    if base.dealer != NOBODY:
        start.apply(moves.Move(moves.DEALER, base.dealer))
        yield f"dealer {base.dealer + 1}"
    for side in range(start.form.sides):
        yield f"peg {side + 1} {base.sides[side].score - start.sides[side].score}"
    if base.referee:
        yield f"mode referee {base.dealer + 1}"
    yield "# Kept moves:"
