"""From switch changes and detents to intents. No flow knows which controls made one."""

from cribboard.build import KNOBS, LOST
from cribboard.rules.cards import RANKS

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.build import Input

    Intent = tuple[str, int]

STEP, KEY, OK, BACK, MENU = "step", "key", "ok", "back", "menu"
DROP = "drop"  # The dial was moved by a key that has stuck.
# These name a side: its tap, its hold, its press under Undo, and a turn of its own knob.
SIDE, DEAL, GIVE, REACH = BY_A_SIDE = "side", "deal", "give", "reach"
PRESSES = (OK, SIDE, KEY)

GO_KEY = 0  # The ranks' keys are 1 to 13.
_PROGRESS_FROM_MS = 300
_BOUNCE_MS = 30
_MASH_MS = 300
_REPEAT_AFTER_MS = 400
_REPEAT_MS = 110
_GIVE_MS = 5000  # An Undo button that stays down for longer has stuck.
_RANK_STUCK_MS = 2000
_STUCK_MS = 15_000

_SIDES = ("side1", "side2", "side3")
_ARROWS = {"up": 1, "down": -1}


def _tap_and_hold(control: str) -> "tuple[Intent, Intent] | None":
    if control in _SIDES:
        return (SIDE, _SIDES.index(control)), (DEAL, _SIDES.index(control))
    return ((OK, 0), (MENU, 0)) if control == "ok" else None


class Gestures:
    def __init__(self, hold_ms: int, a_knob_each: bool) -> None:
        self.down: dict[str, int] = {}  # keys that may yet act, and when each was pressed
        self._hold_ms = hold_ms
        self._a_knob_each = a_knob_each
        self._released: dict[str, int] = {}
        self._repeat_at = 0
        self._mash_ends = -_MASH_MS
        self._intents: list[Intent] = []
        # A tap acts as it comes up, but on the dial as it stood when it went down. So while one is
        # undecided, whatever else happens waits behind it.
        self.undecided: list[str] = []
        self._waiting: list[Intent] = []
        self._giving = ""  # the side's button that went down under Undo
        self._dialling = ""  # the key that last moved the dial

    def read(self, now: int, inputs: "Sequence[Input]") -> "list[Intent]":
        self._intents = []
        for control, change, at in inputs:
            if control == LOST:
                self.forget()
            elif control in KNOBS:
                self._turn(control, change, at)
            elif change:
                self._press(control, at)
            else:
                self._released[control] = at
                self._finish(control, at)
        for control in list(self.down):
            self._while_down(control, now)
        return self._intents

    def forget(self) -> None:
        """The keys that are down now will do nothing."""
        self.down, self.undecided, self._waiting = {}, [], []

    def hold_progress(self, now: int) -> "tuple[Intent, int] | None":
        """Return the hold that is under way, and how many tenths of it are done."""
        for control in self.undecided:
            held, acts = now - self.down[control], _tap_and_hold(control)
            if acts and held >= _PROGRESS_FROM_MS and control != self._giving:
                return acts[1], min(held * 10 // self._hold_ms + 1, 10)
        return None

    def _turn(self, knob: str, detents: int, at: int) -> None:
        side = KNOBS.index(knob)
        if (_SIDES[side] if self._a_knob_each else "ok") in self.down:
            return  # Pushing a knob tends to turn it.
        if self._a_knob_each:
            # The other player's hold does not delay this knob, unless a push is waiting behind it.
            (self._waiting or self._intents).extend([(REACH, side), (STEP, detents)])
        else:
            self._emit(knob, (STEP, detents), at)

    def _press(self, control: str, at: int) -> None:
        bounce = at - self._released.get(control, at - _BOUNCE_MS) < _BOUNCE_MS
        if len(self.down) >= 2:
            # A third key is a mash, and on a keypad it makes a ghost of a fourth.
            self._mash_ends = at + _MASH_MS
            while self.undecided:
                del self.down[self.undecided.pop()]
            self._waiting = []
        elif not (bounce or at < self._mash_ends or control in self.down):
            self.down[control] = at
            if _tap_and_hold(control):
                self.undecided.append(control)
                if "undo" in self.down and control in _SIDES:
                    self._giving = control
                elif control == self._giving:
                    self._giving = ""
            elif control in _ARROWS:
                self._emit(control, (STEP, _ARROWS[control]), at)
                self._dialling, self._repeat_at = control, at + _REPEAT_AFTER_MS
            elif control in RANKS:
                self._emit(control, (KEY, RANKS.index(control) + 1), at)
                self._dialling = control
            else:
                self._emit(control, (BACK, 0) if control == "undo" else (KEY, GO_KEY), at)

    def _finish(self, control: str, at: int) -> None:
        """The key is up, or has been down so long that its release will do nothing."""
        pressed, acts = self.down.pop(control, None), _tap_and_hold(control)
        if pressed is None or not acts:
            return
        held = at - pressed >= self._hold_ms
        intent = (GIVE, acts[0][1]) if control == self._giving else acts[held]
        self._emit(control, intent, at)
        if self.undecided[0] == control:
            self._intents += self._waiting
            self._waiting = []
        self.undecided.remove(control)

    def _while_down(self, control: str, now: int) -> None:
        held = now - self.down.get(control, now)
        if control == self._dialling:
            if held >= _STUCK_MS:
                self._drop_the_stuck_key()
            elif control in _ARROWS and now >= self._repeat_at and not self.undecided:
                self._repeat_at = now + _REPEAT_MS
                self._intents.append((STEP, _ARROWS[control]))
        elif held >= (_GIVE_MS if control == "undo" else self._hold_ms):
            self._finish(control, now)

    def _emit(self, control: str, intent: "Intent", at: int) -> None:
        # A finger lets go of the key that it dials with before anything else is pressed.
        if self._dialling in self.down and control != self._dialling:
            patience = _REPEAT_AFTER_MS if self._dialling in _ARROWS else _RANK_STUCK_MS
            if at - self.down[self._dialling] >= patience:
                self._drop_the_stuck_key()
        waits = self.undecided and self.undecided[0] != control
        (self._waiting if waits else self._intents).append(intent)

    def _drop_the_stuck_key(self) -> None:
        del self.down[self._dialling]
        self._dialling = ""
        self._intents.append((DROP, 0))
