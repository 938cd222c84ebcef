"""The game so far, as a record that replays to the same scores."""

from cribboard.rules.game import Game
from cribboard.rules.moves import DEALER, PEG, PEGBOARD, REFEREE, Move
from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import MOVE_SIZE, pack_move, unpack_game, unpack_move
from cribboard.service.record import move_lines, setup_line

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.rules.setup import Setup
    from cribboard.saving.history import History


def lines(history: "History") -> "Iterator[str]":
    """The lines are of the game as it is now, however slowly they are read."""
    packed = bytearray()
    for index in range(len(history)):
        move = history.standing(index)
        packed.extend(pack_move(move) if move else b"")
    return _lines(history.setup, history.base(), packed)


def _lines(setup: "Setup", base: bytes, packed: bytearray) -> "Iterator[str]":
    yield setup_line(setup)
    if base:
        yield "# The oldest moves are no longer kept. These lines stand in for them."
        game = Game(setup)
        for move in _catch_up(game, unpack_game(setup, base)):
            if move.kind != PEG or move.points:
                game.apply(move)
            yield from move_lines(move)
        yield "# Kept moves:"
    for at in range(0, len(packed), MOVE_SIZE):
        yield from move_lines(unpack_move(packed[at : at + MOVE_SIZE]))
    yield "# end of log"


def _catch_up(game: Game, base: Game) -> "Iterator[Move]":
    """Moves that bring `game` to where `base` is. Each is made before the next is asked for."""
    if game.referee:
        yield Move(PEGBOARD)
    if base.dealer != NOBODY:
        if game.form.five_card and base.dealer != game.dealer:
            # Until something is pegged, a change of dealer would move three for last.
            yield Move(PEG, side=1 - game.dealer, points=-1)
        yield Move(DEALER, player=base.dealer)
    for side in sorted(range(game.form.sides), key=lambda side: (side == base.winner, side)):
        score = base.sides[side].score
        yield Move(PEG, side=side, points=score - game.sides[side].score)
    if base.referee:
        yield Move(REFEREE, player=base.dealer)
