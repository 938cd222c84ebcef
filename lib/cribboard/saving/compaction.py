"""What is written back when the log is erased."""

from cribboard.saving import codec
from cribboard.saving.codec import MOVE_SIZE
from cribboard.saving.journal import slots_for

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.saving.history import History
    from cribboard.saving.store import Store

MOVES_KEPT = 400
_SLOTS_KEPT = 640


def everything(store: "Store") -> "Iterator[bytes]":
    """The notebook comes first, since a power cut spares what is written first."""
    history, past = store.history, store.past
    history.forget_all_but(_moves_that_fit(history))
    if history.packed or history.base():
        past.settle()
    if len(past.notes) > 1:
        from cribboard.saving.codec_notebook import pack_notebook, unpack_notebook

        past.notes = [pack_notebook(unpack_notebook(past.notes))]
    yield from past.notes
    yield codec.pack_preferences(store.preferences)
    if past.game:
        yield codec.pack_game_entry(past.game.setup, past.game.base)
        yield from _moves(past.game.packed)
        yield codec.pack_next_game(history.setup, past.result)
    else:
        yield codec.pack_game_entry(history.setup, history.base())
        yield from _moves(history.packed)


def _moves(packed: bytearray) -> "Iterator[bytes]":
    for at in range(0, len(packed), MOVE_SIZE):
        yield bytes(packed[at : at + MOVE_SIZE])


def _moves_that_fit(history: "History") -> int:
    kept = slots = 0
    while kept < min(len(history), MOVES_KEPT) and slots < _SLOTS_KEPT:
        kept += 1
        slots += slots_for(history.entry(len(history) - kept))
    return kept
