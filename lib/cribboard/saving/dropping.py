"""Dropping a saved game that the firmware keeps failing on."""

from cribboard.rules.setup import Setup
from cribboard.rules.summary import next_setup
from cribboard.saving.codec import LEAVE
from cribboard.saving.compaction import everything
from cribboard.saving.erasing import rewrite
from cribboard.saving.history import History
from cribboard.saving.tally import result_entry
from cribboard.saving.waking import SavedState

if False:  # for the type checker
    from cribboard.saving.history import OtherGames, PackedGame
    from cribboard.saving.journal import Journal


def drop_the_game(journal: "Journal") -> None:
    """From a game against the board, go back to the table's. From that, go on to the next."""
    saved = SavedState(journal)
    others = saved.others
    aside = others.take_aside()
    if aside and journal.append(bytes((LEAVE,)), fault=True):
        return
    history = aside.played() if aside else History(_close(saved.game, others))
    rewrite(journal, everything(history, others, saved.preferences), retry=True)


def _close(game: "PackedGame | None", others: "OtherGames") -> Setup:
    """Put the game's win in the notebook, and return the setup that carries its match on."""
    others.settle()
    if not (game and (game.packed or game.base)):  # With no moves, the setup must be at fault.
        return Setup()
    try:
        history = game.played()
        result, setup = result_entry(history), next_setup(history.game)
    except Exception:  # Playing this game may be the very thing that fails.
        return game.setup
    if result:
        others.notes.append(result)
    return setup
