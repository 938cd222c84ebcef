"""The one thing the board is asking. The lights and the screen each render it their own way."""

from cribboard.rules import count
from cribboard.rules.cards import RANKS, SUITS
from cribboard.rules.results import TALLIES

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any, TypeVar

    Answer = tuple[Any, int]  # the selection, and the side whose button gave it or NOBODY
    T = TypeVar("T")
    Asking = Generator["Question", Answer, T]

BACK_OPTION = "back"
BACK_HOLE = 20
PAGE = 7  # options on the screen at once
_SEATS = ("1", "2", "3", "4")

# An option's place here is its hole on a board with no screen, and its key on a keypad.
OPTIONS: "dict[str, Sequence[str]]" = {
    "starter": RANKS,
    "card": RANKS + ("go", "done"),
    "suit": SUITS,
    "nobs": ("no", "yes"),
    "count": ("plain", "flush", "full-flush", "crib", "crib-flush", "afresh"),
    "side": _SEATS[:3],
    "go": ("yes", "no"),
    "renege": ("take-back", "play-on"),
    "dealer": _SEATS,
    "confirm": ("no", "yes"),
    "cut": ("next",),
    "menu": ["undo", "new", "mode", "dealer", "results", "muggins", "suits", "brightness"]
    + ["colour1", "colour2", "colour3", "test"],
    "setup": [
        "start",
        "mode",
        "form",
        "target",
        "dealer",
        "start1",
        "start2",
        "start3",
        "match",
        "scheme",
    ],
    "results": TALLIES,
    "over": ("winner",) + TALLIES,
}


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


class Question:
    text = ""  # said under the title
    cards: "Sequence[int]" = ()  # the starter, then the hand so far
    size = 0  # how many cards there will be
    player = -1  # whom it concerns
    takes_sides = False  # a side's button answers too
    direct = True  # a keypad's key answers, rather than only selecting
    barred: dict[str, str] = {}  # options that the dial skips, and why
    labels: dict[str, str] = {}
    values: dict[str, tuple[str, int]] = {}  # a setting's state, in words and as a hole
    bonuses: dict[str, int] = {}  # at a count: what each option makes of the suits
    claim: int | None = None  # at a count, in muggins
    points = 0  # about to be pegged

    def __init__(self, kind: str, title: str, options: "Sequence[str]", selection: "Any" = None):
        """With no selection the dial starts blank, and a press does nothing."""
        self.kind = kind
        self.title = title
        self.options = list(options)
        self.selection = self.first = selection

    def step(self, detents: int) -> str:
        """Turn the dial. Returns why it skipped something, if it did."""
        skipped = ""
        options = self.options
        direction = 1 if detents > 0 else -1
        at = min(-direction, 0) if self.selection is None else options.index(self.selection)
        for _ in range(abs(detents)):
            at = (at + direction) % len(options)
            while options[at] in self.barred:
                skipped = self.barred[options[at]]
                at = (at + direction) % len(options)
            self.selection = options[at]
        return skipped

    def key(self, number: int) -> "Any":
        """What a keypad's key selects, or None. Go is key 0."""
        known = OPTIONS[self.kind]
        option = "go" if number == 0 else known[number - 1] if number <= len(known) else None
        return option if option in self.options else None

    def hand(self) -> list[int]:
        """The cards in the order that they are counted: the starter last."""
        return list(self.cards[1:]) + [self.cards[0]]

    def worth(self) -> int:
        """The dialled or counted points, whatever was claimed."""
        if self.selection in self.bonuses:
            return count.total(self.hand(), self.bonuses[self.selection])
        return int(self.selection) if self.kind == "peg" else self.points

    def hole(self, option: str) -> int:
        return BACK_HOLE if option == BACK_OPTION else OPTIONS[self.kind].index(option) + 1

    def key_name(self, option: str) -> str:
        return "" if option == BACK_OPTION else RANKS[self.hole(option) - 1]

    def label(self, option: str) -> str:
        return self.labels.get(option) or sentence(option)


class Number(Question):
    direct = False

    def __init__(self, kind: str, title: str, low: int, high: int, selection: int | None):
        super().__init__(kind, title, (), selection)
        self.low = low
        self.high = high
        self._typing = False

    def step(self, detents: int) -> str:
        self._typing = False
        self.selection = min(max((self.selection or 0) + detents, self.low), self.high)
        return ""

    def key(self, number: int) -> int:
        """A rank is its number; after one, ace to nine are digits and ten is 0. Go is minus."""
        so_far = (self.selection or 0) if self._typing else 0
        self._typing = True
        if number == 0:
            return -(self.selection or 0) if self.low < 0 else 0
        longer = abs(so_far) * 10 + number % 10
        if so_far and number <= 10 and longer <= self.high:
            return longer if so_far > 0 else -longer
        return min(number, self.high)
