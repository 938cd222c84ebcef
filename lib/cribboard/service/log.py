"""The game so far, as a record that replays to the same scores."""

from cribboard.rules.game import Game
from cribboard.rules.moves import DEALER, PEG, PEGBOARD, REFEREE, Move
from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import pack_move, unpack_game, unpack_move
from cribboard.saving.packed_moves import PackedMoves
from cribboard.service.record import move_lines
from cribboard.service.record_setup import setup_line

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.rules.setup import Setup
    from cribboard.saving.history import History


def lines(history: "History") -> "Iterator[str]":
    """The lines are of the game as it is now, however slowly they are read."""
    packed = PackedMoves()
    for index in range(len(history)):
        move = history.standing(index)
        if move:
            packed.append(pack_move(move))
    return _lines(history.setup, history.base(), packed)


def _lines(setup: "Setup", base: bytes, packed: PackedMoves) -> "Iterator[str]":
    yield setup_line(setup)
    game = Game(setup)
    if base:
        yield "# The oldest moves are no longer kept. These lines stand in for them."
        for move in _catch_up(game, unpack_game(setup, base)):
            yield from _played(game, move)
        yield "# Kept moves:"
    for index in range(len(packed)):
        yield from _played(game, unpack_move(packed[index]))
    yield "# end of log"


def _played(game: Game, move: Move) -> "Iterator[str]":
    steps = [move]
    if move.late and move.player != game.dealer and game.three_for_last_can_move():
        # A record has no word for a late change of dealer, so a point is borrowed to make it one.
        side = 1 - game.dealer
        steps = [Move(PEG, side=side, points=-1), move, Move(PEG, side=side, points=1)]
    if move.kind != PEG or move.points:
        game.apply(move)
    for step in steps:
        yield from move_lines(step)


def _catch_up(game: Game, base: Game) -> "Iterator[Move]":
    """Yield the moves that bring `game` to where `base` is. Make each before the next."""
    if game.referee:
        yield Move(PEGBOARD)
    if base.dealer != NOBODY:
        yield Move(DEALER, player=base.dealer, late=True)
    for side in sorted(range(game.form.sides), key=lambda side: (side == base.winner, side)):
        score = base.sides[side].score
        yield Move(PEG, side=side, points=score - game.sides[side].score)
    if base.referee:
        yield Move(REFEREE, player=base.dealer)
