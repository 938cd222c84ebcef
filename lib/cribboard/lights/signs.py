"""Everything on the tracks that is not a peg. Signs are faint, and most are several holes long."""

from cribboard.lights.course import STREET
from cribboard.lights.inks import AMBER, BACK, FAINT, SIGN, TEAL, VIOLET, WHITE
from cribboard.rules import results
from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame

_GATE = (SIGN, 76, FAINT - 8)
_BARS = ((1, 2, 3, 4), (1, 2, 4, 5))  # for a side's first player, and for the partner
_MATCH_FROM = 7


def paint(course: "Course") -> "Frame":
    frame: Frame = {}
    game = course.table.game
    scores = game.scores()
    for side, score in enumerate(scores):
        course.show_lap(frame, side, score)
    if course.table.preferences.pegs_only:  # Without its lap, a peg would not give the score.
        return frame
    for side in range(min(len(scores), course.track_count)):
        _lines(frame, course, side, scores[side])
    for side in range(len(scores) - 1, -1, -1):
        if not scores[side]:
            # The gate of a side without a track lies just past the others'.
            first = 1 if side < course.track_count else 5
            for hole, level in enumerate(_GATE):
                course.put(frame, side, first + hole, course.hue(side) + level)
        if game.setup.match_length:
            _match(frame, course, side, scores[side])

    if game.winner != NOBODY:
        _skunk_stripes(frame, course)
        return frame
    if game.crib_holder() != NOBODY:
        crib_bar(frame, course, game.dealer, SIGN)
    if game.deal:
        _turn(frame, course, game.deal.to_show() if game.deal.turn == NOBODY else game.deal.turn)
    return frame


def crib_bar(frame: "Frame", course: "Course", player: int, level: int) -> None:
    game = course.table.game
    side = game.side_of(player)
    street = course.far_street(game.sides[side].score)
    ink = course.hue(side) + level
    for hole in _BARS[player > side]:
        course.put(frame, side, street + 1 + hole, ink)


def _lines(frame: "Frame", course: "Course", side: int, score: int) -> None:
    target = course.table.game.setup.target
    for line in results.skunk_lines(target):
        if (line > course.lap) == (course.lap < score and course.lap < target - 1):
            course.put(frame, side, line, TEAL + FAINT)
    if course.lap < score < target or target == 61:
        course.put(frame, side, target, TEAL + FAINT)


def _match(frame: "Frame", course: "Course", side: int, score: int) -> None:
    game = course.table.game
    street = course.far_street(score)
    if side >= course.track_count:
        street += -STREET if street else STREET
    won = results.standing(game)[side]
    for point in range(game.setup.match_length):
        level = BACK - 16 if point < won else FAINT - 16
        course.put(frame, side, street + _MATCH_FROM + 1 + point, VIOLET + level)


def _turn(frame: "Frame", course: "Course", player: int) -> None:
    game = course.table.game
    if player == NOBODY:
        player = game.dealer  # The crib is being counted.
    side = game.side_of(player)
    score = game.sides[side].score
    direction = 1 if score + 6 < game.setup.target else -1
    for hole in _BARS[player > side]:
        course.put(frame, side, score + direction * hole, AMBER + SIGN)


def _skunk_stripes(frame: "Frame", course: "Course") -> None:
    game = course.table.game
    lines = results.skunk_lines(game.setup.target)
    for side, skunks in enumerate(results.skunks(game)):
        for line in lines[:skunks]:
            for hole in (2, 4, 6):
                course.put(frame, side, line + hole, WHITE + BACK - 16)
