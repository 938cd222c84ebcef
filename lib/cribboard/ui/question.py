"""The one thing the board is asking. The lights and the screen each render it their own way."""

from cribboard.rules.cards import RuleError
from cribboard.rules.setup import MOST_SIDES, NOBODY
from cribboard.ui import kinds

if False:  # for the type checker
    from collections.abc import Sequence
    from typing import Any

BACK_OPTION = "back"
BACK_HOLE = 20


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:]


def hole_of(place: int) -> int:
    """Return the hole of the option at that place, counting from 0. Back's hole is skipped."""
    return place + 1 + (place + 1 >= BACK_HOLE)


class Question:
    """A question that treats a control in its own way overrides that control's method."""

    text = ""  # the words under the title
    cards: "Sequence[int]" = ()  # the starter, then the hand so far
    size = 0  # how many cards there will be
    player = NOBODY  # the player whom the question concerns
    subject: "Any" = None  # whatever else its page is about
    takes_sides = False  # A side's button answers the question, as OK does.
    expires = False  # It clears when it is left alone.
    repeats: "Sequence[str]" = ()  # presses that are meant even as the second of a quick pair
    is_new = True  # No input has reached it yet.
    follows_a_choice = False  # An earlier question of this flow has been answered.
    barred: dict[str, str] = {}  # options that the dial skips, and why
    labels: dict[str, str] = {}
    values: dict[str, tuple[str, int]] = {}  # a setting's state, in words and as a hole
    sides: dict[str, int] = {}  # whose each option is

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
        self.page = kind.page
        self.known = kind.options  # every option, in the order of their holes and keys
        self.options = list(self.known if options is None else options)
        self.selection = self.first = selection

    def has(self, trait: int) -> bool:
        return bool(self.kind.traits & trait)

    def untouched(self) -> bool:
        return not self.follows_a_choice and self.selection == self.first

    def step(self, detents: int) -> str:
        """Turn the dial. If it skipped an option, return why."""
        skipped = ""
        options = self.options
        direction = 1 if detents > 0 else -1
        at = -1 if direction > 0 else 0
        at = at if self.selection is None else options.index(self.selection)
        for _ in range(abs(detents)):
            at = (at + direction) % len(options)
            while options[at] in self.barred:
                skipped = self.barred[options[at]]
                at = (at + direction) % len(options)
            self.selection = options[at]
        return skipped

    def reach(self, side: int) -> None:
        """That side's own control is about to act."""

    def press(self, side: int) -> bool:
        """Take a side's button, or OK with NOBODY. Return True if it answers the question."""
        if side != NOBODY and not self.takes_sides:
            raise RuleError("press OK here")
        if self.selection is None:
            raise RuleError("choose first, then press")
        return True

    def hold(self, side: int) -> bool:
        """Take a hold of a side's button. Return True if it answers the question."""
        raise RuleError("a hold does nothing here")

    def page_is_open(self) -> bool:
        return self.selection in self.kind.opens

    def take_back(self) -> bool:
        """Take Undo. Return False to leave it to the earlier questions and the game."""
        if not self.page_is_open():
            return False
        self.selection = self.first
        return True

    def set_aside(self, selection: "Any") -> None:
        """Stand at that selection, behind another question."""
        self.selection = selection

    def hole(self, option: str) -> int:
        return BACK_HOLE if option == BACK_OPTION else hole_of(self.known.index(option))

    def label(self, option: str) -> str:
        return self.labels.get(option) or self.kind.labels.get(option) or sentence(option)

    def worth(self) -> int:
        """Return the dialled or counted points, whatever was claimed."""
        return 0

    def to_peg(self) -> int:
        return self.worth()

    def ghosts(self) -> "Sequence[int]":
        """Return the points that each side stands to peg. Later sides may be left out."""
        return [self.to_peg()] * MOST_SIDES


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
