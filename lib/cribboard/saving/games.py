"""From one game to the next and back, and the notebook that they add up to."""

from cribboard.rules.notebook import result_of
from cribboard.rules.setup import NOBODY
from cribboard.saving import codec, codec_games
from cribboard.saving.codec_notebook import pack_notebook, pack_result, pack_wins, unpack_notebook
from cribboard.saving.history import CLEARED, WINS_SET, History

if False:  # for the type checker
    from cribboard.rules.notebook import Notebook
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


def notebook(store: "Store") -> "Notebook":
    """A game is in it for as long as it stands won, so undoing the win takes it out."""
    others = store.others
    latest = [game.result for game in (others.previous, others.aside) if game]
    latest.append(result_entry(store.history))
    return unpack_notebook(others.notes + [entry for entry in latest if entry])


def set_wins(store: "Store", side: int, wins: int) -> None:
    entry = pack_wins(side, wins - notebook(store).sides[side].wins)
    store.others.notes.append(entry)
    store.others.mark(store.history, WINS_SET << side)
    store.save(entry)


def keep_wins_from_going_below_zero(store: "Store") -> None:
    """Call this when a win is taken back, since its side's wins may have been set to 0."""
    for side, record in enumerate(notebook(store).sides):
        if record.wins < 0:
            set_wins(store, side, 0)


def set_guests(store: "Store", guests: bool) -> None:
    """Wins that were set by hand after this game was won stay as they were set."""
    history, wins = store.history, notebook(store).wins()
    history.setup.guests, winner = guests, history.game.winner
    store.save(bytes((codec.GUESTS, guests)))
    if winner != NOBODY and history.marks & WINS_SET << winner:
        set_wins(store, winner, wins[winner])
    keep_wins_from_going_below_zero(store)


def clear_notebook(store: "Store") -> None:
    store.others.mark(store.history, CLEARED)
    store.save(bytes((codec.CLEAR, codec.CLEARS_BY_MARK)))


def result_entry(history: History) -> bytes:
    left_out = history.setup.guests or history.marks & CLEARED
    return (
        b"" if left_out or history.game.winner == NOBODY else pack_result(result_of(history.game))
    )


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
