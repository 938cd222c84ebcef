"""Runs a flow: a generator that yields questions and is sent their answers.

The draft is just the answers so far. Stepping back runs the flow again with one answer fewer,
so a flow must change nothing until its last question is answered.
"""

from cribboard.rules.cards import RuleError
from cribboard.ui.question import BACK_OPTION

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cribboard.build import Build
    from cribboard.ui.question import Answer, Asking, Question


class Dialog:
    def __init__(self, flow: "Callable[[], Asking[None]]", build: "Build") -> None:
        self.answers: list[Answer] = []
        self._flow = flow
        self._build = build
        self._replay()

    def untouched(self) -> bool:
        return not self.answers and self.question.selection == self.question.first

    def answer(self, side: int) -> bool:
        """True once the flow is finished. A refused move leaves its question standing."""
        self.answers.append((self.question.selection, side))
        try:
            self._ask(self._running.send(self.answers[-1]))
        except StopIteration:
            return True
        except RuleError:
            self.back()
            raise
        return False

    def back(self) -> None:
        selection, _ = self.answers.pop()
        self._replay()
        if self.question.kind not in ("starter", "card"):  # a card stepped back over is gone
            self.question.selection = selection

    def _replay(self) -> None:
        self._running = self._flow()
        question = next(self._running)
        for answer in self.answers:
            question = self._running.send(answer)
        self._ask(question)

    def _ask(self, question: "Question") -> None:
        listed = question.kind in ("menu", "setup", "dealer")
        if question.options and (
            not self._build.has("undo") or (listed and not self._build.keypad)
        ):
            question.options.append(BACK_OPTION)
        self.question = question
