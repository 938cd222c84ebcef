"""What is written back after an erase."""

from cribboard.saving import codec_games
from cribboard.saving.codec import MARKS
from cribboard.saving.history import SLOTS_ASIDE
from cribboard.saving.packed_moves import PackedMoves
from cribboard.saving.slots import slots_for

if False:  # for the type checker
    from collections.abc import Iterator

    from cribboard.saving.history import History, OtherGames, PackedGame
    from cribboard.saving.preferences import Preferences

MOVES_KEPT = 400
_SLOTS_KEPT = 640


def everything(
    history: "History", others: "OtherGames", preferences: "Preferences"
) -> "Iterator[bytes]":
    """The notebook comes first, since that is most likely to survive a cut with no spare."""
    forget_all_but(history, moves_that_fit(history.packed, _SLOTS_KEPT))
    others.aside = _shortened(others.aside, SLOTS_ASIDE)
    game = others.aside or history.as_packed()
    if game.packed or game.base or others.aside:
        others.settle()
    others.previous = _shortened(others.previous, _SLOTS_KEPT)
    if len(others.notes) > 1:
        from cribboard.saving.codec_notebook import pack_notebook, unpack_notebook

        others.notes = [pack_notebook(unpack_notebook(others.notes))]
    yield from others.notes
    yield codec_games.pack_preferences(preferences)
    first = others.previous or game
    yield codec_games.pack_game_entry(first.setup, first.base)
    yield from _moves(first)
    if others.previous:
        yield codec_games.pack_next_game(game.setup, first.result)
    if others.aside:
        yield codec_games.pack_solo(history.setup.opponent, history.setup.seed, game.result)
        yield from _moves(history.as_packed())


def forget_all_but(history: "History", moves: int) -> None:
    """Fold the oldest moves into the base, keeping at most `moves` of them if it can."""
    # A mend can be undone only while its move is kept, so the two are never parted.
    starts = [
        at
        for at, _ in history.checkpoints
        if not (at and any(move < at <= mend for mend, move in history.mends))
    ]
    start = min([at for at in starts if len(history) - at <= moves] + starts[-1:])
    kept = PackedMoves()
    for index in range(start, len(history)):
        kept.append(history.packed[index])
    history.packed = kept
    history.forgotten += start
    history.checkpoints = [(at - start, game) for at, game in history.checkpoints if at >= start]
    history.mends = [(at - start, changes - start) for at, changes in history.mends if at >= start]
    history.void = [at - start for at in history.void if at >= start]


def _shortened(game: "PackedGame | None", slots: int) -> "PackedGame | None":
    """A game can be too long to write back if the erase at its end was put off."""
    kept = moves_that_fit(game.packed, slots) if game else 0
    if not game or kept == len(game.packed):
        return game
    history = game.played()
    forget_all_but(history, kept)
    return history.as_packed(game.result)


def _moves(game: "PackedGame") -> "Iterator[bytes]":
    for index in range(len(game.packed)):
        yield game.packed[index]
    if game.marks:
        yield bytes((MARKS, game.marks))


def moves_that_fit(packed: PackedMoves, slots: int) -> int:
    """Return how many of the latest moves fill that many slots."""
    kept = 0
    while kept < min(MOVES_KEPT, len(packed)) and slots > 0:
        kept += 1
        slots -= slots_for(packed[len(packed) - kept])
    return kept
