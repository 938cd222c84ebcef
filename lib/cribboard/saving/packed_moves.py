"""A game's moves in their saved form."""

MOVE_SIZE = 5
_PIECE = 32 * MOVE_SIZE


class PackedMoves:
    """They are kept in small pieces, since late in a game the heap may have no gap for them all."""

    def __init__(self) -> None:
        self.pieces: list[bytearray] = []
        self.count = 0

    def __len__(self) -> int:
        return self.count

    def __getitem__(self, index: int) -> bytes:
        if not 0 <= index < self.count:
            raise IndexError
        at = index * MOVE_SIZE % _PIECE
        return bytes(self.pieces[index * MOVE_SIZE // _PIECE][at : at + MOVE_SIZE])

    def append(self, move: bytes) -> None:
        at = self.count * MOVE_SIZE % _PIECE
        if not at:
            self.pieces.append(bytearray(_PIECE))
        self.pieces[-1][at : at + MOVE_SIZE] = move
        self.count += 1

    def keep_first(self, count: int) -> None:
        self.count = max(count, 0)
        del self.pieces[(self.count * MOVE_SIZE + _PIECE - 1) // _PIECE :]

    def copy(self) -> "PackedMoves":
        copy = PackedMoves()
        copy.pieces, copy.count = [bytearray(piece) for piece in self.pieces], self.count
        return copy
