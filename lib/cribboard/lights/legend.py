"""A question on the lights alone. The template prints what each hole means."""

from cribboard.lights.course import STREET
from cribboard.lights.inks import AMBER, FRONT, GHOST, SIGN, TEAL, TRACK, VIOLET, WHITE, blink
from cribboard.rules.cards import ranks_of
from cribboard.ui import kinds

if False:  # for the type checker
    from cribboard.lights.course import Course
    from cribboard.lights.inks import Frame
    from cribboard.ui.question import Question


def paint(course: "Course", question: "Question", now: int) -> "Frame":
    frame = {TRACK + question.kind.hole: VIOLET + GHOST}
    selection = question.selection
    for option in question.options:
        if option not in question.barred:
            frame[course.wrap(question.hole(option))] = WHITE + SIGN
    if question.options and selection is not None:
        frame[course.wrap(question.hole(selection))] = WHITE + FRONT
    elif selection:
        frame[course.wrap(abs(selection))] = (
            WHITE if 0 < selection <= course.lap else AMBER
        ) + FRONT
    elif selection == 0:
        frame[1] = frame[2] = frame[3] = WHITE + SIGN

    if question.kind.name == "cut":
        _cut(frame, course, question, now)
    elif selection in question.values:
        # Amber, so that a large value cannot be taken for the question's hole.
        value = question.values[selection][1]
        if value:
            hue = course.hue(question.sides[selection]) if selection in question.sides else AMBER
            frame[TRACK + course.wrap(value)] = hue + FRONT
    else:
        _cards(frame, course, question, now)
    return frame


def _cards(frame: "Frame", course: "Course", question: "Question", now: int) -> None:
    deal = course.table.game.deal
    laying = deal and question.kind is kinds.RANK and not question.cards
    ranks = ranks_of(deal.pile if deal and laying else question.cards)
    for index in range(len(ranks) - 1, -1, -1):
        if blink(now) or ranks.count(ranks[index]) == 1:
            frame[TRACK + ranks[index]] = (AMBER if index or laying else TEAL) + GHOST
    figure = deal.count if deal and laying else question.worth()
    if figure:
        frame[TRACK + STREET + figure] = WHITE + FRONT


def _cut(frame: "Frame", course: "Course", question: "Question", now: int) -> None:
    """Light each card in its side's colour. Cards of one rank take turns."""
    players = list(range(len(question.cards)))
    for player in players if blink(now) else reversed(players):
        if question.cards[player]:
            side = player % (3 if len(players) == 3 else 2)
            frame[TRACK + question.cards[player]] = course.hue(side) + FRONT
