"""The one thing the board is asking. The lights and the screen each render it their own way."""

from cribboard.rules import count
from cribboard.rules.cards import RANKS
from cribboard.rules.setup import NOBODY
from cribboard.ui import kinds

if False:  # for the type checker
    from collections.abc import Sequence
    from typing import Any

BACK_OPTION = "back"
BACK_HOLE = 20
GO_KEY = 0  # the ranks' keys are 1 to 13
PAGE = 7  # options on the screen at once


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def hole_of(place: int) -> int:
    """Of the option at that place in its row, counting from 0. Back's hole is passed over."""
    return place + 1 + (place + 1 >= BACK_HOLE)


class Question:
    text = ""  # said under the title
    cards: "Sequence[int]" = ()  # the starter, then the hand so far
    size = 0  # how many cards there will be
    player = NOBODY  # whom it concerns
    takes_sides = False  # a side's button answers too
    opens_flow = True  # nothing was asked before it
    barred: dict[str, str] = {}  # options that the dial skips, and why
    labels: dict[str, str] = {}
    values: dict[str, tuple[str, int]] = {}  # a setting's state, in words and as a hole
    sides: dict[str, int] = {}  # whose each option is, in a list of moves or of games
    dials: "Sequence[int]" = ()  # with a knob each, the points on them
    subject: "Any" = None  # what a page of figures is about
    bonuses: dict[str, int] = {}  # at a count: what each option makes of the suits
    claim: int | None = None  # at a count, in muggins
    points = 0  # about to be pegged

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
        self.known = kind.options  # offered or not, in the order of their holes and keys
        self.options = list(self.known if options is None else options)
        self.selection = self.first = selection

    def has(self, trait: int) -> bool:
        return bool(self.kind.traits & trait)

    def untouched(self) -> bool:
        return self.opens_flow and self.selection == self.first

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
        """What a keypad's key selects, or None."""
        if number == GO_KEY:
            return "go" if "go" in self.options else None
        bank = self._bank(self.selection) if self.has(kinds.PAGED) else 0
        place = bank * len(RANKS) + number - 1
        found = place < len(self.known) and self.known[place] in self.options
        return self.known[place] if found else None

    def key_name(self, option: str) -> str:
        return "" if option == BACK_OPTION else RANKS[self.known.index(option) % len(RANKS)]

    def pages(self, keypad: bool) -> list[list[str]]:
        """The keys start again from ace after thirteen places, so there a new page does too."""
        pages: list[list[str]] = []
        for option in self.options:
            room = bool(pages) and len(pages[-1]) < PAGE
            if not room or (keypad and self._bank(option) != self._bank(pages[-1][0])):
                pages.append([])
            pages[-1].append(option)
        return pages

    def page_at(self, pages: list[list[str]]) -> int:
        """Which of them the dial is on."""
        return max([at * (self.selection in page) for at, page in enumerate(pages)])

    def hole(self, option: str) -> int:
        return BACK_HOLE if option == BACK_OPTION else hole_of(self.known.index(option))

    def label(self, option: str) -> str:
        return self.labels.get(option) or (self.kind.labels or {}).get(option) or sentence(option)

    def hand(self) -> list[int]:
        """The cards in the order that they are counted: the starter last."""
        return list(self.cards[1:]) + [self.cards[0]]

    def worth(self) -> int:
        """The dialled or counted points, whatever was claimed."""
        if self.selection in self.bonuses:
            return count.total(self.hand(), self.bonuses[self.selection])
        return int(self.selection) if self.kind is kinds.PEG else self.points

    def _bank(self, option: str) -> int:
        return self.known.index(option) // len(RANKS) if option in self.known else 0


class Number(Question):
    def __init__(self, kind: kinds.Kind, title: str, low: int, high: int, selection: int | None):
        super().__init__(kind, title, selection)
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
        if number == GO_KEY:
            return -(self.selection or 0) if self.low < 0 else 0
        longer = abs(so_far) * 10 + number % 10
        if so_far and number <= 10 and longer <= self.high:
            return longer if so_far > 0 else -longer
        return min(number, self.high)
