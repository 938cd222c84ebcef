"""What a keypad's keys mean, and the pages of a list that they go with."""

from cribboard.rules.cards import RANKS, RuleError
from cribboard.ui import kinds
from cribboard.ui.gestures import GO_KEY
from cribboard.ui.question import BACK_OPTION, Number

if False:  # for the type checker
    from cribboard.ui.question import Question

PAGE = 7  # options on the screen at once


def press(question: "Question", key: int) -> bool:
    """Move the dial as that key does. Return True if the key also answers the question."""
    if isinstance(question, Number):
        question.selection = _typed(question, key)
    elif key == GO_KEY and question.has(kinds.PAGED):
        found = pages(question, True)
        question.selection = found[(page_at(question, found) + 1) % len(found)][0]
    elif key == GO_KEY and question.has(kinds.TYPED):
        question.step(1)
    else:
        option = option_of(question, key)
        if option is None:
            raise RuleError("that key does nothing here")
        if option in question.barred:
            raise RuleError(question.barred[option])
        question.selection = option
        return not question.has(kinds.TYPED)
    return False


def option_of(question: "Question", key: int) -> str | None:
    if key == GO_KEY:
        return "go" if "go" in question.options else None
    if question.has(kinds.BY_RANK):
        alike = [option for option in question.options if option[:-1] == RANKS[key - 1]]
        after = alike.index(question.selection) + 1 if question.selection in alike else 0
        return alike[after % len(alike)] if alike else None
    bank = _bank(question, question.selection) if question.has(kinds.PAGED) else 0
    known, place = question.known, bank * len(RANKS) + key - 1
    return known[place] if place < len(known) and known[place] in question.options else None


def name_of(question: "Question", option: str) -> str:
    return "" if option == BACK_OPTION else RANKS[question.known.index(option) % len(RANKS)]


def pages(question: "Question", keypad: bool) -> list[list[str]]:
    """A keypad's keys start again from ace after thirteen options, so a page ends there too."""
    found: list[list[str]] = []
    for option in question.options:
        room = bool(found) and len(found[-1]) < PAGE
        if not room or (keypad and _bank(question, option) != _bank(question, found[-1][0])):
            found.append([])
        found[-1].append(option)
    if found[-1] == [BACK_OPTION] and len(found) > 1:  # Back never has a page to itself.
        found[-1].insert(0, found[-2].pop())
    return found


def page_at(question: "Question", found: list[list[str]]) -> int:
    """Return which of those pages the dial is on."""
    return max([at * (question.selection in page) for at, page in enumerate(found)])


def _bank(question: "Question", option: str) -> int:
    return question.known.index(option) // len(RANKS) if option in question.known else 0


def _typed(number: Number, key: int) -> int:
    """A rank is its number; after one, ace to nine are digits and ten is 0. Go is minus."""
    so_far = (number.selection or 0) if number.typing else 0
    number.typing = True
    if key == GO_KEY:
        return -(number.selection or 0) if number.low < 0 else 0
    longer = abs(so_far) * 10 + key % 10
    if so_far and key <= 10 and longer <= number.high:
        return longer if so_far > 0 else -longer
    return min(key, number.high)
