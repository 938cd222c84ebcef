"""What a keypad's keys mean."""

from cribboard.rules.cards import RANKS, RuleError
from cribboard.ui import kinds
from cribboard.ui.gestures import GO_KEY
from cribboard.ui.question import Number

if False:  # for the type checker
    from cribboard.ui.question import Question


def press(question: "Question", key: int) -> bool:
    """Move the dial as that key does. Return True if the key also answers the question."""
    if isinstance(question, Number):
        question.selection = _typed(question, key)
    elif key == GO_KEY and question.has(kinds.PAGED):
        from cribboard.ui.paging import page_at, pages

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
    known, place = question.known, key - 1
    if question.has(kinds.PAGED):
        from cribboard.ui.paging import bank

        place += bank(question, question.selection) * len(RANKS)
    return known[place] if place < len(known) and known[place] in question.options else None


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
