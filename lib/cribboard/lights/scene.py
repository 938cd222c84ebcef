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
from cribboard.rules.cards import PERFECT
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.conversation import DIAL_BLINKS_MS

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.lights.celebrations import Painter
    from cribboard.lights.inks import Frame
    from cribboard.ui.conversation import Conversation
    from cribboard.ui.table import Change

    Hold = tuple[gestures.Intent, int] | None

_ALERT_HOLES = range(11, 21)
_RANK_BAR_FROM = 16
_REFUSAL_MS = 600
_PEGS_LINGER_MS = 1200


class Scene:
    def __init__(self, conversation: "Conversation") -> None:
        self._conversation = conversation
        self._course = Course(conversation.table)
        self._pegs = Pegs(self._course)
        self._signs: Frame = {}
        self._outdated = True
        self._changed_at = 0
        self._celebrating = self._perfect_hand = False
        self._celebrations: list[Painter] = []
        conversation.table.listeners.append(self._on_change)

    def moving(self, now: int) -> bool:
        return now < self._pegs.land_at or self._celebrating

    def lands_at(self) -> int:
        return self._pegs.land_at

    def paint(self, now: int, hold: "Hold", warning: bool) -> "Frame":
        conversation = self._conversation
        table, question = conversation.table, conversation.question
        if self._outdated:
            self._outdated, self._changed_at = False, now
            self._pegs.follow(now)
            self._signs = signs.paint(self._course)

        frame = None
        if question.has(kinds.FIGURES) and question.selection != "winner":
            from cribboard.lights import figures

            frame = figures.paint(self._course, question, now)
        if frame:
            self._celebrating = False
        elif table.has_screen or not question.kind.hole or self._pegs_first(now):
            frame = self._signs.copy()
            if self._celebrating:
                self._celebrate(frame, now)
            if question.has(kinds.CARD) and question.selection and not table.preferences.pegs_only:
                self._rank_bar(frame)
            self._pegs.paint(frame, now)
            self._ghosts(frame, now)
        else:
            from cribboard.lights import legend

            frame = legend.paint(self._course, question, now)
            self._celebrating = False

        refusal = conversation.refused and table.idle_ms() < _REFUSAL_MS
        if refusal or (warning and blink(now)):
            self._bar(frame, (0, 1), _ALERT_HOLES, AMBER + BACK)
        if hold:
            (intent, side), tenths = hold
            tracks = self._course.tracks(side) if intent == gestures.DEAL else (0, 1)
            self._bar(frame, tracks, range(1, tenths + 1), AMBER + SIGN)
        return frame

    def _on_change(self, change: "Change") -> None:
        move, game = change.made, self._conversation.table.game
        self._outdated, self._celebrations = True, []
        if change.new_game:
            self._pegs.pull_out()
        self._perfect_hand = bool(move and move.worth() == PERFECT)
        self._celebrating = self._perfect_hand or bool(move and game.winner != NOBODY)

    def _pegs_first(self, now: int) -> bool:
        """With no screen, pegs keep the tracks until an entry begins or a count is waiting."""
        conversation = self._conversation
        if not conversation.at_rest():
            return False
        just_moved = conversation.table.touched_at <= self._changed_at
        landing = now < self._pegs.land_at + _PEGS_LINGER_MS or self._celebrating
        return conversation.question.selection is None or (just_moved and landing)

    def _celebrate(self, frame: "Frame", now: int) -> None:
        turn, elapsed = divmod(now - self._pegs.land_at, CELEBRATION_MS)
        if turn >= 0 and not self._celebrations:  # Loading any sooner would jolt the peg.
            from cribboard.lights.celebrations import earned

            self._celebrations = earned(self._conversation.table.game, self._perfect_hand)
        if turn >= len(self._celebrations) or not self._conversation.at_rest():
            self._celebrating, self._celebrations = False, []
        elif turn >= 0:
            self._celebrations[turn](frame, self._course, elapsed)

    def _rank_bar(self, frame: "Frame") -> None:
        """Light the dialled rank as a bar, for those too far from the screen to read it."""
        question, game = self._conversation.question, self._conversation.table.game
        track = self._course.tracks(game.side_of(max(question.player, 0)))[0]
        first = self._course.far_street(game.sides[track].score) + _RANK_BAR_FROM
        for hole in range(first, first + min(question.hole(question.selection), 15)):
            frame[track * TRACK + hole] = WHITE + SIGN

    def _ghosts(self, frame: "Frame", now: int) -> None:
        conversation, course = self._conversation, self._course
        question, game = conversation.question, conversation.table.game
        ghosts = question.ghosts()
        expiring = question.kind is kinds.PEG and conversation.table.idle_ms() >= DIAL_BLINKS_MS
        if not any(ghosts) or ((expiring or question.selection is None) and not blink(now)):
            return
        if question.selection in kinds.AS_CRIB:
            signs.crib_bar(frame, course, question.sides[question.selection], GHOST)
        for side in range(min(len(ghosts), game.form.sides) - 1, -1, -1):
            points = ghosts[side]
            if not points or (question.player != NOBODY and side != game.side_of(question.player)):
                continue
            score = min(game.sides[side].score + points, game.setup.target)
            if score > 0:
                ghost = course.hue(side) + GHOSTLY + GHOST
                self._bar(frame, course.tracks(side), course.holes(score), ghost)

    def _bar(
        self, frame: "Frame", tracks: tuple[int, ...], holes: "Sequence[int]", ink: int
    ) -> None:
        for track in tracks:
            for hole in holes:
                if frame.get(track * TRACK + hole, 0) & 255 != FRONT:
                    frame[track * TRACK + hole] = ink
