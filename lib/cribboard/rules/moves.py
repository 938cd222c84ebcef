"""A move is one decision by a player. Points, pegs, the turn and the winner follow from moves."""

from cribboard.rules.count import total

if False:  # for the type checker
    from collections.abc import Sequence

    Events = list[tuple[int, int, str]]  # what a move did: player, points, reason

PEG, COUNT = "peg", "count"
STARTER, PLAY, GO, SHOW, CRIB = "starter", "play", "go", "show", "crib"
DEALER, PEGBOARD, REFEREE = "dealer", "pegboard", "referee"
MEND = "mend"  # This move changes an earlier one.

BY_SIDE = (PEG, COUNT)  # The other moves are made by a player.
HANDS = (COUNT, SHOW, CRIB)
ARRANGEMENTS = (DEALER, PEGBOARD, REFEREE)

# The reasons for an event that matter beyond being told.
FOR_HAND, FOR_CRIB, FOR_MUGGINS, FOR_GO, SAYS_GO = "hand", "crib", "muggins", "go", "says go"


class Move:
    side = 0  # who takes the points of a PEG or a COUNT
    player = 0  # who plays, says go or shows; or who is to deal
    cards: "Sequence[int]" = ()  # the one card, or a hand and then the starter
    points = 0  # the points of a PEG, or of a MEND that repegs
    bonus = 0  # count.NOBS and the flushes
    crib = False  # a PEG or a COUNT of a crib, which passes the deal
    afresh = False  # a SHOW that replaces the cards that were laid
    renege = False  # a PLAY that stands although its player had said go
    late = False  # a DEALER or REFEREE in a five-card game that had begun: three for last stays
    claim: int | None = None  # in muggins, what the player counted
    caller = 0  # in muggins, the side that takes what was missed
    back = 0  # A MEND gives the move that is this far back to `side`.
    repegs = False  # The MEND changes that move's points too. With 0 points, it removes the move.
    throws: "Sequence[int]" = (0, 0)  # with a STARTER against the board, a bit for each card thrown
    deal_number = 0  # with a STARTER against the board, which deal it begins

    def __init__(self, kind: str, **details: object) -> None:
        self.kind = kind
        for name in details:
            getattr(self, name)  # A misspelt name raises here.
            setattr(self, name, details[name])

    def worth(self) -> int:
        """Return what the move's cards count, if it is a hand."""
        return total(self.cards, self.bonus) if self.kind in HANDS else 0

    def given_to(self, side: int) -> "Move":
        """Return this PEG or COUNT as another side's. If that side called muggins, they swap."""
        move = Move(self.kind)
        for name, detail in self.__dict__.items():
            setattr(move, name, detail)
        move.side = side
        if self.claim is not None and self.caller == side:
            move.caller = self.side
        return move


def claimed(worth: int, claim: int | None) -> int:
    """Return what a hand pegs. In muggins, that is no more than its player claimed."""
    return worth if claim is None else min(worth, claim)


def mended(move: Move, mend: Move) -> Move | None:
    if not mend.repegs:
        return move.given_to(mend.side)
    return Move(PEG, side=mend.side, points=mend.points, crib=move.crib) if mend.points else None
