"""Changing between the game on the table and a game against the board."""

import random

from cribboard.rules.pack import SEEDS
from cribboard.saving import solo
from cribboard.ui.table import Change

if False:  # for the type checker
    from cribboard.ui.table import Table


def switch_to(table: "Table", opponent: int) -> None:
    """Begin a game against that opponent. With none, go back to the game on the table."""
    if opponent:
        solo.start(table.store, opponent, random.randrange(SEEDS))
    else:
        solo.leave(table.store)
    change = Change()
    change.new_game, change.brought_back = table.game.setup, not opponent
    table.announce(change)
