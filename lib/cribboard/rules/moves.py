"""A move is one decision by a player. Points, pegs, the turn and the winner follow from moves."""

from cribboard.rules.count import total

if False:  # for the type checker
    from collections.abc import Sequence

    Events = list[tuple[int, int, str]]  # what a move did: player, points, reason

PEG, COUNT = "peg", "count"
STARTER, PLAY, GO, SHOW, CRIB = "starter", "play", "go", "show", "crib"
DEALER, PEGBOARD, REFEREE = "dealer", "pegboard", "referee"
MEND = "mend"  # changes an earlier move

BY_SIDE = (PEG, COUNT)  # the others are made by a player
HANDS = (COUNT, SHOW, CRIB)
ARRANGEMENTS = (DEALER, PEGBOARD, REFEREE)

# The reasons for an event that matter beyond being told.
FOR_HAND, FOR_CRIB, FOR_MUGGINS, FOR_GO, SAYS_GO = "hand", "crib", "muggins", "go", "says go"


class Move:
    side = 0  # who takes the points of a PEG or a COUNT
    player = 0  # who plays, says go or shows; or who is to deal
    cards: "Sequence[int]" = ()  # the one card, or a hand and then the starter
    points = 0  # of a PEG, or of a MEND that repegs
    bonus = 0  # count.NOBS and the flushes
    crib = False  # a PEG or a COUNT of a crib, which passes the deal
    afresh = False  # a SHOW that replaces the cards that were laid
    renege = False  # a PLAY that stands although its player had said go
    late = False  # a DEALER or REFEREE in a five-card game that had begun: three for last stays
    rivals: dict[int, int] = {}  # by side, who else could have laid a PLAY. It is not saved.
    claim: int | None = None  # in muggins, what the player counted
    caller = 0  # and the side that takes what was missed
    back = 0  # how many moves ago the one was that a MEND gives to `side`
    repegs = False  # and whether it also changes its points. With 0 points it is removed
    throws: "Sequence[int]" = (0, 0)  # with a STARTER against the board: a bit a card thrown
    deal_number = 0  # and which deal of that game it is

    def __init__(self, kind: str, **details: object) -> None:
        self.kind = kind
        for name in details:
            getattr(self, name)  # a misspelt name must not pass
            setattr(self, name, details[name])

    def worth(self) -> int:
        """What its cards count, if it is a hand."""
        return total(self.cards, self.bonus) if self.kind in HANDS else 0

    def given_to(self, side: int) -> "Move":
        """This PEG or COUNT as another side's. If that side had called muggins, the two swap."""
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
