"""Buttons, a keypad and the knob, read as one list of inputs."""

import board
import keypad
import rotaryio

from cribboard.build import KEYPAD_KEYS, KNOBS, LOST

if False:  # for the type checker
    from collections.abc import Sequence

    from microcontroller import Pin

    from cribboard.build import Build, Input
    from cribboard.hardware.chip import Chip

# A change counts once three scans agree: about 5 ms.
_SCAN_S = 0.002
_SCANS = 3
_FIRST_SCANS_MS = 25


def _pins(names: "Sequence[str]") -> "list[Pin]":
    return [getattr(board, name) for name in names]


class Controls:
    """A control that will not open is reported in the build's problems, and the rest go on."""

    def __init__(self, build: "Build", chip: "Chip") -> None:
        self._build = build
        self._chip = chip
        self._scanners: list[tuple[keypad.Keys | keypad.KeyMatrix, Sequence[str]]] = []
        self._knobs: list[rotaryio.IncrementalEncoder] = []
        self._positions: list[int] = []
        self._misaligned = False
        self._event = keypad.Event()
        for key, open_it in (
            ("buttons", self._open_buttons),
            ("keypad", self._open_keypad),
            ("knob", self._open_knobs),
        ):
            try:
                open_it()
            except (RuntimeError, ValueError) as error:
                build.problems.append(f"{build.file}: {key} must have free pins ({error})")

        for scanner, _ in self._scanners:
            scanner.reset()  # Keys that are already down will now report a press.
        self._opened_at = chip.now()

    def forget(self) -> list[str]:
        """Drop whatever happened while nothing was listening. Returns the keys left down."""
        self._chip.rest(max(self._opened_at + _FIRST_SCANS_MS - self._chip.now(), 0))
        down = {name: change for name, change, _ in self.read(self._chip.now())}
        return [name for name in down if down[name]]

    def read(self, now: int) -> "Sequence[Input]":
        inputs: tuple[Input, ...] = ()
        for at in range(len(self._knobs)):  # `enumerate` would make garbage on every pass.
            turned = self._knobs[at].position - self._positions[at]
            if turned:
                self._positions[at] += turned
                backwards = self._build.options["knob_reversed"]
                inputs += ((KNOBS[at], -turned if backwards else turned, now),)
        event = self._event
        for scanner, names in self._scanners:
            queue = scanner.events
            if queue.overflowed:  # Some presses are missing, so none can be trusted.
                queue.clear()
                inputs += ((LOST, 0, now),)
            while queue.get_into(event):
                at = self._chip.time_of(event.timestamp)
                inputs += ((names[event.key_number], int(event.pressed), at),)
        if len(inputs) > 1 and len(self._scanners) > 1:
            # After a pause each scanner has a queue, and a key must not overtake an earlier one.
            turns = [each for each in inputs if each[0] in KNOBS or each[0] == LOST]
            keys = [(each[2], at, each) for at, each in enumerate(inputs) if each not in turns]
            return turns + [each for _, _, each in sorted(keys)]
        return inputs

    def after_erase(self) -> None:
        """A knob that turned during an erase may have lost edges, and now lie between counts."""
        self._misaligned = [knob.position for knob in self._knobs] != self._positions

    def realign(self) -> None:
        """Open the knobs again if an erase put them out of step. They must be at rest."""
        if self._misaligned:
            self._misaligned = False
            while self._knobs:
                self._knobs.pop().deinit()
            self._open_knobs()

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

    def _open_knobs(self) -> None:
        self._positions = []
        divisor = self._build.options["knob_divisor"]
        for names in self._build.knobs:
            a, b = _pins(names)
            self._knobs.append(rotaryio.IncrementalEncoder(a, b, divisor=divisor))
            self._positions.append(0)
