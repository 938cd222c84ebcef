"""A move is one decision by a player. Points, pegs, the turn and the winner follow from moves."""

from cribboard.rules.cards import RANK_BITS, RANKS, ranks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

# Saved games hold these numbers.
PEG, COUNT, STARTER, PLAY, GO, SHOW, CRIB, DEALER, PEGBOARD, REFEREE = range(1, 11)
HANDS = (COUNT, SHOW, CRIB)
SIZE = 5


class Move:
    """`who` is a side for PEG and COUNT, and otherwise a player (for REFEREE, the dealer)."""

    bonus = 0  # count.NOBS and the flushes
    crib = False  # a COUNT of a crib
    mended = False  # a SHOW entered afresh, or a PLAY that stands although it is a renege
    claim: int | None = None  # in muggins, what the player counted
    caller = 0  # and the side that takes what was missed

    def __init__(self, kind: int, who: int = 0, cards: "Sequence[int]" = (), points: int = 0):
        self.kind = kind
        self.who = who
        self.cards = cards  # the one card, or a hand and then the starter
        self.points = points

    def pack(self) -> bytes:
        head = self.kind << 4 | self.caller << 2 | self.who
        tail = self.mended << 7 | (0 if self.claim is None else self.claim + 1)
        if self.kind not in HANDS:
            return bytes((head, self.cards[0] if self.cards else self.points & 255, 0, 0, tail))
        a, b, c, d, e = ranks_of(self.cards) + [0] * (len(self.cards) == 4)
        return bytes((head, a << 4 | b, c << 4 | d, e << 4 | self.crib << 3 | self.bonus, tail))


def unpack_move(data: bytes | bytearray) -> Move:
    head, first, second, third, tail = data
    move = Move(head >> 4, head & 3)
    if move.kind == PEG:
        move.points = first - 256 if first > 127 else first
    elif move.kind in HANDS:
        ranks = [first >> 4, first & 15, second >> 4, second & 15, third >> 4]
        move.cards = ranks if ranks[4] else ranks[:4]
        move.bonus, move.crib = third & 7, bool(third & 8)
        if tail & 63:
            move.claim, move.caller = (tail & 63) - 1, head >> 2 & 3
    elif move.kind in (STARTER, PLAY):
        move.cards = (first,)
    if tail & 128:
        move.mended = True
    for card in move.cards:
        if not 0 < card & RANK_BITS <= len(RANKS):
            raise ValueError("not a card")
    return move
