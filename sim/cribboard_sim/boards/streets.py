"""Where the runs go when a board file gives only their pixels: in streets, to and fro."""

from bisect import bisect_right
from itertools import accumulate, pairwise
from typing import Any

from cribboard_sim.boards.plane import Point

BETWEEN_STREETS = 1.7  # rows
_SHORTEST_STREET = 15  # holes


def length(run: dict[str, Any]) -> int:
    return int(abs(run["pixels"][1] - run["pixels"][0])) + 1


def lay_out(tracks: list[list[dict[str, Any]]]) -> list[list[tuple[Point, Point]]]:
    """Return a `from` and a `to` for each run of each track."""
    starts = [[0, *accumulate(map(length, runs))] for runs in tracks]
    turns = _turns(starts)

    def place(lane: int, hole: int) -> Point:
        street = bisect_right(turns, hole) - 1
        stretches = enumerate(pairwise([*turns[: street + 1], hole + 1]))
        x = 1 + sum((end - first - 1) * (-1 if at % 2 else 1) for at, (first, end) in stretches)
        # Lanes change places at a turn, so that they never cross.
        row = len(tracks) - 1 - lane if street % 2 else lane
        return x, street * (len(tracks) - 1 + BETWEEN_STREETS) + row

    return [
        [(place(lane, first), place(lane, end - 1)) for first, end in pairwise(firsts)]
        for lane, firsts in enumerate(starts)
    ]


def _turns(starts: list[list[int]]) -> list[int]:
    """Return the first hole of each street, from 0.

    A strip cannot bend within a run, so the play turns only where every track starts a new one.
    """
    turns, holes = [0], starts[0][-1]
    for hole in starts[0]:
        has_room = turns[-1] + _SHORTEST_STREET <= hole <= holes - _SHORTEST_STREET
        if has_room and all(hole in firsts for firsts in starts):
            turns.append(hole)
    return turns
