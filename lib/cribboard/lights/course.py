"""Where scores and sides lie on this build's tracks."""

from cribboard.lights.inks import TRACK

if False:  # for the type checker
    from cribboard.lights.inks import Frame
    from cribboard.ui.table import Table

STREET = 30


class Course:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.lap = table.build.holes() - 1  # holes before the game hole
        self.track_count = len(table.build.tracks)

    def hue(self, side: int) -> int:
        return self.table.preferences.colours[side] << 8

    def tracks(self, side: int) -> tuple[int, ...]:
        """A side with no track of its own runs on both of the others, as a pair of lights."""
        return (side,) if side < self.track_count else (0, 1)

    def hole(self, score: int) -> int:
        if score > self.lap and score >= self.table.game.setup.target:
            return self.lap + 1
        return self.wrap(score)

    def wrap(self, number: int) -> int:
        return (number - 1) % self.lap + 1

    def put(self, frame: "Frame", side: int, score: int, ink: int) -> None:
        if 0 < score <= self.lap and side < self.track_count:  # Most holes need no more calls.
            frame[side * TRACK + score] = ink
        elif score > 0:
            hole = self.hole(score)
            for track in self.tracks(side):
                frame[track * TRACK + hole] = ink

    def far_street(self, score: int) -> int:
        """Return the hole before the first or the last street, whichever is clear of this score."""
        in_first_half = score == 0 or self.hole(score) <= self.lap // 2
        return self.lap - STREET if in_first_half else 0
