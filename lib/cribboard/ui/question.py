"""The one thing the board is asking. The lights and the screen each render it their own way."""

from cribboard.rules.count import total
from cribboard.rules.moves import claimed
from cribboard.rules.setup import NOBODY
from cribboard.ui import kinds

if False:  # for the type checker
    from collections.abc import Generator, Sequence
    from typing import Any

BACK_OPTION = "back"
BACK_HOLE = 20


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def hole_of(place: int) -> int:
    """Return the hole of the option at that place, counting from 0. Back's hole is skipped."""
    return place + 1 + (place + 1 >= BACK_HOLE)


class Question:
    text = ""  # the words under the title
    cards: "Sequence[int]" = ()  # the starter, then the hand so far
    size = 0  # how many cards there will be
    player = NOBODY  # the player whom the question concerns
    takes_sides = False  # A side's button answers the question, as OK does.
    follows_a_choice = False  # An earlier question of this flow has been answered.
    barred: dict[str, str] = {}  # options that the dial skips, and why
    labels: dict[str, str] = {}
    values: dict[str, tuple[str, int]] = {}  # a setting's state, in words and as a hole
    sides: dict[str, int] = {}  # whose each option is, in a list of moves or of games
    dials: "Sequence[int]" = ()  # with a knob each, the points on them
    subject: "Any" = None  # what a page of figures is about
    bonuses: dict[str, int] = {}  # at a count: what each option makes of the suits
    claim: int | None = None  # at a count: what the player claimed, in muggins
    as_crib: dict[str, str] = {}  # at a count: what a held button makes of each option
    down_from = 0  # the place above the option that a blank dial turns down to
    points = 0  # the points that are about to be pegged

    def __init__(
        self,
        kind: kinds.Kind,
        title: str,
        selection: "Any" = None,
        options: "Sequence[str] | None" = None,
    ) -> None:
        """With no selection the dial starts blank. With no options, all of its kind's are on it."""
        self.kind = kind
        self.title = title
        self.page, self.traits = kind.page, kind.traits
        self.known = kind.options  # every option, in the order of their holes and keys
        self.options = list(self.known if options is None else options)
        self.selection = self.first = selection

    def has(self, trait: int) -> bool:
        return bool(self.traits & trait)

    def untouched(self) -> bool:
        return not self.follows_a_choice and self.selection == self.first

    def step(self, detents: int) -> str:
        """Turn the dial. If it skipped an option, return why."""
        skipped = ""
        options = self.options
        direction = 1 if detents > 0 else -1
        at = -1 if direction > 0 else self.down_from
        at = at if self.selection is None else options.index(self.selection)
        for _ in range(abs(detents)):
            if at + direction < 0 and self.has(kinds.STOPS_AT_FIRST):
                break
            at = (at + direction) % len(options)
            while options[at] in self.barred:
                skipped = self.barred[options[at]]
                at = (at + direction) % len(options)
            self.selection = options[at]
        return skipped

    def hole(self, option: str) -> int:
        return BACK_HOLE if option == BACK_OPTION else hole_of(self.known.index(option))

    def label(self, option: str) -> str:
        return self.labels.get(option) or self.kind.labels.get(option) or sentence(option)

    def hand(self) -> list[int]:
        """Return the cards in the order that they are counted, with the starter last."""
        return list(self.cards[1:]) + [self.cards[0]]

    def to_peg(self) -> int:
        return claimed(self.worth(), self.claim)

    def worth(self) -> int:
        """Return the dialled or counted points, whatever was claimed."""
        if self.selection not in self.bonuses:
            return int(self.selection) if self.kind is kinds.PEG else self.points
        return total(self.hand(), self.bonuses[self.selection])


class Number(Question):
    def __init__(self, kind: kinds.Kind, title: str, low: int, high: int, selection: int | None):
        super().__init__(kind, title, selection)
        self.low = low
        self.high = high
        self.typing = False  # The next key adds a digit.

    def step(self, detents: int) -> str:
        self.typing = False
        self.selection = min(max((self.selection or 0) + detents, self.low), self.high)
        return ""


class Work(Question):
    """A question that answers itself with what `slices` returns, after at least `pause_ms`."""

    def __init__(
        self,
        kind: kinds.Kind,
        title: str,
        slices: "Generator[None, None, Any] | None",
        pause_ms: int = 0,
    ) -> None:
        super().__init__(kind, title)
        self.slices = slices
        self._pause_ms = pause_ms
        self._due_at: int | None = None
        self._result = 0

    def advance(self, now: int) -> bool:
        """Do a slice of the work. Return True once the answer is on the dial."""
        if self._due_at is None:
            self._due_at = now + self._pause_ms
        try:
            if self.slices:
                next(self.slices)
        except StopIteration as end:
            self.slices, self._result = None, end.value
        if self.slices or now < self._due_at:
            return False
        self.selection = self._result
        return True
