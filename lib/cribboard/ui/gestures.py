"""From switch changes and detents to intents. No flow knows which controls made one."""

from cribboard.build import KNOBS, LOST
from cribboard.rules.cards import RANKS
from cribboard.ui.question import GO_KEY

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.build import Input

    Intent = tuple[str, int]

STEP, KEY, SIDE, OK, BACK, MENU, DEAL = (
    "step",
    "key",
    "side",
    "ok",
    "back",
    "menu",
    "deal",
)

HOLD_MS = 1000
_PROGRESS_FROM_MS = 300
_BOUNCE_MS = 30
_MASH_MS = 300
_REPEAT_AFTER_MS = 400
_REPEAT_MS = 110
_STUCK_MS = 15_000

_TAP_AND_HOLD = {
    "ok": ((OK, 0), (MENU, 0)),
    "side1": ((SIDE, 0), (DEAL, 0)),
    "side2": ((SIDE, 1), (DEAL, 1)),
    "side3": ((SIDE, 2), (DEAL, 2)),
}
_ON_PRESS = {"undo": (BACK, 0), "go": (KEY, GO_KEY), "up": (STEP, 1), "down": (STEP, -1)}


class Gestures:
    def __init__(self) -> None:
        self.down: dict[str, int] = {}  # keys that may yet act, and when each was pressed
        self._released: dict[str, int] = {}
        self._repeat_at = 0
        self._mash_ends = -HOLD_MS

    def read(self, now: int, inputs: "Sequence[Input]") -> "list[Intent]":
        intents: list[Intent] = []
        for control, change, at in inputs:
            if control == LOST:
                self.down.clear()
            elif control in KNOBS:
                if "ok" not in self.down:  # pushing the knob tends to turn it
                    intents.append((STEP, change))
            elif change:
                self._press(control, at, intents)
            else:
                self._released[control] = at
                pressed = self.down.pop(control, None)
                if pressed is not None and control in _TAP_AND_HOLD:
                    intents.append(_TAP_AND_HOLD[control][at - pressed >= HOLD_MS])
        for control in list(self.down):
            self._while_down(control, now, intents)
        return intents

    def hold_progress(self, now: int) -> "tuple[Intent, int] | None":
        """The hold under way, and how many tenths of it are done."""
        for control, pressed in self.down.items():
            if control in _TAP_AND_HOLD and now - pressed >= _PROGRESS_FROM_MS:
                return _TAP_AND_HOLD[control][1], min((now - pressed) * 10 // HOLD_MS + 1, 10)
        return None

    def _press(self, control: str, at: int, intents: "list[Intent]") -> None:
        bounce = at - self._released.get(control, at - _BOUNCE_MS) < _BOUNCE_MS
        if len(self.down) >= 2:
            # A third key is a mash, and on a keypad it makes a ghost of a fourth.
            self._mash_ends = at + _MASH_MS
            self.down = {key: self.down[key] for key in self.down if key not in _TAP_AND_HOLD}
        elif not bounce and at >= self._mash_ends:
            self.down[control] = at
            self._repeat_at = at + _REPEAT_AFTER_MS
            if control in RANKS:
                intents.append((KEY, RANKS.index(control) + 1))
            elif control in _ON_PRESS:
                intents.append(_ON_PRESS[control])

    def _while_down(self, control: str, now: int, intents: "list[Intent]") -> None:
        held = now - self.down[control]
        if control in ("up", "down") and held < _STUCK_MS:
            if now >= self._repeat_at:
                self._repeat_at = now + _REPEAT_MS
                intents.append(_ON_PRESS[control])
        elif held >= HOLD_MS:
            del self.down[control]  # spent: its release does nothing
            if control in _TAP_AND_HOLD:
                intents.append(_TAP_AND_HOLD[control][1])
