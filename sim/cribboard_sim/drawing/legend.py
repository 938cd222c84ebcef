"""What the holes mean on a board with no screen, in words, from the firmware's own rows."""

from cribboard import memory
from cribboard.rules.cards import RANKS
from cribboard.ui import coach_kinds, kinds, menu_kinds
from cribboard.ui.items import Item
from cribboard.ui.question import BACK_HOLE, hole_of

HOW_TO_READ = (
    "LEGEND. A violet hole on track 2 names the question. Track 1 is the dial:"
    f" its bright hole is your choice, and hole {BACK_HOLE} is Back. Track 2 also shows"
    " the cards so far (1-13), a setting's value (amber),"
    " and the count or total (white, at 30 plus the figure)."
)


def all_kinds() -> list[kinds.Kind]:
    rows = [
        row
        for row in (vars(kinds) | vars(menu_kinds) | vars(coach_kinds)).values()
        if isinstance(row, kinds.Kind)
    ]
    return sorted(rows, key=lambda kind: kind.hole)


def items_of(kind: kinds.Kind) -> list[Item]:
    return list(memory.find("ui.flows", kind.items + ".ITEMS")) if kind.items else []


def labels_of(kind: kinds.Kind) -> dict[str, str]:
    """Each option's words, in the order of their holes."""
    plain = {option: kind.labels.get(option, option) for option in kind.options}
    return plain | {item.name: item.label for item in items_of(kind)}


def lines() -> list[str]:
    """A line for each question that hides the pegs, and a last one for the menus' values."""
    asked = [kind for kind in all_kinds() if kind.hole]
    questions = [
        f"{kind.hole}  {(kind.title or kind.name).upper()}:  {_options(kind)}" for kind in asked
    ]
    return [*questions, "VALUES. " + _values([item for kind in asked for item in items_of(kind)])]


def _options(kind: kinds.Kind) -> str:
    labels = list(labels_of(kind).values())
    if labels and labels == [str(hole_of(at)) for at in range(len(labels))]:
        return f"by number, 1-{len(labels)}"
    options = [f"{hole_of(at)} {label.lower()}" for at, label in enumerate(labels)]
    if kind.traits & kinds.CARD:
        options[: len(RANKS)] = ["1-13 ace to king"]
    return ", ".join(options) or "the number"


def _values(items: list[Item]) -> str:
    sharing: dict[tuple[str, ...], dict[str, None]] = {}
    for item in items:
        if item.values:
            sharing.setdefault(tuple(item.values), {})[item.label] = None
    return " ".join(
        f"{', '.join(labels)}: "
        + ", ".join(f"{hole} is {value.lower()}" for hole, value in enumerate(values, 1))
        + "."
        for values, labels in sharing.items()
    )
