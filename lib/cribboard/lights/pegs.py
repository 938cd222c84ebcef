"""Two pegs a side, and the run of the one that is moving."""

from cribboard.lights.inks import BACK, FRONT, TRACK, blink

if False:  # for the type checker
    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame

LONGEST_RUN_MS = 1200
# Sixteenths of the light, as levels: two neighbours in a fade add up to one whole peg.
_FADE = bytes([int(FRONT * (part / 16) ** (1 / 2.2)) for part in range(17)])


class _Pair:
    def __init__(self, back: int, front: int) -> None:
        self.back = back
        self.front = front
        self.running_back = False  # The back peg is the one that moves.
        self._from = self._to = self._started = self.lands = 0

    def move(self, back: int, front: int, now: int) -> None:
        if (back, front) == (self.back, self.front):
            return
        self.running_back = front == self.back != back
        if self.running_back or back == self.back:
            leaves = self.position(now) if now < self.lands else self.front * 16
        else:
            leaves = (self.back if back == self.front else self.front) * 16
        self._from, self._to = max(leaves, 16), (back if self.running_back else front) * 16
        self._started = now
        self.lands = now + min(120 + 3 * abs(self._to - self._from), LONGEST_RUN_MS)
        self.back, self.front = back, front

    def position(self, now: int) -> int:
        """Return where the moving peg is, in sixteenths of a hole."""
        way = (self._to - self._from) * (now - self._started)
        return self._from + way // (self.lands - self._started)


class Pegs:
    def __init__(self, course: "Course") -> None:
        self._course = course
        self._pairs: list[_Pair] = []
        self.land_at = 0

    def pull_out(self) -> None:
        """The next game's pegs are simply put in their holes."""
        self._pairs = []

    def follow(self, now: int) -> None:
        """Set off for where the game has the pegs."""
        sides = self._course.table.game.sides
        self._pairs = self._pairs or [_Pair(side.back, side.score) for side in sides]
        for index, pair in enumerate(self._pairs):
            pair.move(sides[index].back, sides[index].score, now)
        self.land_at = max([pair.lands for pair in self._pairs])

    def paint(self, frame: "Frame", now: int) -> None:
        course, pairs = self._course, self._pairs
        last_first = range(len(pairs) - 1, -1, -1)
        for side in last_first:
            pair = pairs[side]
            if now >= pair.lands or not pair.running_back:
                course.put(frame, side, pair.back, course.hue(side) + BACK)
        for side in last_first:
            pair = pairs[side]
            if now < pair.lands:
                self._runner(frame, side, pair.position(now))
            if now >= pair.lands or pair.running_back:
                course.put(frame, side, pair.front, course.hue(side) + FRONT)
        if len(pairs) > course.track_count and now >= pairs[2].lands and pairs[2].front:
            self._share(frame, now)

    def _runner(self, frame: "Frame", side: int, position: int) -> None:
        course = self._course
        hue = course.hue(side)
        for score, part in (
            (position >> 4, 16 - (position & 15)),
            ((position >> 4) + 1, position & 15),
        ):
            if part and not (score == self._pairs[side].back and _FADE[part] < BACK):
                course.put(frame, side, score, hue + _FADE[part])

    def _share(self, frame: "Frame", now: int) -> None:
        """Where the third front peg meets another they take turns, one track after the other."""
        course = self._course
        for hole in course.holes(self._pairs[2].front):
            frame[blink(now) * TRACK + hole] = course.hue(2) + FRONT
