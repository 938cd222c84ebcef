"""Where scores and sides lie on this build's tracks."""

from cribboard.lights.inks import FAINT, TRACK

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.lights.inks import Frame
    from cribboard.ui.table import Table

STREET = 30
_FINISH_BAR = 5  # This many last holes stand for the finish on a track that has no hole for it.


class Course:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.lap = table.build.lap()
        self.track_count = len(table.build.tracks)

    def hue(self, side: int) -> int:
        return self.table.preferences.colours[side] << 8

    def tracks(self, side: int) -> tuple[int, ...]:
        """A side with no track of its own runs on both of the others, as a pair of lights."""
        return (side,) if side < self.track_count else (0, 1)

    def holes(self, score: int) -> "Sequence[int]":
        """Return the holes that a peg on this score lights."""
        if score <= self.lap or score < self.table.game.setup.target:
            return (self.wrap(score),)
        if self.table.build.holes() > self.lap:
            return (self.lap + 1,)
        return range(self.lap, self.lap - _FINISH_BAR, -1)

    def hole(self, score: int) -> int:
        return self.holes(score)[0]

    def wrap(self, number: int) -> int:
        return (number - 1) % self.lap + 1

    def put(self, frame: "Frame", side: int, score: int, ink: int) -> None:
        if 0 < score <= self.lap and side < self.track_count:  # Most holes need no more calls.
            frame[side * TRACK + score] = ink
        elif score > 0:
            for hole in self.holes(score):
                for track in self.tracks(side):
                    frame[track * TRACK + hole] = ink

    def show_lap(self, frame: "Frame", side: int, score: int) -> None:
        """On the second lap, every fifth hole glows. A side with no track has holes of its own."""
        if self.lap < score < self.table.game.setup.target:
            ink = self.hue(side) + FAINT
            for track in self.tracks(side):
                for hole in range(5 if side < self.track_count else 3, self.lap + 1, 5):
                    frame[track * TRACK + hole] = ink

    def far_street(self, score: int) -> int:
        """Return the hole before the first or the last street, whichever is clear of this score."""
        in_first_half = score == 0 or self.hole(score) <= self.lap // 2
        return self.lap - STREET if in_first_half else 0
