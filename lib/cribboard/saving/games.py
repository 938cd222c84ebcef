"""From one game to the next and back, and the notebook that they add up to."""

from cribboard.rules.notebook import result_of
from cribboard.rules.setup import NOBODY
from cribboard.saving import codec, codec_games
from cribboard.saving.codec_notebook import pack_result, pack_wins, unpack_notebook
from cribboard.saving.history import History, OtherGames

if False:  # for the type checker
    from cribboard.rules.notebook import Notebook
    from cribboard.rules.setup import Setup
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
    store.save(entry)


def set_guests(store: "Store", guests: bool) -> None:
    store.history.setup.guests = guests
    store.save(bytes((codec.GUESTS, guests)))


def clear_notebook(store: "Store") -> None:
    history = store.history
    won = history.game.winner != NOBODY
    store.others, history.setup.guests = OtherGames(), history.setup.guests or won
    store.save(bytes((codec.CLEAR, won)))


def result_entry(history: History) -> bytes:
    counts = history.game.winner != NOBODY and not history.setup.guests
    return pack_result(result_of(history.game)) if counts else b""
