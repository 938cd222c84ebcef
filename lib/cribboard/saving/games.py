"""From one game to the next and back."""

from cribboard.saving import codec, codec_games
from cribboard.saving.codec_notebook import pack_notebook, unpack_notebook
from cribboard.saving.history import History
from cribboard.saving.tally import result_entry

if False:  # for the type checker
    from cribboard.rules.setup import Setup
    from cribboard.saving.journal import Journal
    from cribboard.saving.store import Store

# Room that a game must start with: 450 entries, of which 75 may be hands, which take two slots, or
# three with a claim; then its own opening, its checkpoints, and a few for writes that a cut tears.
_HANDS = 75
SLOTS_FOR_A_GAME = 450 + _HANDS + 16 + 60 + 8
MOVES_CARRIED = 64  # An erase keeps this many moves of the previous game.


def new_game(store: "Store", setup: "Setup") -> None:
    journal, others = store.journal, store.others
    needed = SLOTS_FOR_A_GAME + _HANDS * store.preferences.muggins
    erases = bool(store.problem or journal.problem) or journal.free() < needed
    closing = store.history
    if erases and others.previous and not closing.begun():
        closing, others.previous = others.previous.played(), None
    if erases:
        from cribboard.saving.compaction import forget_all_but

        forget_all_but(closing, MOVES_CARRIED)
    result = result_entry(closing)
    if closing.begun():
        others.settle(closing.as_packed(result))
    store.history, store.problem = History(setup), ""
    if erases:
        store.rewrite(retry=True)
    elif closing.begun():
        store.save(codec_games.pack_next_game(setup, result))
    else:
        store.save(codec_games.pack_game_entry(setup, b""))


def bring_back(store: "Store") -> None:
    game = store.others.take_previous()
    if game:
        store.history = game.played()
        store.save(bytes((codec.LAST_GAME,)))


def drop_the_game(journal: "Journal") -> None:
    """Keep only the preferences and the notebook, with every win."""
    from cribboard.saving.waking import SavedState

    saved = SavedState(journal)
    others = saved.others
    others.settle(others.aside)
    others.settle()
    try:
        result = result_entry(saved.game.played()) if saved.game else b""
    except Exception:  # This game may be the very thing that the firmware fails on.
        result = b""
    notes = pack_notebook(unpack_notebook(others.notes + [result] * bool(result)))
    journal.rewrite([notes, codec_games.pack_preferences(saved.preferences)], retry=True)
