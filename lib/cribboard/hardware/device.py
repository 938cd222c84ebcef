"""The board's parts, from power-on to the program's end. The lights come first."""

import atexit

import board
import digitalio
import microcontroller
import neopixel

from cribboard import memory
from cribboard.build import Build
from cribboard.hardware.chip import Chip
from cribboard.lights.output import Output

if False:  # for the type checker
    from cribboard.hardware.oled import Oled

_SUPPLY_SETTLES_MS = 10


def _open_chain(pin: str, pixels: int, order: str) -> neopixel.NeoPixel:
    return neopixel.NeoPixel(getattr(board, pin), pixels, auto_write=False, pixel_order=order)


class Device:
    def __init__(self) -> None:
        memory.measure_the_heap()
        memory.settle()  # The imports above stay, and what opening the parts loads is dropped.
        from cribboard.hardware import opening

        self.chip = Chip()
        build: Build = opening.read_build()
        self.build = build
        memory.drop()
        if build.power_pin:
            self._strip_power = digitalio.DigitalInOut(getattr(board, build.power_pin))
        self.output = Output(build, _open_chain, self._switch_supply)
        self._screen: Oled | None = None
        atexit.register(self._shut_down)
        opening.show_first_light(self.output)

        # Loading takes most of the start, so the rest is imported behind that first light.
        from cribboard.hardware.controls import Controls
        from cribboard.hardware.terminal import Terminal

        self.controls = Controls(build, self.chip, *opening.open_controls(build))
        self.terminal = Terminal(self.chip)
        self.buzzer = build.buzzer and memory.find("hardware", "buzzer.Buzzer")(build.buzzer)
        self._foothold = opening.claim_the_heap()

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
