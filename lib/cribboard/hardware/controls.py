"""Buttons, a keypad and the knob, read as one list of inputs."""

import board
import keypad
import rotaryio

from cribboard.config.build import KEYPAD_KEYS
from cribboard.ui.gestures import LOST, TURN

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from microcontroller import Pin

    from cribboard.config.build import Build
    from cribboard.hardware.chip import Chip
    from cribboard.ui.gestures import Input

# A change counts once three scans agree: about 8 ms.
_SCAN_S = 0.003
_SCANS = 3


def _pins(names: "Sequence[str]") -> "list[Pin]":
    return [getattr(board, name) for name in names]


class Controls:
    """A control that will not open is reported in the build's problems, and the rest go on."""

    def __init__(self, build: "Build", chip: "Chip") -> None:
        self._build = build
        self._chip = chip
        self._scanners: list[tuple[keypad.Keys | keypad.KeyMatrix, Sequence[str]]] = []
        self._knob: rotaryio.IncrementalEncoder | None = None
        self._position = 0
        self._misaligned = False
        self._event = keypad.Event()
        for key, rule, open_it in (
            ("buttons", "free pins", self._open_buttons),
            ("keypad", "free pins", self._open_keypad),
            ("knob", "free pins with neighbouring GPIO numbers", self._open_knob),
        ):
            try:
                open_it()
            except (RuntimeError, ValueError) as error:
                build.problems.append(f"{build.file}: {key} must have {rule} ({error})")

        for scanner, _ in self._scanners:
            scanner.reset()  # so that keys already down report a press
        chip.rest(25)
        self._held = [name for name, down, _ in self.read(chip.now()) if down]

    def held_at_start(self, name: str) -> bool:
        """True at most once."""
        held, self._held = self._held, []
        return name in held

    def forget(self) -> None:
        """Drop whatever was pressed or turned while nothing was listening."""
        self.read(self._chip.now())

    def read(self, now: int) -> "Sequence[Input]":
        inputs: tuple[Input, ...] = ()
        if self._knob:
            position = self._knob.position
            if position != self._position:
                turned, self._position = position - self._position, position
                inputs = ((TURN, -turned if self._build.options["knob_reversed"] else turned, now),)
        event = self._event
        for scanner, names in self._scanners:
            queue = scanner.events
            if queue.overflowed:  # some presses are missing, so none can be trusted
                queue.clear()
                inputs += ((LOST, 0, now),)
            while queue.get_into(event):
                at = self._chip.time_of(event.timestamp)
                inputs += ((names[event.key_number], int(event.pressed), at),)
        return inputs

    def after_erase(self) -> None:
        """A knob that turned during an erase may have lost edges, and now lie between counts."""
        self._misaligned = self._knob is not None and self._knob.position != self._position

    def realign(self) -> None:
        """Call with the knob at rest."""
        if self._knob and self._misaligned:
            self._misaligned = False
            self._knob.deinit()
            self._open_knob()

    def _open_buttons(self) -> None:
        names = list(self._build.buttons)
        if names:
            pins = _pins([self._build.buttons[name] for name in names])
            keys = keypad.Keys(
                pins, value_when_pressed=False, interval=_SCAN_S, debounce_threshold=_SCANS
            )
            self._scanners.append((keys, names))

    def _open_keypad(self) -> None:
        if self._build.keypad:
            rows, columns = self._build.keypad
            keys = keypad.KeyMatrix(
                _pins(rows), _pins(columns), interval=_SCAN_S, debounce_threshold=_SCANS
            )
            self._scanners.append((keys, KEYPAD_KEYS))

    def _open_knob(self) -> None:
        if self._build.knob:
            a, b = _pins(self._build.knob)
            self._knob = rotaryio.IncrementalEncoder(
                a, b, divisor=self._build.options["knob_divisor"]
            )
            self._position = 0
