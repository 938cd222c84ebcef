"""A tick for each hole, a low note for a refusal, and a tune for a win."""

from cribboard.rules.setup import NOBODY

if False:  # for the type checker
    from cribboard.hardware.buzzer import Buzzer
    from cribboard.ui.conversation import Conversation
    from cribboard.ui.table import Change

# A note is its hertz, its milliseconds and its duty cycle.
_SOFT, _LOUD = 0x0800, 0x8000
_TICK = [(2600, 8, _SOFT), (0, 70, 0)]
_REFUSAL = [(660, 200, _LOUD)]  # A piezo is faint below about 500 Hz.
_WIN = [(1047, 120, _LOUD), (1319, 120, _LOUD), (1568, 120, _LOUD), (2093, 360, _LOUD)]


class Tunes:
    def __init__(self, conversation: "Conversation", buzzer: "Buzzer") -> None:
        self._conversation = conversation
        self._sound = buzzer.sound
        self._scores = conversation.table.game.scores()
        self._notes: list[tuple[int, int, int]] = []
        self._ticks = 0  # These follow the notes. As a list, they could outgrow the heap's gaps.
        self._ends_at: int | None = None  # when the note that is playing ends
        self._refused_at = -1
        conversation.table.listeners.append(self._on_change)

    def step(self, now: int) -> None:
        """Start the next note if it is due. This never waits."""
        table = self._conversation.table
        if self._conversation.refused and self._refused_at != table.touched_at:
            self._refused_at, self._notes, self._ticks = table.touched_at, _REFUSAL[:], 0
        if table.preferences.silent:
            self._notes, self._ticks = [], 0
        if self._ends_at is not None and now < self._ends_at:
            return
        if self._ticks and not self._notes:
            self._notes, self._ticks = _TICK[:], self._ticks - 1
        if self._notes:
            hertz, ms, duty = self._notes.pop(0)
            self._sound(hertz, duty)
            self._ends_at = now + ms
        elif self._ends_at is not None:
            self._sound(0, 0)
            self._ends_at = None

    def _on_change(self, change: "Change") -> None:
        game = self._conversation.table.game
        before, self._scores = self._scores, game.scores()
        if change.made and game.winner != NOBODY:
            self._notes, self._ticks = _WIN[:], 0
        elif change.made:
            self._ticks += sum([abs(new - old) for new, old in zip(self._scores, before)])
        else:
            self._notes, self._ticks = [], 0
