"""From one game to the next and back."""

from cribboard.saving import codec, codec_games
from cribboard.saving.history import History
from cribboard.saving.tally import result_entry

if False:  # for the type checker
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
    wanted = store.problem or journal.free() < needed
    erases = journal.problem or (wanted and not journal.spare_problem)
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
