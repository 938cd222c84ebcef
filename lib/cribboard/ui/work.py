"""The board's own thinking, and its pauses."""

from cribboard.ui.question import Question

if False:  # for the type checker
    from collections.abc import Generator
    from typing import Any

    from cribboard.ui.kinds import Kind


class Work(Question):
    """A question that answers itself with what `slices` returns, after at least `pause_ms`."""

    def __init__(
        self,
        kind: "Kind",
        title: str,
        slices: "Generator[None, None, Any] | None",
        pause_ms: int = 0,
    ) -> None:
        super().__init__(kind, title)
        self.slices = slices
        self._pause_ms = pause_ms
        self._due_at: int | None = None
        self._result = 0

    def advance(self, now: int) -> bool:
        """Do a slice of the work. Return True once the answer is on the dial."""
        if self._due_at is None:
            self._due_at = now + self._pause_ms
        try:
            if self.slices:
                next(self.slices)
        except StopIteration as end:
            self.slices, self._result = None, end.value
        if self.slices or now < self._due_at:
            return False
        self.selection = self._result
        return True
