"""The notebook as it is saved: what it adds up to, and the ways to change it."""

from cribboard.rules.notebook import result_of
from cribboard.rules.setup import NOBODY
from cribboard.saving import codec
from cribboard.saving.codec_notebook import pack_result, pack_wins, unpack_notebook
from cribboard.saving.history import CLEARED, WINS_SET

if False:  # for the type checker
    from typing import Protocol

    from cribboard.rules.notebook import Notebook
    from cribboard.saving.history import History, OtherGames

    class Store(Protocol):  # store.py's, which imports this file
        history: History
        others: OtherGames

        def save(self, entry: bytes) -> None: ...


def notebook(store: "Store") -> "Notebook":
    """A game is in it for as long as it stands won, so undoing the win takes it out."""
    others = store.others
    latest = [game.result for game in (others.previous, others.aside) if game]
    latest.append(result_entry(store.history))
    return unpack_notebook(others.notes + [entry for entry in latest if entry])


def set_wins(store: "Store", side: int, wins: int) -> None:
    store.save(_note_wins(store, side, wins - notebook(store).sides[side].wins))


def save_with_wins(store: "Store", entry: bytes, side: int, wins: int | None = None) -> None:
    """Save a change after which that side must have `wins`, or else no fewer than 0.

    Any correction shares the change's entry, so that a power cut cannot part them.
    """
    found = notebook(store).sides[side].wins
    more = (max(found, 0) if wins is None else wins) - found
    if more:
        entry = bytes((codec.WITH_WINS,)) + _note_wins(store, side, more)[1:] + entry
    store.save(entry)


def set_guests(store: "Store", guests: bool) -> None:
    """Wins that were set by hand after this game was won stay as they were set."""
    history, wins = store.history, notebook(store).wins()
    history.setup.guests, winner = guests, history.game.winner
    entry = bytes((codec.GUESTS, guests))
    if winner == NOBODY:
        store.save(entry)
    else:
        were_set = history.marks & WINS_SET << winner
        save_with_wins(store, entry, winner, wins[winner] if were_set else None)


def clear_notebook(store: "Store") -> None:
    store.others.mark(store.history, CLEARED)
    store.save(bytes((codec.CLEAR, codec.CLEARS_BY_MARK)))


def result_entry(history: "History") -> bytes:
    left_out = history.setup.guests or history.marks & CLEARED
    return (
        b"" if left_out or history.game.winner == NOBODY else pack_result(result_of(history.game))
    )


def _note_wins(store: "Store", side: int, more: int) -> bytes:
    entry = pack_wins(side, more)
    store.others.notes.append(entry)
    store.others.mark(store.history, WINS_SET << side)
    return entry
