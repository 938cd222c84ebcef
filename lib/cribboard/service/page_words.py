"""What `page` answers: the question in the screen's words, whether or not there is a screen."""

from cribboard import memory
from cribboard.screen.page import Page

if False:  # for the type checker
    from typing import Any

    from cribboard.ui.conversation import Conversation


class _Recorder:
    """Stands in for a page, and notes each call that draws on it."""

    def __init__(self) -> None:
        self.calls: list[Any] = []
        self._page = Page()
        self.cells = self._page.cells

    def __getattr__(self, name: str) -> "Any":
        def draw(*details: object) -> None:
            self.calls.append((name,) + details)
            getattr(self._page, name)(*details)

        return draw


def page_words(conversation: "Conversation") -> "dict[str, Any]":
    page, question = _Recorder(), conversation.question
    memory.find("screen", question.page)(page, conversation.table, question)
    return {
        "name": question.page,
        "calls": page.calls,
        "labels": {option: question.label(option) for option in question.options},
        "values": {option: value[0] for option, value in question.values.items()},
        "in_menu": bool(conversation.levels.menus),
        "pegs_only": conversation.table.preferences.pegs_only,
        "way_back": conversation.way_back(),
    }
