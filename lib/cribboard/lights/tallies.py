"""The results on the lights: each side's figure blinks, and amber holes say which figure."""

from cribboard.lights.inks import AMBER, GHOST, GHOSTLY, SIGN, TRACK, blink
from cribboard.rules import results

if False:  # for the type checker
    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame
    from cribboard.ui.question import Question


def paint(course: "Course", question: "Question", now: int) -> "Frame":
    game, which = course.table.game, results.TALLIES.index(question.selection)
    holes = range(course.lap - which, course.lap + 1)
    frame = {track * TRACK + hole: AMBER + SIGN for track in (0, 1) for hole in holes}
    level = GHOST if blink(now) else SIGN
    for side in range(game.form.sides - 1, -1, -1):
        figure = min(results.tally(game, side)[which], game.setup.target)
        course.put(frame, side, figure, course.hue(side) + GHOSTLY + level)
    return frame
