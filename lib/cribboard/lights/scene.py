"""Puts the layers together: signs, ghosts, celebrations, pegs, then anything urgent."""

from cribboard.lights import signs
from cribboard.lights.course import Course
from cribboard.lights.inks import (
    AMBER,
    BACK,
    CELEBRATION_MS,
    FRONT,
    GHOST,
    GHOSTLY,
    SIGN,
    TRACK,
    WHITE,
    blink,
)
from cribboard.lights.pegs import Pegs
from cribboard.rules import results
from cribboard.rules.moves import HANDS
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures
from cribboard.ui.conversation import DIAL_BLINKS_MS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.lights.celebrations import Painter
    from cribboard.lights.inks import Frame
    from cribboard.ui.conversation import Conversation

    Hold = tuple[gestures.Intent, int] | None

_ASKED_WITH_PEGS = ("peg", "side", "over", "results")
_ALERT_HOLES = range(11, 21)
_RANK_BAR_FROM = 16
_REFUSAL_MS = 600
_PEGS_LINGER_MS = 1200


class Scene:
    def __init__(self, conversation: "Conversation") -> None:
        self._conversation = conversation
        self._course = Course(conversation.table)
        self._pegs = Pegs(self._course)
        self._changes = -1
        self._signs: Frame = {}
        self._celebrations: list[Painter] = []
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
            self._celebrations = []
            if table.made and (table.made.kind in HANDS or table.game.winner != NOBODY):
                from cribboard.lights.celebrations import earned

                self._celebrations = earned(table)

        if question.kind in ("results", "over") and question.selection in results.TALLIES:
            frame = self._tally(now)
        elif has_screen or question.kind in _ASKED_WITH_PEGS or self._pegs_first(now):
            frame = dict(self._signs)
            if self._celebrations:
                self._celebrate(frame, now)
            if question.kind in ("starter", "card") and question.selection:
                self._rank_bar(frame)
            self._pegs.paint(frame, now)
            self._ghosts(frame, now)
        else:
            from cribboard.lights import legend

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
        turn, elapsed = divmod(now - self._pegs.land_at, CELEBRATION_MS)
        if turn >= len(self._celebrations) or not self._conversation.at_rest():
            self._celebrations = []
        elif turn >= 0:
            self._celebrations[turn](frame, self._course, elapsed)

    def _rank_bar(self, frame: "Frame") -> None:
        """The card on the dial, a hole a rank, for those too far from the screen to read it."""
        question, game = self._conversation.question, self._conversation.table.game
        track = self._course.tracks(game.side_of(max(question.player, 0)))[0]
        first = self._course.far_street(game.sides[track].score) + _RANK_BAR_FROM
        for hole in range(first, first + min(question.hole(question.selection), 15)):
            frame[track * TRACK + hole] = WHITE + SIGN

    def _ghosts(self, frame: "Frame", now: int) -> None:
        conversation, course = self._conversation, self._course
        question, game = conversation.question, conversation.table.game
        points = question.worth()
        if question.claim is not None:
            points = min(points, question.claim)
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
