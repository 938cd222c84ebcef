"""Opens the parts that the board file names. This is dropped once they are open."""

import gc

import board
import keypad
import microcontroller
import rotaryio

from cribboard import memory
from cribboard.build import KEYPAD_KEYS
from cribboard.lights.inks import AMBER, SIGN, TRACK
from cribboard.lights.output import PEAKS

if False:  # for the type checker
    from collections.abc import Callable, Iterator, Sequence
    from typing import Any

    from microcontroller import Pin

    from cribboard.build import Build
    from cribboard.lights.output import Output

    Scanner = tuple[keypad.Keys | keypad.KeyMatrix, Sequence[str]]  # and the names of its keys

# A change counts once three scans agree: about 5 ms.
_SCAN_S = 0.002
_SCANS = 3
_AMPLE_HEAP = 330_000
_HEAP_STEP = 8000


def read_build() -> "Build":
    gpios = microcontroller.pin  # type: ignore[attr-defined]

    def gpio_of(name: str) -> int | None:
        return numbers.get(id(getattr(board, name, None)))

    numbers = {id(getattr(gpios, name)): int(name[4:]) for name in dir(gpios) if name[:4] == "GPIO"}
    build: Build = memory.find("config", "load.load")(gpio_of)
    if not build.tracks:  # Not even the built-in wiring suits this controller.
        raise RuntimeError("\n".join(build.problems))
    return build


def show_first_light(output: "Output") -> None:
    frame = {track * TRACK + hole: AMBER + SIGN for track in (0, 1) for hole in range(1, 6)}
    output.show(frame, PEAKS[1])


def open_controls(build: "Build") -> "tuple[list[Scanner], list[rotaryio.IncrementalEncoder]]":
    """A control that will not open is reported in the build's problems, and the rest go on."""

    def open_into(opened: "list[Any]", key: str, open_each: "Callable[[Build], Any]") -> None:
        try:
            opened.extend(open_each(build))
        except (RuntimeError, ValueError) as error:
            build.problems.append(f"{build.file}: {key} must have free pins ({error})")

    scanners: list[Scanner] = []
    knobs: list[rotaryio.IncrementalEncoder] = []
    open_into(scanners, "buttons", _open_buttons)
    open_into(scanners, "keypad", _open_keypad)
    open_into(knobs, "knob", open_knobs)
    for scanner, _ in scanners:
        scanner.reset()  # Keys that are already down will now report a press.
    return scanners, knobs


def open_knobs(build: "Build") -> "Iterator[rotaryio.IncrementalEncoder]":
    for names in build.knobs:
        a, b = _pins(names)
        yield rotaryio.IncrementalEncoder(a, b, divisor=build.options["knob_divisor"])


def _open_buttons(build: "Build") -> "Iterator[Scanner]":
    names = list(build.buttons)
    if names:
        pins = _pins([build.buttons[name] for name in names])
        keys = keypad.Keys(
            pins, value_when_pressed=False, interval=_SCAN_S, debounce_threshold=_SCANS
        )
        yield keys, names


def _open_keypad(build: "Build") -> "Iterator[Scanner]":
    if build.keypad:
        rows, columns = build.keypad
        keys = keypad.KeyMatrix(
            _pins(rows), _pins(columns), interval=_SCAN_S, debounce_threshold=_SCANS
        )
        yield keys, KEYPAD_KEYS


def _pins(names: "Sequence[str]") -> "list[Pin]":
    return [getattr(board, name) for name in names]


def claim_the_heap() -> list[None]:
    """Grow the heap to its full size now, by making the largest list that fits. Keep the result.

    Left alone, the heap grows only when it is full of live data, and so it is collected often.
    """
    free = min(gc.mem_free(), _AMPLE_HEAP)  # type: ignore[attr-defined]
    for size in range(free, 0, -_HEAP_STEP):
        try:
            foothold = [None] * (size // 4)
        except MemoryError:
            continue
        foothold.clear()
        foothold += [None] * 8  # An area that uses only its first block is given back.
        return foothold
    return []
