"""A game as its list of moves, with checkpoints so that undo replays little."""

from cribboard.rules.cards import RuleError
from cribboard.rules.moves import MEND, mended
from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import pack_game, unpack_game, unpack_move
from cribboard.saving.packed_moves import PackedMoves

if False:  # for the type checker
    from cribboard.rules.moves import Move
    from cribboard.rules.setup import Setup

_CHECKPOINT_EVERY = 12
_SAVED_EVERY = 40
SLOTS_ASIDE = 270  # what an erase keeps of a game that is put aside
# A game's marks say what was done to the notebook since its last move or Undo, which ends them.
CLEARED = 1  # The notebook was cleared, so a win that stood then is not in it.
WINS_SET = 2  # Shifted left by a side: its wins were set by hand, a win that stood then included.


class History:
    """`base` is a snapshot that stands in for moves too old to keep.

    A MEND is a move in the list like any other, so that it can be undone. The game is played
    with each earlier move as its mends leave it.
    """

    def __init__(self, setup: "Setup", base: bytes = b"") -> None:
        self.setup = setup
        self.game = unpack_game(setup, base)
        self.packed = PackedMoves()
        self.marks = 0
        self.forgotten = 0  # moves folded into the base since power-on
        self.checkpoints = [(0, base and pack_game(self.game))]
        self.mends: list[tuple[int, int]] = []  # each mend's place, and its move's
        self.void: list[int] = []  # moves that a mend left no room for, as after an earlier win

    def __len__(self) -> int:
        return len(self.packed)

    def base(self) -> bytes:
        return self.checkpoints[0][1]

    def begun(self) -> bool:
        return bool(self.packed or self.base() or any(self.setup.start))

    def as_packed(self, result: bytes = b"") -> "PackedGame":
        game = PackedGame(self.setup, self.base(), self.packed)
        game.marks, game.result = self.marks, result
        return game

    def move(self, index: int) -> "Move":
        return unpack_move(self.packed[index])

    def last(self) -> "Move | None":
        return self.move(len(self) - 1) if self.packed else None

    def standing(self, index: int) -> "Move | None":
        """Return the move as its mends leave it, or None if it no longer counts."""
        move: Move | None = self.move(index)
        for at, changes in self.mends:
            if move and index in (at, changes):
                move = None if index == at else mended(move, self.move(at))
        return None if index in self.void else move

    def add(self, packed: bytes) -> None:
        """Moves are made from their saved form, so that a resumed game cannot differ."""
        move, index = unpack_move(packed), len(self)
        if move.kind == MEND:
            self.packed.append(packed)
            self.mends.append((index, index - move.back))
            self._replay_from(index - move.back)
        else:
            self.game.apply(move)
            self.packed.append(packed)
            self._checkpoint(index + 1, self.game.winner == NOBODY)
        self.marks = 0

    def checkpoint_to_save(self) -> tuple[int, bytes] | None:
        """Return a snapshot worth saving, if one is due. It spares the next start a long replay.

        The snapshot is a deal old, so that Undo does not go past it at once.
        """
        if self.mends or len(self.checkpoints) < 3 or self.checkpoints[-1][0] != len(self):
            return None
        (before, _), (at, snapshot) = self.checkpoints[-3:-1]
        due = at // _SAVED_EVERY > before // _SAVED_EVERY
        return (len(self) - at, snapshot) if due else None

    def undo(self, moves: int = 1) -> None:
        keep, self.marks = len(self) - moves, 0
        first = keep - 1  # Replaying the last move brings back the news of what it did.
        while self.mends and self.mends[-1][0] >= keep:
            first = min(first, self.mends.pop()[1])
        self.packed.keep_first(keep)
        self._replay_from(first)

    def _replay_from(self, first: int) -> None:
        while len(self.checkpoints) > 1 and self.checkpoints[-1][0] > first:
            self.checkpoints.pop()
        start, snapshot = self.checkpoints[-1]
        self.game = game = unpack_game(self.setup, snapshot)
        self.void = [at for at in self.void if at < start]
        for index in range(start, len(self)):
            move = self.standing(index) if self.mends else unpack_move(self.packed[index])
            try:
                if move:
                    game.apply(move)
            except RuleError:
                self.void.append(index)
            self._checkpoint(index + 1, game.winner == NOBODY or not move)

    def _checkpoint(self, moves: int, wanted: bool) -> None:
        due = moves - self.checkpoints[-1][0] >= _CHECKPOINT_EVERY
        if self.mends:  # A compaction may have no other place to cut than just after a mend.
            due = due or moves - 1 in [at for at, _ in self.mends]
        if wanted and due and not self.game.deal:
            self.checkpoints.append((moves, pack_game(self.game)))


class PackedGame:
    """A game as it is saved, with none of its moves played yet."""

    def __init__(
        self, setup: "Setup", base: bytes = b"", packed: PackedMoves | None = None
    ) -> None:
        self.setup = setup
        self.base = base
        self.packed = packed or PackedMoves()
        self.checkpoints: list[tuple[int, bytes]] = []  # the moves so far, and a snapshot
        self.marks = 0
        self.result = b""  # what it adds to the notebook

    def played(self) -> History:
        """Play the moves, as far as they are legal.

        Play begins at the last snapshot. Earlier moves are replayed only if Undo gets that far.
        """
        history = History(self.setup, self.base)
        try:
            if self.checkpoints:
                moves, snapshot = self.checkpoints[-1]
                history.game = unpack_game(self.setup, snapshot)
                history.checkpoints += self.checkpoints
                history.packed = self.packed.copy()
                history.packed.keep_first(moves)
            for index in range(len(history), len(self.packed)):
                history.add(self.packed[index])
        except (ValueError, IndexError):
            pass
        history.marks = self.marks
        return history


class OtherGames:
    """Every game but the one being played: two that can come back, and the notebook."""

    def __init__(self) -> None:
        self.notes: list[bytes] = []  # the notebook's entries, which are added up when it is opened
        self.previous: PackedGame | None = None
        self.aside: PackedGame | None = None  # the table's own game, during one against the board

    def settle(self, closed: PackedGame | None = None) -> None:
        """Put the previous game into the notebook for good. `closed` takes its place."""
        if self.previous and self.previous.result:
            self.notes.append(self.previous.result)
        self.previous = closed

    def mark(self, game: History | PackedGame, mark: int) -> None:
        """Mark the game being played, and the previous one, which Undo could bring back."""
        game.marks |= mark
        if self.previous:
            self.previous.marks |= mark
        if mark == CLEARED:
            self.notes = []
            if self.previous:
                self.previous.result = b""

    def take_previous(self) -> PackedGame | None:
        game, self.previous = self.previous, None
        return game

    def take_aside(self) -> PackedGame | None:
        game, self.aside = self.aside, None
        return game
