"""Answers a board's questions through its controls, going by what the firmware's `status` says."""

from cribboard.rules import cards
from cribboard.rules.setup import NOBODY
from cribboard.ui.conversation import DOUBLE_PRESS_MS
from cribboard_sim.driving.rig import Rig
from cribboard_sim.errors import InputError


class Chooser:
    def __init__(self, rig: Rig) -> None:
        self.rig = rig
        self.status = rig.status()
        self.build = rig.board.build
        self.tapped = NOBODY  # the side that tapped, if the latest press was a tap

    def asks(self, question: str) -> bool:
        return bool(self.status["question"] == question)

    def press(self, control: str) -> None:
        if control in self.status["too_soon"]:
            self.rig.wait(DOUBLE_PRESS_MS)
        self.rig.press(control)
        self.status = self.rig.status()
        self.tapped = NOBODY
        if self.status["refused"]:
            raise InputError(f"the board refused: {self.status['notice']}")

    def select(self, wanted: str | int, side: int = NOBODY) -> None:
        """Bring the dial to an option or a number, the shortest way."""
        if isinstance(wanted, str) and wanted not in self.status["options"]:
            raise InputError(
                f"the board does not offer {wanted} when it asks for the {self.status['question']}"
            )
        self._turn_page_to(wanted)
        if wanted == self.status["selection"]:
            return
        if self.build.keypad:
            for key in self._keys_for(wanted):
                self.press(key)
            return
        steps = self._steps_to(wanted)
        if self.build.knobs:
            self.rig.turn(steps, side + 1 if side in (0, 1) else 1)
        else:
            self.rig.press(*["up" if steps > 0 else "down"] * abs(steps))
        self.status["selection"], self.status["too_soon"] = wanted, []

    def choose(self, wanted: str | int, side: int = NOBODY) -> None:
        """Select, then press: the side's button if it has one, or else OK."""
        button = f"side{side + 1}" if self.build.has(f"side{side + 1}") else "ok"
        self._turn_page_to(wanted)
        answers_at_once = (
            self.build.keypad and self.status["direct"] and wanted != self.status["selection"]
        )
        self.select(wanted, side)
        if not answers_at_once:
            self.press(button)

    def menu(self, item: str) -> None:
        if not self.asks("menu"):
            self.hold("ok")
        self.choose(item)

    def set_preference(self, item: str, on: bool) -> None:
        if self.status["muggins" if item == "muggins" else "every_suit"] != on:
            self.menu(item)
            self.hold("ok")

    def hold(self, control: str) -> None:
        self.rig.hold(control, self.status["hold_ms"] + 100)
        self.status = self.rig.status()

    def _turn_page_to(self, wanted: str | int) -> None:
        """On a keypad, Go leads on to where a key reaches that option."""
        while (
            self.build.keypad
            and wanted in self.status["options"]
            and wanted not in ("go", self.status["selection"], *self.status["keys"])
        ):
            self.press("go")

    def _steps_to(self, wanted: str | int) -> int:
        options, selection = self.status["options"], self.status["selection"]
        if isinstance(wanted, int):
            return wanted - (selection or 0) or -1  # from blank, 0 is one down
        to: int = options.index(wanted)
        up = to + 1 if selection is None else (to - options.index(selection)) % len(options)
        down = up - len(options) - (selection is None)
        wraps_down = not (self.asks("side") or options[0] == "crib")
        return int(min(up, down, key=abs) if wraps_down else up)

    def _keys_for(self, wanted: str | int) -> list[str]:
        if isinstance(wanted, str):
            return [wanted if wanted == "go" else cards.RANKS[self.status["keys"][wanted] - 1]]
        size = abs(wanted)
        numbers = [size] if size <= len(cards.RANKS) else [int(digit) or 10 for digit in str(size)]
        return [cards.RANKS[number - 1] for number in numbers if size] + ["go"] * (wanted <= 0)
