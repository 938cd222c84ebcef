"""What an image of the saved sector holds, as the firmware's own saving code reads it."""

from collections.abc import Sequence

from cribboard.rules.setup import BOARD, NOBODY
from cribboard.saving import tally
from cribboard.saving.journal import Journal
from cribboard.saving.preferences import COLOURS
from cribboard.saving.store import Store
from cribboard_sim.errors import InputError


class Contents:
    """Raises InputError, whose message goes on from a file's name, if there is nothing to read."""

    def __init__(self, image: bytes) -> None:
        copy = bytearray(image)
        journal = Journal(copy)
        try:
            self._store = Store(journal)
            self._notebook = tally.notebook(self._store)
        except Exception as error:  # The saved game may be the very thing that stopped a board.
            raise InputError(f"makes the firmware fail with {error!r}") from error
        if journal.problem:
            raise InputError("was saved by newer firmware: update cribboard to read it")
        # The firmware starts afresh on bytes that it makes nothing of.
        if copy != image and not (len(self._store.history) or any(self._notebook.wins())):
            raise InputError("holds no game that cribboard saved")

    def describe(self, names: Sequence[str]) -> list[str]:
        """`names` are those that `status` gave. A side that it did not name goes by its colour."""
        game = self._store.history.game
        sides = [COLOURS[colour] for colour in self._store.preferences.colours]
        for side, name in enumerate(names):
            if not (game.setup.opponent and side == BOARD):
                sides[side] = name
        wins = self._notebook.wins()[: self._notebook.sides_noted()]
        standing = f"Wins: {_by_name(sides, wins)}."
        if game.setup.opponent:
            sides[BOARD] = "Board"
        result = "" if game.winner == NOBODY else f", won by {sides[game.winner]}"
        lines = [standing, f"Game: {_by_name(sides, game.scores())}{result}."]
        return [*lines, self._store.problem] if self._store.problem else lines


def _by_name(names: list[str], numbers: list[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=False))
