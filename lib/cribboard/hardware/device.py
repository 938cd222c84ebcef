"""Opens the parts that the board file names, the lights first."""

import board
import digitalio
import microcontroller
import neopixel

from cribboard import modules
from cribboard.hardware.chip import Chip
from cribboard.lights.inks import AMBER, SIGN, TRACK
from cribboard.lights.output import PEAKS, Output

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.build import Build
    from cribboard.hardware.oled import Oled

_MOST_GPIOS = 48


def _read_build() -> "Build":
    gpios = microcontroller.pin  # type: ignore[attr-defined]
    pins = [getattr(gpios, "GPIO" + str(n), None) for n in range(_MOST_GPIOS)]

    def gpio_of(name: str) -> int | None:
        pin = getattr(board, name, None)
        return pins.index(pin) if pin is not None and pin in pins else None

    build: Build = modules.load("config.load").load(gpio_of)
    modules.drop([name for name in modules.loaded() if name.startswith("config.")])
    return build


def _open_chain(pin: str, pixels: int, order: str) -> neopixel.NeoPixel:
    return neopixel.NeoPixel(getattr(board, pin), pixels, auto_write=False, pixel_order=order)


class Device:
    def __init__(self) -> None:
        self.chip = Chip()
        self.build = build = _read_build()
        if build.power_pin:
            self._strip_power = digitalio.DigitalInOut(getattr(board, build.power_pin))
            self._strip_power.switch_to_output(value=True)
            self.chip.rest(10)
        self.output = Output(build, _open_chain)
        waking = {track * TRACK + hole: AMBER + SIGN for track in (0, 1) for hole in range(1, 6)}
        self.output.show(waking, PEAKS[1])

        # Loading takes most of the start, so the rest is imported behind that first light.
        from cribboard.hardware.controls import Controls

        self.controls = Controls(build, self.chip)
        self._screen: Oled | None = None

    def screen(self) -> "Oled":
        """Opened on first use, since the lights can play without it."""
        from cribboard.hardware.oled import Oled

        self._screen = self._screen or Oled(self.build)
        return self._screen
