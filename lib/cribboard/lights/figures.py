"""Results and totals on the lights. Each side's figure blinks, and amber holes say which it is."""

from cribboard.lights.inks import AMBER, GHOST, GHOSTLY, SIGN, TRACK, blink
from cribboard.rules import summary
from cribboard.ui import menu_kinds

if False:  # for the type checker
    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame
    from cribboard.ui.question import Question


def paint(course: "Course", question: "Question", now: int) -> "Frame | None":
    """Return None if the dial is not on a figure."""
    game, name = course.table.game, question.selection
    names = menu_kinds.TOTALS.options if question.subject else menu_kinds.RESULTS.options
    if name not in names:
        return None
    holes = range(course.lap - names.index(name), course.lap + 1)
    frame = {track * TRACK + hole: AMBER + SIGN for track in (0, 1) for hole in holes}
    laps: Frame = {}
    ink = GHOSTLY + (GHOST if blink(now) else SIGN)
    sides = question.subject.sides_noted() if question.subject else game.form.sides
    for side in range(sides - 1, -1, -1):
        if question.subject:
            scores = _digits(question.subject.sides[side].figure(name))
        else:
            scores = [min(summary.figure(game, side, name), game.setup.target)]
            course.show_lap(laps, side, scores[0])
        for score in scores:
            course.put(frame, side, score, course.hue(side) + ink)
    return laps | frame


def _digits(figure: int) -> list[int]:
    """A total can outrun the track, so each ten holes hold a digit: units, tens, and on up."""
    digits = [int(digit) for digit in str(max(figure, 0))[-5:]]
    return [10 * place + digit for place, digit in enumerate(reversed(digits)) if digit]
