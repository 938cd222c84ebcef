"""A game as its list of moves, with checkpoints so that undo replays little."""

from cribboard.rules.setup import NOBODY
from cribboard.saving.codec import MOVE_SIZE, pack_game, unpack_game, unpack_move

if False:  # for the type checker
    from cribboard.rules.moves import Move
    from cribboard.rules.setup import Setup

_CHECKPOINT_EVERY = 12


class History:
    """`base` is a snapshot that stands in for moves too old to keep."""

    def __init__(self, setup: "Setup", base: bytes = b"") -> None:
        self.setup = setup
        self.game = unpack_game(setup, base)
        self.packed = bytearray()
        self.forgotten = 0  # moves folded into the base since power-on
        self._checkpoints = [(0, base and pack_game(self.game))]

    def __len__(self) -> int:
        return len(self.packed) // MOVE_SIZE

    def base(self) -> bytes:
        return self._checkpoints[0][1]

    def move(self, index: int) -> "Move":
        return unpack_move(self.packed[index * MOVE_SIZE : (index + 1) * MOVE_SIZE])

    def last(self) -> "Move | None":
        return self.move(len(self) - 1) if self.packed else None

    def add(self, packed: bytes | bytearray) -> None:
        """Moves are made from their saved form, so that a resumed game cannot differ."""
        game = self.game
        game.apply(unpack_move(packed))
        self.packed.extend(packed)
        between_deals = not game.deal and game.winner == NOBODY
        if between_deals and len(self) - self._checkpoints[-1][0] >= _CHECKPOINT_EVERY:
            self._checkpoints.append((len(self), pack_game(game)))

    def undo(self, moves: int = 1) -> None:
        keep = len(self) - moves
        # Replaying at least one move brings back the news of what it did.
        while len(self._checkpoints) > 1 and self._checkpoints[-1][0] >= keep:
            self._checkpoints.pop()
        start, snapshot = self._checkpoints[-1]
        replay = self.packed[start * MOVE_SIZE : keep * MOVE_SIZE]
        self.packed = self.packed[: start * MOVE_SIZE]
        self.game = unpack_game(self.setup, snapshot)
        for at in range(0, len(replay), MOVE_SIZE):
            self.add(replay[at : at + MOVE_SIZE])

    def forget_all_but(self, moves: int) -> None:
        """Fold the oldest moves into the base, keeping at most `moves` of them."""
        for start, _ in self._checkpoints:
            if len(self) - start <= moves:
                self.packed = self.packed[start * MOVE_SIZE :]
                self.forgotten += start
                self._checkpoints = [(at - start, s) for at, s in self._checkpoints if at >= start]
                return
