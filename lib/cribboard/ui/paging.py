"""The pages of a list, and the keypad's key for each option on them."""

from cribboard.rules.cards import RANKS
from cribboard.ui.question import BACK_OPTION

if False:  # for the type checker
    from cribboard.ui.question import Question

PAGE = 7  # options on the screen at once


def key_of(question: "Question", option: str) -> str:
    return "" if option == BACK_OPTION else RANKS[question.known.index(option) % len(RANKS)]


def pages(question: "Question", keypad: bool) -> list[list[str]]:
    """A keypad's keys start again from ace after thirteen options, so a page ends there too."""
    found: list[list[str]] = []
    for option in question.options:
        room = bool(found) and len(found[-1]) < PAGE
        if not room or (keypad and bank(question, option) != bank(question, found[-1][0])):
            found.append([])
        found[-1].append(option)
    if found[-1] == [BACK_OPTION] and len(found) > 1:  # Back never has a page to itself.
        found[-1].insert(0, found[-2].pop())
    return found


def page_at(question: "Question", found: list[list[str]]) -> int:
    """Return which of those pages the dial is on."""
    return max([at * (question.selection in page) for at, page in enumerate(found)])


def bank(question: "Question", option: str) -> int:
    return question.known.index(option) // len(RANKS) if option in question.known else 0
