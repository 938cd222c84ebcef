"""Erasing the log, and what is written back."""

from cribboard.saving import codec_games
from cribboard.saving.codec import MOVE_SIZE
from cribboard.saving.history import Kept
from cribboard.saving.journal import (
    FAILED,
    HEADER,
    MAGIC,
    PAGE,
    SECTOR,
    SLOT,
    VERSION,
    seal,
    seal_header,
    slots_for,
)

if False:  # for the type checker
    from collections.abc import Iterable, Iterator

    from cribboard.saving.history import History
    from cribboard.saving.journal import Journal
    from cribboard.saving.store import Store

MOVES_KEPT = 400
_SLOTS_KEPT = 640


def rewrite(journal: "Journal", entries: "Iterable[bytes]", reclaim: bool = False) -> None:
    """Erase, and start again with `entries`. With `reclaim`, give the flash another try."""
    if reclaim and journal.nvm is not None:
        journal.memory, journal.problem = journal.nvm, ""
    old = bytes(journal.memory[:HEADER])
    pieces = [journal.memory] if journal.problem else _room_for_the_sector()
    size, end = len(pieces[0]), HEADER
    for piece in pieces:
        for at in range(0, size, PAGE):
            piece[at : at + PAGE] = b"\xff" * PAGE
    pieces[0][:HEADER] = seal_header(MAGIC + bytes((VERSION, old[4] + 1 & 255)))
    for entry in entries:
        slots = seal(entry, end)
        for at in range(0, len(slots), SLOT):
            pieces[end // size][end % size : end % size + SLOT] = slots[at : at + SLOT]
            end += SLOT
    journal.end, journal.needs_pardon, journal.seal_as_found = end, False, None
    if journal.problem:
        return
    journal.erases += 1
    if old == b"\xff" * HEADER:
        journal.write(0, b"\x00")  # half-erased flash can read as blank: force a real erase
    if not (_replace(journal, pieces) or _replace(journal, pieces)):
        whole = pieces[0] if size == SECTOR else bytearray(b"".join(pieces[:-1]))
        journal.do_without(FAILED, whole)


def _room_for_the_sector() -> list[bytearray]:
    """In one piece if the heap has such a gap, since each can cost an erase. If not, one over."""
    size = SECTOR
    while True:
        try:
            return [bytearray(size) for _ in range(SECTOR // size + (size < SECTOR))]
        except MemoryError:
            if size == PAGE:
                raise
            size //= 2


def _replace(journal: "Journal", pieces: list[bytearray]) -> bool:
    """The old log is cut back from its end first, so that it never follows on from the new."""
    size = len(pieces[0])
    for at in range(SECTOR - size, 0, -size):
        journal.write(at, pieces[-1])
    return all(journal.write(at, pieces[at // size]) for at in range(0, SECTOR, size))


def everything(store: "Store") -> "Iterator[bytes]":
    """The notebook comes first, since a power cut spares what is written first."""
    history, past = store.history, store.past
    forget_all_but(history, moves_that_fit(history.packed, _SLOTS_KEPT))
    aside = past.aside
    game = aside or Kept(history.setup, history.base(), history.packed)
    if game.packed or game.base or aside:
        past.settle()
    if len(past.notes) > 1:
        from cribboard.saving.codec_notebook import pack_notebook, unpack_notebook

        past.notes = [pack_notebook(unpack_notebook(past.notes))]
    yield from past.notes
    yield codec_games.pack_preferences(store.preferences)
    if past.game:
        yield codec_games.pack_game_entry(past.game.setup, past.game.base)
        yield from _moves(past.game.packed)
        yield codec_games.pack_next_game(game.setup, past.result)
    else:
        yield codec_games.pack_game_entry(game.setup, game.base)
        yield from _moves(game.packed)
    if aside:
        yield codec_games.pack_solo(history.setup.opponent, history.setup.seed, past.aside_result)
        yield from _moves(history.packed)


def forget_all_but(history: "History", moves: int) -> None:
    """Fold the oldest moves into the base, keeping at most `moves` of them if it can."""
    starts = [at for at, _ in history.checkpoints]
    start = min([at for at in starts if len(history) - at <= moves] + starts[-1:])
    history.packed = history.packed[start * MOVE_SIZE :]
    history.forgotten += start
    history.spare = None
    history.checkpoints = [(at - start, game) for at, game in history.checkpoints if at >= start]
    history.mends = [(at - start, changes - start) for at, changes in history.mends if at >= start]
    history.void = [at - start for at in history.void if at >= start]


def _moves(packed: bytearray) -> "Iterator[bytes]":
    for at in range(0, len(packed), MOVE_SIZE):
        yield bytes(packed[at : at + MOVE_SIZE])


def moves_that_fit(packed: bytearray, slots: int) -> int:
    kept, end = 0, len(packed)
    while kept < MOVES_KEPT and end and slots > 0:
        slots -= slots_for(packed[end - MOVE_SIZE : end])
        kept, end = kept + 1, end - MOVE_SIZE
    return kept
