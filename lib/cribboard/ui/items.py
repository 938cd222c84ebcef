"""A menu is a row for each item. An item keeps its place, since that is its hole and its key."""

from cribboard.ui.gestures import PRESSES
from cribboard.ui.question import Question, sentence

if False:  # for the type checker
    from collections.abc import Callable, Sequence
    from typing import Any

    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.kinds import Kind

STAY = "stay"  # This leads back to the same menu.


class Item:
    """Each function is given the menu's subject, such as the table.

    Choosing the item calls the function `does` or runs the flow `asks`, either of which returns a
    lead; or it `opens` the flow of that name, a level down.
    `state` is the place in `values` of the one that it has now, and `number` is for an item whose
    value is a number. `words` and `title` stand in for the value and the label, if those vary.
    """

    def __init__(
        self,
        name: str,
        label: str = "",
        *,
        does: "Callable[[Any], Lead] | None" = None,
        asks: "Callable[[Any], Asking[Lead]] | None" = None,
        opens: str = "",
        values: "Sequence[str]" = (),
        state: "Callable[[Any], int] | None" = None,
        number: "Callable[[Any], int] | None" = None,
        words: "Callable[[Any], str] | None" = None,
        title: "Callable[[Any], str] | None" = None,
        offered: "Callable[[Any], object] | None" = None,
    ) -> None:
        self.name = name
        self.label = label or sentence(name)
        self.does = does or opens
        self.asks = asks
        self.values = values
        self.state = state
        self.number = number
        self.words = words
        self.title = title
        self.offered = offered

    def value(self, subject: "Any") -> tuple[str, int] | None:
        """Return the item's value in words, and as a hole."""
        if self.state:
            place = self.state(subject)
            return self.words(subject) if self.words else self.values[place], place + 1
        if self.number:
            figure = self.number(subject)
            return self.words(subject) if self.words else str(figure), figure
        return None


def choose(
    kind: "Kind",
    title: "str | Callable[[], str]",
    items: "Sequence[Item]",
    subject: "Any",
    first: str,
    repeats: "Sequence[str]" = (),
) -> "Asking[Lead]":
    """Run a menu that opens on the item named `first`."""
    offered = [item for item in items if not item.offered or item.offered(subject)]
    names = [item.name for item in offered]
    heading = title() if callable(title) else title
    question = Question(kind, heading, first if first in names else names[0], names)
    question.known = [item.name for item in items]
    question.labels, question.values, question.repeats = {}, {}, repeats
    for item in items:
        question.labels[item.name] = item.title(subject) if item.title else item.label
        value = item.value(subject)
        if value:
            question.values[item.name] = value
    name, _ = yield question

    item = offered[names.index(name)]
    lead: Lead
    if item.asks:
        lead = yield from item.asks(subject)
    else:
        lead = item.does(subject) if callable(item.does) else item.does
    if hasattr(lead, "send"):
        raise TypeError(f"the item {name} asks questions, so give it `asks` and not `does`")
    repeats = () if item.asks else PRESSES  # Pressing again goes on through the item's values.
    return (lambda _: choose(kind, title, items, subject, name, repeats)) if lead == STAY else lead
