"""A game as its list of moves, with checkpoints so that undo replays little."""

from cribboard.rules.cards import RuleError
from cribboard.rules.moves import MEND, mended
from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import MOVE_SIZE, pack_game, unpack_game, unpack_move

if False:  # for the type checker
    from cribboard.rules.game import Game
    from cribboard.rules.moves import Move
    from cribboard.rules.setup import Setup

_CHECKPOINT_EVERY = 12
_SAVED_EVERY = 40


class History:
    """`base` is a snapshot that stands in for moves too old to keep.

    A MEND is a move in the list like any other, so that it can be undone. The game is played
    with each earlier move as its mends leave it.
    """

    def __init__(self, setup: "Setup", base: bytes = b"") -> None:
        self.setup = setup
        self.game = unpack_game(setup, base)
        self.packed = bytearray()
        self.forgotten = 0  # moves folded into the base since power-on
        self.checkpoints = [(0, base and pack_game(self.game))]
        self.mends: list[tuple[int, int]] = []  # where each is, and the move that it changes
        self.void: list[int] = []  # moves that a mend left no room for, as after an earlier win
        self.spare: Game | None = None  # a second copy of the game, which Undo can change to
        self._spare_moves = 0

    def __len__(self) -> int:
        return len(self.packed) // MOVE_SIZE

    def base(self) -> bytes:
        return self.checkpoints[0][1]

    def begun(self) -> bool:
        return bool(self.packed or self.base() or any(self.setup.start))

    def entry(self, index: int) -> bytearray:
        return self.packed[index * MOVE_SIZE : (index + 1) * MOVE_SIZE]

    def move(self, index: int) -> "Move":
        return unpack_move(self.entry(index))

    def last(self) -> "Move | None":
        return self.move(len(self) - 1) if self.packed else None

    def standing(self, index: int) -> "Move | None":
        """The move as it now counts, if it does."""
        move: Move | None = self.move(index)
        for at, changes in self.mends:
            if move and index in (at, changes):
                move = None if index == at else mended(move, self.move(at))
        return None if index in self.void else move

    def add(self, packed: bytes | bytearray) -> None:
        """Moves are made from their saved form, so that a resumed game cannot differ."""
        move, index = unpack_move(packed), len(self)
        if move.kind == MEND:
            self.packed.extend(packed)
            self.mends.append((index, index - move.back))
            self._replay_from(index - move.back)
        else:
            self.game.apply(move)
            self.packed.extend(packed)
            self._checkpoint(index + 1, self.game.winner == NOBODY)

    def checkpoint_to_save(self) -> tuple[int, bytes] | None:
        """Now and then, one from a deal ago: a start can replay from it and still undo at once."""
        if self.mends or len(self.checkpoints) < 3 or self.checkpoints[-1][0] != len(self):
            return None
        (before, _), (at, snapshot) = self.checkpoints[-3:-1]
        due = at // _SAVED_EVERY > before // _SAVED_EVERY
        return (len(self) - at, snapshot) if due else None

    def skip_to(self, packed: bytearray, snapshot: bytes) -> None:
        """Begin after these moves, which led to this. They are replayed if Undo gets that far."""
        self.packed[:], self.game = packed, unpack_game(self.setup, snapshot)
        self.checkpoints.append((len(self), snapshot))

    def prepare_undo(self) -> bool:
        """Plays the spare on by a move, until it is one behind. False once there is no more to do.

        A deal has no checkpoints, and replaying a whole one would keep Undo's player waiting.
        """
        keep = len(self) - 1
        if keep < 1 or self.mends or not self.game.referee or self.setup.opponent:
            self.spare = None
            return False
        if not self.spare:
            self._spare_moves, snapshot = [each for each in self.checkpoints if each[0] < keep][-1]
            self.spare = unpack_game(self.setup, snapshot)
        elif self._spare_moves == keep:
            return False
        self.spare.apply(self.move(self._spare_moves))
        self._spare_moves += 1
        return True

    def undo(self, moves: int = 1) -> None:
        keep = len(self) - moves
        first = keep - 1  # replaying at least one move brings back the news of what it did
        while self.mends and self.mends[-1][0] >= keep:
            first = min(first, self.mends.pop()[1])
        self.packed[keep * MOVE_SIZE :] = b""
        if self.spare and self._spare_moves == keep:
            self.checkpoints = [each for each in self.checkpoints if each[0] <= keep]
            self.game, self.spare = self.spare, None
        else:
            self._replay_from(first)

    def _replay_from(self, first: int) -> None:
        while len(self.checkpoints) > 1 and self.checkpoints[-1][0] > first:
            self.checkpoints.pop()
        self.spare = None
        start, snapshot = self.checkpoints[-1]
        self.game = game = unpack_game(self.setup, snapshot)
        self.void = [at for at in self.void if at < start]
        for index in range(start, len(self)):
            move = self.standing(index) if self.mends else unpack_move(self.entry(index))
            try:
                if move:
                    game.apply(move)
            except RuleError:
                self.void.append(index)
            if not game.deal:
                self._checkpoint(index + 1, game.winner == NOBODY or not move)

    def _checkpoint(self, moves: int, wanted: bool) -> None:
        if wanted and not self.game.deal and moves - self.checkpoints[-1][0] >= _CHECKPOINT_EVERY:
            self.checkpoints.append((moves, pack_game(self.game)))


class Kept:
    """A game as it is saved, with none of its moves played yet."""

    def __init__(self, setup: "Setup", base: bytes = b"", packed: bytearray | None = None) -> None:
        self.setup = setup
        self.base = base
        self.packed = packed or bytearray()
        self.checkpoints: list[tuple[int, bytes]] = []  # after how many bytes of `packed`

    def played(self) -> History:
        """As far as its moves are legal."""
        history = History(self.setup, self.base)
        history.packed.extend(self.packed)  # takes its room once, not afresh for each move
        history.packed[:] = b""
        try:
            for end, snapshot in self.checkpoints:
                history.skip_to(self.packed[:end], snapshot)
            for at in range(len(history.packed), len(self.packed), MOVE_SIZE):
                history.add(self.packed[at : at + MOVE_SIZE])
        except (ValueError, IndexError):
            pass
        return history


class Past:
    """The games before this one: the latest whole, so that it can come back, and the notebook."""

    def __init__(self) -> None:
        self.notes: list[bytes] = []  # the notebook's entries, which are added up when it is opened
        self.game: Kept | None = None
        self.result = b""  # what `game` adds to them
        self.aside: Kept | None = None  # the table's own game, during one against the board
        self.aside_result = b""

    def put_away(self, game: Kept | None, result: bytes) -> None:
        self.settle()
        self.game, self.result = game, result

    def take_back(self) -> Kept | None:
        game, self.game, self.result = self.game, None, b""
        return game

    def settle(self) -> None:
        """The latest game can no longer come back."""
        self.notes += [self.result] if self.result else []
        self.take_back()

    def take_from_aside(self) -> Kept | None:
        game, self.aside, self.aside_result = self.aside, None, b""
        return game
