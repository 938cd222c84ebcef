"""Runs a flow: a generator that yields questions, gets their answers, and says what comes next.

Only the answers so far are kept. Stepping back runs the flow again with one answer fewer, so a
flow must change nothing until its last question is answered.
"""

from cribboard.rules.cards import RuleError
from cribboard.ui import kinds
from cribboard.ui.question import BACK_OPTION

if False:  # for the type checker
    from collections.abc import Callable, Generator
    from typing import Any, TypeVar

    from cribboard.ui.question import Question
    from cribboard.ui.table import Table

    Answer = tuple[Any, int]  # the selection, and the side whose button gave it or NOBODY
    T = TypeVar("T")
    Asking = Generator[Question, Answer, T]
    Flow = Callable[[Table], Asking["Lead"]]
    # A lead says what comes after a flow. It is another flow to go on with, the name of a menu to
    # open, a function's name and its argument to call once all menus have closed, one of the three
    # requests below, or None for the game.
    Lead = Flow | str | tuple[str, Any] | None
    FindFlow = Callable[[str], Any]

UP = "up"  # Close this menu.
TO_UNDO = "undo"
TO_SELF_TEST = "self-test"


class Dialog:
    """`name` is the flow's file under flows/ and its function, as in "menu.menu"."""

    question: "Question"  # None while it is suspended

    def __init__(self, name: str, table: "Table", find_flow: "FindFlow") -> None:
        self.answers: list[Answer] = []
        self.finished = self.suspended = False
        self._answered: list[kinds.Kind] = []
        self._name = name
        self._table = table
        self._find_flow = find_flow
        self._sequel: Flow | None = None  # the flow that the named one led on to
        self._running: Any = None
        self._replay()

    def only_dialled(self) -> bool:
        """Return whether nothing but the pegboard's dial has been answered so far."""
        return all(kind is kinds.PEG for kind in self._answered)

    def answer(self, side: int) -> "Lead":
        """A refused move leaves its question standing, and so does a flow's last answer."""
        answer = self.question.selection, side
        try:
            question = self._running.send(answer)
        except StopIteration as end:
            lead: Lead = end.value
            if callable(lead):
                self._sequel, self.answers, self._answered = lead, [], []
                self._replay()
            self.finished = not callable(lead)
            return lead
        except RuleError:
            self._return_to(answer[0])
            raise
        self.answers.append(answer)
        self._answered.append(self.question.kind)
        self._ask(question)
        return None

    def back(self) -> None:
        """Go back to the last choice, past any work that followed it."""
        selection, _ = self.answers.pop()
        while self._answered.pop().traits & kinds.WORK and self.answers:
            selection, _ = self.answers.pop()
        self._return_to(selection)

    def suspend(self) -> None:
        """Stop the flow. `resume` runs it again from its answers."""
        if not self.suspended:
            self.suspended, self._selection = True, self.question.selection
            self._sequel = self._running = None
            self.question = None  # type: ignore[assignment]

    def resume(self) -> None:
        self.suspended = self.finished = False
        self._replay()
        self.question.selection = self._selection

    def _return_to(self, selection: "Any") -> None:
        self._replay()
        self.question.repeats = ()  # A double press on Back must not answer it again.
        if not self.question.has(kinds.CARD | kinds.WORK):
            self.question.selection = selection

    def _replay(self) -> None:
        self._running = (self._sequel or self._find_flow(self._name))(self._table)
        question = next(self._running)
        for answer in self.answers:
            question = self._running.send(answer)
        self._ask(question)

    def _ask(self, question: "Question") -> None:
        build = self._table.build
        listed = question.has(kinds.HAS_BACK) and not build.keypad
        if question.options and (listed or not build.has("undo")):
            # Go stays last, one click down from blank.
            question.options.insert(len(question.options) - ("go" in question.options), BACK_OPTION)
        question.follows_a_choice = not all(kind.traits & kinds.WORK for kind in self._answered)
        self.question = question
