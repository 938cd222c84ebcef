"""Into a game against the board, and back to the one that was on the table."""

from cribboard.saving import codec, codec_games
from cribboard.saving.history import SLOTS_ASIDE, History
from cribboard.saving.slots import slots_for
from cribboard.saving.tally import result_entry

if False:  # for the type checker
    from cribboard.saving.store import Store

_SLOTS_FOR_A_GAME = 300


def start(store: "Store", opponent: int, seed: int) -> None:
    others, history = store.others, store.history
    may_erase = not store.journal.spare_problem
    too_long = may_erase and not others.aside and _slots_in(history) > SLOTS_ASIDE
    if too_long:  # A compaction must be able to hold both games.
        from cribboard.saving.compaction import forget_all_but, moves_that_fit

        forget_all_but(history, moves_that_fit(history.packed, SLOTS_ASIDE))
    others.aside = others.aside or history.as_packed(result_entry(history))
    entry = codec_games.pack_solo(opponent, seed, others.aside.result)
    store.history = History(codec_games.unpack_solo(entry)[0])
    if too_long or (may_erase and store.journal.free() < _SLOTS_FOR_A_GAME):
        store.rewrite()
    else:
        store.save(entry)


def leave(store: "Store") -> None:
    game = store.others.take_aside()
    if game:
        store.history = game.played()
        store.save(bytes((codec.LEAVE,)))


def _slots_in(history: History) -> int:
    return sum(slots_for(history.packed[index]) for index in range(len(history)))
