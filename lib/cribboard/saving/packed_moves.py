"""A game's moves in their saved form."""

MOVE_SIZE = 5
_PIECE = 32 * MOVE_SIZE


class PackedMoves:
    """They are kept in small pieces, since late in a game the heap may have no gap for them all."""

    def __init__(self) -> None:
        self._pieces: list[bytearray] = []
        self._count = 0

    def __len__(self) -> int:
        return self._count

    def __getitem__(self, index: int) -> bytes:
        if not 0 <= index < self._count:
            raise IndexError
        at = index * MOVE_SIZE % _PIECE
        return bytes(self._pieces[index * MOVE_SIZE // _PIECE][at : at + MOVE_SIZE])

    def append(self, move: bytes) -> None:
        at = self._count * MOVE_SIZE % _PIECE
        if not at:
            self._pieces.append(bytearray(_PIECE))
        self._pieces[-1][at : at + MOVE_SIZE] = move
        self._count += 1

    def keep_first(self, count: int) -> None:
        self._count = max(count, 0)
        del self._pieces[(self._count * MOVE_SIZE + _PIECE - 1) // _PIECE :]

    def copy(self) -> "PackedMoves":
        copy = PackedMoves()
        copy._pieces, copy._count = [bytearray(piece) for piece in self._pieces], self._count
        return copy
