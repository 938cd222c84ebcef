"""What an image of the saved sector holds, as the firmware's own saving code reads it."""

from collections.abc import Sequence
from itertools import zip_longest

from cribboard.colours import COLOURS
from cribboard.rules.game import Game
from cribboard.rules.setup import BOARD, NOBODY
from cribboard.saving import tally
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard.saving.waking import SavedState
from cribboard_sim.errors import InputError


class Contents:
    """Raises InputError, whose message goes on from a file's name, if there is nothing to read."""

    def __init__(self, image: bytes) -> None:
        journal = Journal(bytearray(image))
        try:
            saved = SavedState(journal)
            self._store = Store(journal)
            self._notebook = tally.notebook(self._store)
        except Exception as error:  # The saved game may be the very thing that stopped a board.
            raise InputError(f"makes the firmware fail with {error!r}") from error
        if journal.problem:
            raise InputError("was saved by newer firmware: update cribboard to read it")
        if not (saved.game or saved.others.notes):
            raise InputError("holds no game that cribboard saved")

    def describe(self, names: Sequence[str]) -> list[str]:
        """A side that has no name goes by its colour."""
        store = self._store
        colours = [COLOURS[colour] for colour in store.preferences.colours]
        sides = [name or colour for name, colour in zip_longest(names, colours)]
        wins = self._notebook.wins()[: self._notebook.sides_noted()]
        on_the_table = store.others.aside.played() if store.others.aside else store.history
        lines = [f"Wins: {_by_name(sides, wins)}.", f"Game: {_score(sides, on_the_table.game)}."]
        if store.others.aside:
            sides[BOARD] = "Board"
            lines.append(f"Against the board: {_score(sides, store.history.game)}.")
        return [*lines, store.problem] if store.problem else lines


def _score(names: list[str], game: Game) -> str:
    result = "" if game.winner == NOBODY else f", won by {names[game.winner]}"
    return _by_name(names, game.scores()) + result


def _by_name(names: list[str], numbers: list[int]) -> str:
    return ", ".join(f"{name} {number}" for name, number in zip(names, numbers, strict=False))
