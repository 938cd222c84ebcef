"""Changing to another game. These run once the menus have closed, which leaves them the heap."""

import random

from cribboard.rules.pack import SEEDS
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.rules.setup import Setup
    from cribboard.ui.table import Table


def new_game(table: "Table", setup: "Setup") -> None:
    from cribboard.saving import games

    games.new_game(table.store, setup)
    _announce(table, False)


def opponent(table: "Table", strength: int) -> None:
    """Begin a game against the board. With no strength, go back to the game on the table."""
    from cribboard.saving import solo

    if strength:
        solo.start(table.store, strength, random.randrange(SEEDS))
    else:
        solo.leave(table.store)
    _announce(table, not strength)


def _announce(table: "Table", brought_back: bool) -> None:
    change = Change()
    change.new_game, change.brought_back = table.game.setup, brought_back
    table.announce(change)
