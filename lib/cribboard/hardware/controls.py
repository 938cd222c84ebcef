"""Buttons, a keypad and the knob, read as one list of inputs."""

import keypad

from cribboard.build import KNOBS, LOST

if False:  # for the type checker
    from collections.abc import Sequence

    from rotaryio import IncrementalEncoder

    from cribboard.build import Build, Input
    from cribboard.hardware.chip import Chip
    from cribboard.hardware.opening import Scanner

_FIRST_SCANS_MS = 25


class Controls:
    def __init__(
        self,
        build: "Build",
        chip: "Chip",
        scanners: "list[Scanner]",
        knobs: "list[IncrementalEncoder]",
    ) -> None:
        self._build = build
        self._chip = chip
        self._scanners = scanners
        self._knobs = knobs
        self._positions = [0] * len(knobs)
        self._misaligned = False
        self._event = keypad.Event()
        self._opened_at = chip.now()

    def forget(self) -> list[str]:
        """Drop whatever happened while nothing was listening. Returns the keys left down."""
        self._chip.rest(max(self._opened_at + _FIRST_SCANS_MS - self._chip.now(), 0))
        down = {name: change for name, change, _ in self.read(self._chip.now())}
        return [name for name in down if down[name]]

    def read(self, now: int) -> "Sequence[Input]":
        # Reading keys before knobs means that no press can overtake the detents that led up to it.
        keys = self._read_keys(now)
        turns: tuple[Input, ...] = ()
        for at in range(len(self._knobs)):  # `enumerate` would make garbage on every pass.
            turned = self._knobs[at].position - self._positions[at]
            if turned:
                self._positions[at] += turned
                backwards = self._build.options["knob_reversed"]
                turns += ((KNOBS[at], -turned if backwards else turned, now),)
        return turns + keys

    def _read_keys(self, now: int) -> "tuple[Input, ...]":
        lost: tuple[Input, ...] = ()
        keys: tuple[Input, ...] = ()
        event = self._event
        for scanner, names in self._scanners:
            queue = scanner.events
            if queue.overflowed:  # Some presses are missing, so none can be trusted.
                queue.clear()
                lost = ((LOST, 0, now),)
            while queue.get_into(event):
                at = self._chip.time_of(event.timestamp)
                keys += ((names[event.key_number], int(event.pressed), at),)
        if len(keys) > 1 and len(self._scanners) > 1:
            # After a pause each scanner has a queue, and a key must not overtake an earlier one.
            by_time = sorted([(key[2], place, key) for place, key in enumerate(keys)])
            keys = tuple([key for _, _, key in by_time])
        return lost + keys

    def after_erase(self) -> None:
        """A knob that turned during an erase may have lost edges, and now lie between counts."""
        self._misaligned = [knob.position for knob in self._knobs] != self._positions

    def realign(self) -> None:
        """Open the knobs again if an erase put them out of step. They must be at rest."""
        if self._misaligned:
            from cribboard.hardware.opening import open_knobs

            for knob in self._knobs:
                knob.deinit()
            self._knobs = list(open_knobs(self._build))
            self._positions, self._misaligned = [0] * len(self._knobs), False
