"""Shows a maker each part working, and names the setting that fixes it if it is not."""

from cribboard.build import KNOBS, LOST
from cribboard.lights.inks import (
    AMBER,
    FRONT,
    GHOST,
    PURE_BLUE,
    PURE_GREEN,
    PURE_RED,
    SIGN,
    TRACK,
    WHITE,
)
from cribboard.screen.page import Page
from cribboard.ui import gestures

if False:  # for the type checker
    from collections.abc import Callable, Sequence

    from cribboard.build import Build, Input
    from cribboard.lights.inks import Frame

HOLE_MS = 70
GIVE_UP_MS = 120_000
_CLICKS = 4
_PURE = {"R": PURE_RED, "G": PURE_GREEN, "B": PURE_BLUE}
_ORDERS = ("RGB", "RBG", "GRB", "GBR", "BRG", "BGR")
_ECHO_FROM = 40  # The holes past this one echo the controls.


class SelfTest:
    def __init__(self, build: "Build", say: "Callable[[str], None]", now: int) -> None:
        self._build = build
        self._say = say
        self._steps = ["holes", "colours"] + (["knob", "verdict"] if build.knobs else []) + ["keys"]
        self._walked_at = self._touched = now
        self._walked = 0
        self._dial = 0
        self._echo = ""
        self._keys_down: set[str] = set()
        self._announce()

    @property
    def step(self) -> str:
        return self._steps[0] if self._steps else "done"

    def finished(self, now: int) -> bool:
        return not self._steps or now - self._touched > GIVE_UP_MS

    def handle(
        self, now: int, inputs: "Sequence[Input]", intents: "Sequence[gestures.Intent]"
    ) -> None:
        for control, change, _ in inputs:
            self._touched = now
            if control in KNOBS:
                self._echo = f"{control} {change:+d}"
            elif control != LOST:
                self._echo = control + (" down" if change else " up")
                (self._keys_down.add if change else self._keys_down.discard)(control)
            self._say("self-test: " + self._echo)
        for intent, amount in intents:
            if intent in (gestures.MENU, gestures.DEAL):
                self._steps = []
            elif intent == gestures.OK and self._steps:
                self._dial = self._dial if self.step == "knob" else 0
                self._steps.pop(0)
                self._announce()
            elif intent in (gestures.STEP, gestures.KEY) and self.step != "verdict":
                self._dial += amount if intent == gestures.STEP else 1
                if self.step == "colours":
                    self._announce()

    def paint(self, now: int) -> "Frame":
        frame: Frame = {}
        if self.step == "holes":
            if now - self._walked_at >= HOLE_MS:  # No pause may make the walk skip a hole.
                self._walked, self._walked_at = self._walked + 1, now
            track, hole = self._walker()
            for behind in range(max(hole - 3, 1), hole):
                frame[track * TRACK + behind] = WHITE + SIGN
            frame[track * TRACK + 1] = AMBER + GHOST
            frame[track * TRACK + hole] = WHITE + FRONT
        elif self.step == "colours":
            # Lighting the channel that the trial order would send shows that order at once.
            trial, actual = self._trial_order(), self._build.options["colour_order"]
            for track in range(len(self._build.tracks)):
                for letter, holes in (("R", (1,)), ("G", (3, 4)), ("B", (6, 7, 8))):
                    for hole in holes:
                        frame[track * TRACK + hole] = _PURE[actual[trial.index(letter)]] + GHOST
        elif self.step in ("knob", "verdict"):
            for hole in range(1, min(abs(self._dial), 30) + 1):
                frame[(self._dial < 0) * TRACK + hole] = WHITE + GHOST
        for hole in range(len(self._keys_down) * 5):
            frame[TRACK + _ECHO_FROM + 1 + hole % 20] = AMBER + GHOST
        return frame

    def page(self) -> Page:
        page = Page()
        page.heading("Self-test")
        page.paragraph(1, 6, self._advice())
        if self.step == "holes":
            track, hole = self._walker()
            page.right(0, f" {track + 1}: {hole}")
        page.text(7, 0, self._echo)
        page.right(7, "OK: next" if len(self._steps) > 1 else "OK: end")
        return page

    def _announce(self) -> None:
        self._say("self-test: " + self._advice())

    def _walker(self) -> tuple[int, int]:
        track, hole = divmod(self._walked, self._build.holes())
        return track % len(self._build.tracks), hole + 1

    def _trial_order(self) -> str:
        actual: str = self._build.options["colour_order"]
        at = _ORDERS.index(actual.replace("W", ""))
        trial = _ORDERS[(at + self._dial) % len(_ORDERS)]
        white = actual.find("W")
        return trial if white < 0 else trial[:white] + "W" + trial[white:]

    def _advice(self) -> str:
        if self.step == "holes":
            return (
                "A light walks each track from hole 1. "
                "If a run goes backwards, swap its two pixels in " + self._build.file
            )
        if self.step == "colours":
            how = "press A" if self._build.keypad and not self._build.knobs else "dial"
            setting = f'CRIB_COLOUR_ORDER = "{self._trial_order()}"'
            return (
                f"1 red, 2 green and 3 blue lights? If not, {how} until they are, and set {setting}"
            )
        if self.step == "knob":
            return f"Turn the knob {_CLICKS} clicks clockwise, then press OK. Counted: {self._dial}"
        if self.step == "verdict":
            return self._knob_verdict()
        return "Press each control: its name shows below." if self._steps else "done"

    def _knob_verdict(self) -> str:
        options = self._build.options
        if not self._dial:
            return (
                "The knob counted nothing. Check its two pins, and that its middle leg is on GND."
            )
        fixes = []
        edges = abs(self._dial) * options["knob_divisor"] // _CLICKS
        divisor = 4 if edges >= 3 else max(edges, 1)
        if divisor != options["knob_divisor"]:
            fixes.append(f"CRIB_KNOB_DIVISOR={divisor}")
        if self._dial < 0:
            fixes.append("CRIB_KNOB_REVERSED=" + ("0" if options["knob_reversed"] else "1"))
        advice = "In settings.toml set " + " and ".join(fixes) if fixes else "The knob is right."
        return f"Counted {self._dial}. {advice}"
