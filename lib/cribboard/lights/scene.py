"""Puts the layers together: signs, ghosts, celebrations, pegs, then anything urgent."""

from cribboard.lights import celebrations, legend, signs
from cribboard.lights.course import Course
from cribboard.lights.inks import AMBER, BACK, FRONT, GHOST, GHOSTLY, SIGN, TRACK, blink
from cribboard.lights.pegs import Pegs
from cribboard.rules import count, results
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures
from cribboard.ui.conversation import DIAL_BLINKS_MS
from cribboard.ui.hands import hand_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.lights.inks import Frame
    from cribboard.ui.conversation import Conversation

    Hold = tuple[gestures.Intent, int] | None

_ALERT_HOLES = range(11, 21)
_REFUSAL_MS = 600
_PEGS_LINGER_MS = 1200


class Scene:
    def __init__(self, conversation: "Conversation") -> None:
        self._conversation = conversation
        self._course = Course(conversation.table)
        self._pegs = Pegs(self._course)
        self._changes = -1
        self._signs: Frame = {}
        self._celebrations: list[celebrations.Painter] = []
        self._changed_at = 0

    def moving(self, now: int) -> bool:
        return now < self._pegs.land_at or bool(self._celebrations)

    def paint(self, now: int, has_screen: bool, hold: "Hold", warning: bool) -> "Frame":
        conversation = self._conversation
        table, question = conversation.table, conversation.question
        if table.changes != self._changes:
            self._changes, self._changed_at = table.changes, now
            self._pegs.follow(now)
            self._signs = signs.paint(self._course)
            self._celebrations = celebrations.earned(table)

        if question.kind in ("results", "over") and question.selection in results.TALLIES:
            frame = self._tally(now)
        elif has_screen or question.kind not in legend.KINDS or self._pegs_first(now):
            frame = dict(self._signs)
            if self._celebrations:
                self._celebrate(frame, now)
            self._pegs.paint(frame, now)
            self._ghosts(frame, now)
        else:
            frame = legend.paint(self._course, question, now)
            self._celebrations = []

        refusal = conversation.refused and now - conversation.touched_at < _REFUSAL_MS
        if refusal or (warning and blink(now)):
            self._bar(frame, (0, 1), _ALERT_HOLES, BACK)
        if hold:
            (intent, side), tenths = hold
            tracks = self._course.tracks(side) if intent == gestures.DEAL else (0, 1)
            self._bar(frame, tracks, range(1, tenths + 1), SIGN)
        return frame

    def _pegs_first(self, now: int) -> bool:
        """With no screen, pegs keep the tracks until an entry begins or a count is waiting."""
        conversation = self._conversation
        if not conversation.at_rest():
            return False
        just_moved = conversation.touched_at <= self._changed_at
        landing = now < self._pegs.land_at + _PEGS_LINGER_MS or bool(self._celebrations)
        return conversation.question.selection is None or (just_moved and landing)

    def _celebrate(self, frame: "Frame", now: int) -> None:
        turn, elapsed = divmod(now - self._pegs.land_at, celebrations.EACH_MS)
        if turn >= len(self._celebrations) or not self._conversation.at_rest():
            self._celebrations = []
        elif turn >= 0:
            self._celebrations[turn](frame, self._course, elapsed)

    def _ghosts(self, frame: "Frame", now: int) -> None:
        conversation, course = self._conversation, self._course
        question, game = conversation.question, conversation.table.game
        points = conversation.dialled()
        if question.selection in question.bonuses:
            points = count.total(hand_of(question), question.bonuses[question.selection])
        if not points:
            return
        choosing = question.kind == "side"
        expiring = question.kind == "peg" and now - conversation.touched_at >= DIAL_BLINKS_MS
        if (expiring or (choosing and question.selection is None)) and not blink(now):
            return
        for side in range(game.form.sides - 1, -1, -1):
            if question.player != NOBODY and game.side_of(question.player) != side:
                continue
            if choosing and str(side + 1) not in (
                [question.selection] if question.selection else question.options
            ):
                continue
            score = min(game.sides[side].score + points, game.setup.target)
            if score > 0:
                for track in course.tracks(side):
                    spot = track * TRACK + course.hole(score)
                    if frame.get(spot, 0) & 255 != FRONT:
                        frame[spot] = course.hue(side) + GHOSTLY + GHOST

    def _tally(self, now: int) -> "Frame":
        """Each side's figure blinks on its track; one to four amber holes say which figure."""
        course, game = self._course, self._conversation.table.game
        which = results.TALLIES.index(self._conversation.question.selection)
        frame: Frame = {}
        self._celebrations = []
        self._bar(frame, (0, 1), range(course.lap - which, course.lap + 1), SIGN)
        for side in range(game.form.sides - 1, -1, -1):
            figure = min(results.tally(game, side)[which], game.setup.target)
            course.put(
                frame, side, figure, course.hue(side) + GHOSTLY + (GHOST if blink(now) else SIGN)
            )
        return frame

    def _bar(self, frame: "Frame", tracks: tuple[int, ...], holes: range, level: int) -> None:
        for track in tracks:
            for hole in holes:
                if frame.get(track * TRACK + hole, 0) & 255 != FRONT:
                    frame[track * TRACK + hole] = AMBER + level
