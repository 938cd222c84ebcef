"""Runs a flow: a generator that yields questions, is sent their answers, and returns its lead.

The draft is just the answers so far. Stepping back runs the flow again with one answer fewer,
so a flow must change nothing until its last question is answered.
"""

from cribboard.rules.cards import RuleError
from cribboard.ui import kinds
from cribboard.ui.question import BACK_OPTION

if False:  # for the type checker
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    from cribboard.build import Build
    from cribboard.ui.question import Question

    Answer = tuple[Any, int]  # the selection, and the side whose button gave it or NOBODY
    T = TypeVar("T")
    Asking = Generator[Question, Answer, T]
    Flow = Callable[[], Asking["Lead"]]
    Lead = Flow | str | None  # a flow to open, one of the two below, or back to the game

TO_UNDO = "undo"
TO_SELF_TEST = "self-test"


class Dialog:
    def __init__(self, flow: "Flow", build: "Build") -> None:
        self.answers: list[Answer] = []
        self.finished = self.suspended = False
        self._answered: list[kinds.Kind] = []
        self._flow: Any = flow
        self._running: Any = None
        self._build = build
        self._replay()

    def only_dialled(self) -> bool:
        """Whatever was answered so far would clear by itself."""
        return all(kind.traits & kinds.EXPIRES for kind in self._answered)

    def answer(self, side: int) -> "Lead":
        """A refused move leaves its question standing."""
        self.answers.append((self.question.selection, side))
        self._answered.append(self.question.kind)
        try:
            self._ask(self._running.send(self.answers[-1]))
        except StopIteration as end:
            self.finished = True
            lead: Lead = end.value
            return lead
        except RuleError:
            self.back()
            raise
        return None

    def back(self) -> None:
        """To the last choice, past any work that followed it."""
        selection, _ = self.answers.pop()
        while self._answered.pop().traits & kinds.WORK and self.answers:
            selection, _ = self.answers.pop()
        self._replay()
        if not self.question.has(kinds.CARD | kinds.WORK):
            self.question.selection = selection

    def suspend(self) -> None:
        """Let go of the flow, so that its code can leave the heap. The answers stand."""
        self.suspended = True
        self._flow = self._running = None

    def resume(self, flow: "Flow") -> None:
        self.suspended, self._flow, selection = False, flow, self.question.selection
        self._replay()
        self.question.selection = selection

    def _replay(self) -> None:
        self._running = self._flow()
        question = next(self._running)
        for answer in self.answers:
            question = self._running.send(answer)
        self._ask(question)

    def _ask(self, question: "Question") -> None:
        listed = question.has(kinds.HAS_BACK) and not self._build.keypad
        if question.options and (listed or not self._build.has("undo")):
            # Go stays last, one click down from blank.
            question.options.insert(len(question.options) - ("go" in question.options), BACK_OPTION)
        question.follows_a_choice = not all(kind.traits & kinds.WORK for kind in self._answered)
        self.question = question
