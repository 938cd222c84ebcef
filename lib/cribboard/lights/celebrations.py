"""A few seconds of light for a win, a skunk and a 29. All are dimmer than a front peg."""

from cribboard.lights.inks import AMBER, CELEBRATION_MS, GHOST, SIGN, TRACK, WHITE
from cribboard.rules import results
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from collections.abc import Callable

    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame
    from cribboard.rules.game import Game

    Painter = Callable[[Frame, Course, int], None]

_STRIPE = 7


def earned(game: "Game", perfect_hand: bool) -> "list[Painter]":
    """Return the celebrations that the latest move has earned, in order."""
    painters: list[Painter] = [_sparkle] * perfect_hand
    if game.winner != NOBODY:
        painters.append(_skunk if max(results.skunks(game)) else _lap_of_honour)
    return painters


def _comets(frame: "Frame", course: "Course", track: int, elapsed: int) -> None:
    hue = course.hue(course.table.game.winner)
    for hole in range(elapsed // 25 % 20, course.lap, 20):
        frame[track * TRACK + hole + 1] = hue + GHOST
        if hole:
            frame[track * TRACK + hole] = hue + SIGN


def _lap_of_honour(frame: "Frame", course: "Course", elapsed: int) -> None:
    for track in range(course.track_count):
        _comets(frame, course, track, elapsed)


def _skunk(frame: "Frame", course: "Course", elapsed: int) -> None:
    """A white stripe, or two, slinks back from the finish to each skunked peg."""
    game = course.table.game
    _comets(frame, course, course.tracks(game.winner)[0], elapsed)
    target = game.setup.target
    for side, skunks in enumerate(results.skunks(game)):
        nose = target - (target - game.sides[side].score) * elapsed // CELEBRATION_MS
        for stripe in range(skunks):
            start = nose + stripe * (_STRIPE + 3)
            for score in range(start, min(start + _STRIPE, target)):
                course.put(frame, side, score, WHITE + GHOST)


def _sparkle(frame: "Frame", course: "Course", elapsed: int) -> None:
    """Twenty-nine gold sparks."""
    for spark in range(29):
        age, life = divmod(elapsed // 60 + spark * 3, 8)
        hole = (spark * 37 + age * 53) % course.lap + 1
        frame[spark % course.track_count * TRACK + hole] = AMBER + GHOST - 16 * life
