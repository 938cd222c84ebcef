"""Saved states, for the tests of saving."""

from cribboard.saving import codec_games, tally
from cribboard.saving.codec_notebook import pack_notebook
from cribboard_sim.machine.flash import SECTOR
from helpers import SAVED


def released(version):
    image = bytes.fromhex((SAVED / f"version-{version}.hex").read_text(encoding="utf-8"))
    return image.ljust(SECTOR, b"\xff")


def shown(store):
    history = store.history
    game = codec_games.pack_setup(history.setup), history.base(), list(history.packed)
    notebook = pack_notebook(tally.notebook(store))
    return *game, notebook, codec_games.pack_preferences(store.preferences)
