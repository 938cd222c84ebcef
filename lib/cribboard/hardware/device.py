"""Opens the parts that the board file names, the lights first."""

import atexit

import board
import digitalio
import microcontroller
import neopixel

from cribboard import memory
from cribboard.build import Build
from cribboard.hardware.chip import Chip
from cribboard.lights.inks import AMBER, SIGN, TRACK
from cribboard.lights.output import PEAKS, Output

if False:  # for the type checker
    from cribboard.hardware.oled import Oled

_SUPPLY_SETTLES_MS = 10


def _read_build() -> Build:
    gpios = microcontroller.pin  # type: ignore[attr-defined]

    def gpio_of(name: str) -> int | None:
        return numbers.get(id(getattr(board, name, None)))

    numbers = {id(getattr(gpios, name)): int(name[4:]) for name in dir(gpios) if name[:4] == "GPIO"}
    memory.settle()
    build: Build = memory.find("config", "load.load")(gpio_of)
    return build


def _open_chain(pin: str, pixels: int, order: str) -> neopixel.NeoPixel:
    return neopixel.NeoPixel(getattr(board, pin), pixels, auto_write=False, pixel_order=order)


class Device:
    def __init__(self) -> None:
        memory.measure_the_heap()
        self.chip = Chip()
        self.build = build = _read_build()
        memory.drop()
        if not build.tracks:  # Not even the built-in wiring suits this controller.
            raise RuntimeError("\n".join(build.problems))
        if build.power_pin:
            self._strip_power = digitalio.DigitalInOut(getattr(board, build.power_pin))
        self.output = Output(build, _open_chain, self._switch_supply)
        self._screen: Oled | None = None
        atexit.register(self._shut_down)
        waking = {track * TRACK + hole: AMBER + SIGN for track in (0, 1) for hole in range(1, 6)}
        self.output.show(waking, PEAKS[1])

        # Loading takes most of the start, so the rest is imported behind that first light.
        from cribboard.hardware.controls import Controls
        from cribboard.hardware.terminal import Terminal

        self.controls = Controls(build, self.chip)
        self.terminal = Terminal(self.chip)
        self.buzzer = build.buzzer and memory.find("hardware", "buzzer.Buzzer")(build.buzzer)
        self.chip.claim_the_heap()

    def _shut_down(self) -> None:
        try:
            memory.find("hardware", "ending.go_dark")(self, self._screen)
        finally:
            if self.chip.written:  # The interpreter's end would close the spare, which is unsafe.
                microcontroller.reset()

    def _switch_supply(self, on: bool) -> None:
        if self.build.power_pin:
            self._strip_power.switch_to_output(value=on)
            self.chip.rest(_SUPPLY_SETTLES_MS)

    def screen(self) -> "Oled | None":
        """The screen is opened on first use, since the lights can play without it."""
        if self.build.screen and not self._screen:
            self._screen = memory.find("hardware", "oled.Oled")(self.build)
        return self._screen
