"""Into a game against the board, and back to the one that was on the table."""

from cribboard.saving import codec, codec_games
from cribboard.saving.games import result_entry
from cribboard.saving.history import History, Kept

if False:  # for the type checker
    from cribboard.saving.store import Store

_SLOTS_FOR_A_GAME = 300


def start(store: "Store", opponent: int, seed: int) -> None:
    past, history = store.past, store.history
    if not past.aside:
        past.aside = Kept(history.setup, history.base(), history.packed)
        past.aside_result = result_entry(history)
    entry = codec_games.pack_solo(opponent, seed, past.aside_result)
    store.history = History(codec_games.unpack_solo(entry)[0])
    if store.journal.free() < _SLOTS_FOR_A_GAME:
        store.rewrite()
    else:
        store.save(entry)


def leave(store: "Store") -> None:
    game = store.past.take_from_aside()
    if game:
        store.history = game.played()
        store.save(bytes((codec.LEAVE,)))
