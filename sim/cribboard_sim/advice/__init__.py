"""The coach's advice, on a desktop."""

from collections.abc import Generator
from typing import TypeVar

Result = TypeVar("Result")


def finished(work: Generator[None, None, Result]) -> Result:
    """Run one of the coach's generators to its end."""
    try:
        while True:
            next(work)
    except StopIteration as end:
        result: Result = end.value
        return result
