"""From one game to the next and back, and the notebook that they add up to."""

from cribboard.rules.notebook import result_of
from cribboard.rules.setup import NOBODY
from cribboard.saving import codec, codec_games
from cribboard.saving.codec_notebook import pack_result, pack_wins, unpack_notebook
from cribboard.saving.history import History, Kept, Past

if False:  # for the type checker
    from cribboard.rules.notebook import Notebook
    from cribboard.rules.setup import Setup
    from cribboard.saving.store import Store

# Room that a game must start with: 450 entries, of which 75 may be hands, which take two slots, or
# three with a claim; then its own opening, its checkpoints, and a few for writes that a cut tears.
_HANDS = 75
SLOTS_FOR_A_GAME = 450 + _HANDS + 16 + 60 + 8
MOVES_CARRIED = 64  # of the game before, through an erase


def new_game(store: "Store", setup: "Setup") -> None:
    journal, past = store.journal, store.past
    needed = SLOTS_FOR_A_GAME + _HANDS * store.preferences.muggins
    erases = bool(store.problem or journal.problem) or journal.free() < needed
    closing = store.history
    if erases and past.game and not closing.begun():
        closing = past.game.played()
        past.take_back()
    if erases:
        from cribboard.saving.compaction import forget_all_but

        forget_all_but(closing, MOVES_CARRIED)
    if closing.begun():
        past.put_away(Kept(closing.setup, closing.base(), closing.packed), result_entry(closing))
    store.history, store.problem = History(setup), ""
    if erases:
        store.rewrite(reclaim=True)
    elif closing.begun():
        store.save(codec_games.pack_next_game(setup, past.result))
    else:
        store.save(codec_games.pack_game_entry(setup, b""))


def bring_back(store: "Store") -> None:
    game = store.past.take_back()
    if game:
        store.history = game.played()
        store.save(bytes((codec.LAST_GAME,)))


def notebook(store: "Store") -> "Notebook":
    """A game is in it for as long as it stands won, so undoing the win takes it out."""
    past = store.past
    latest = (past.result, past.aside_result, result_entry(store.history))
    return unpack_notebook(past.notes + [entry for entry in latest if entry])


def set_wins(store: "Store", side: int, wins: int) -> None:
    entry = pack_wins(side, wins - notebook(store).sides[side].wins)
    store.past.notes.append(entry)
    store.save(entry)


def set_guests(store: "Store", guests: bool) -> None:
    store.history.setup.guests = guests
    store.save(bytes((codec.GUESTS, guests)))


def clear_notebook(store: "Store") -> None:
    history = store.history
    won = history.game.winner != NOBODY
    store.past, history.setup.guests = Past(), history.setup.guests or won
    store.save(bytes((codec.CLEAR, won)))


def result_entry(history: History) -> bytes:
    counts = history.game.winner != NOBODY and not history.setup.guests
    return pack_result(result_of(history.game)) if counts else b""
