"""The game so far, as a record that replays to the same scores."""

from cribboard.rules.game import Game
from cribboard.rules.moves import DEALER, PEG, PEGBOARD, REFEREE, Move
from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import unpack_game
from cribboard.service.record import move_lines, setup_line

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator

    from cribboard.saving.history import History


def lines(history: "History") -> "Iterator[str]":
    yield setup_line(history.setup)
    if history.base():
        yield "# The oldest moves are no longer kept. These lines stand in for them."
        game = Game(history.setup)
        for move in _catch_up(game, unpack_game(history.setup, history.base())):
            if move.kind != PEG or move.points:
                game.apply(move)
            yield from move_lines(move)
        yield "# Kept moves:"
    for index in range(len(history)):
        yield from move_lines(history.move(index))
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
    for side, score in enumerate(base.scores()):
        yield Move(PEG, side=side, points=score - game.sides[side].score)
    if base.referee:
        yield Move(REFEREE, player=base.dealer)
