"""The screen, which may be missing, or come and go."""

import bitmaptools
import board
import busio
import displayio
import i2cdisplaybus
from adafruit_ticks import ticks_diff, ticks_ms

from cribboard.screen import font
from cribboard.screen.page import COLUMNS, ROWS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterator
    from typing import Any

    from cribboard.build import Build

_ADDRESSES = (0x3C, 0x3D)
_FLOATING_MS = 200  # a probe of a bus with no pull-ups can take a second to time out
_CONTRAST = (0.0, 0.05, 0.8)  # asleep, dimmed, awake


class Oled:
    def __init__(self, build: "Build") -> None:
        self.present = False
        self._build = build
        self._pins = [getattr(board, name) for name in build.screen]
        self._i2c: Any = None
        self._display: Any = None
        self._address = 0
        self._power = len(_CONTRAST) - 1
        self._drawn = bytearray(b" " * (ROWS * COLUMNS))
        self._wanted = bytearray(self._drawn)
        self._behind = False
        self._row = 0
        displayio.release_displays()
        self._group = displayio.Group()
        self._grids: list[displayio.TileGrid] = []

    def set_page(self, cells: bytearray) -> None:
        self._wanted = cells
        self._behind = cells != self._drawn

    def draw_row(self) -> bool:
        """Send one changed row: a whole screen at once would hold the lights up for 70 ms."""
        if not (self._behind and self._still_there()):
            return False
        wanted, drawn = self._wanted, self._drawn
        start = self._row * COLUMNS
        # Carry on round from the last row, so that a spinning dial cannot starve the others.
        while wanted[start : start + COLUMNS] == drawn[start : start + COLUMNS]:
            start = (start + COLUMNS) % len(drawn)
        grid = self._grids[start // COLUMNS]
        for at in range(start, start + COLUMNS):
            if drawn[at] != wanted[at]:
                grid[at - start] = drawn[at] = wanted[at]
        grid.hidden = False
        self._display.refresh()
        self._row = (start // COLUMNS + 1) % ROWS
        self._behind = wanted != drawn
        return True

    def set_power(self, level: int) -> None:
        self._power = level
        if self._still_there():
            self._display.brightness = _CONTRAST[level]
            if level:
                self._display.wake()
            else:
                self._display.sleep()

    def watch(self) -> "Iterator[bool]":
        """Notice the screen going, or start one that has come. Yields between the slow steps."""
        if not self._pins or self._still_there():
            return
        if not self._grids:
            yield True
            self._grids = _row_grids(self._group)
            yield True
        if not self._i2c:
            self._open_bus()
        for address in _ADDRESSES:
            if self._answers(address):
                self._address = address
                yield from self._start()
                return

    def _still_there(self) -> bool:
        """Asked before each write, since one to a missing screen fails silently, or times out."""
        if self.present and not self._answers(self._address):
            self._disconnect()
        return self.present

    def _open_bus(self) -> None:
        sda, scl = self._pins
        try:
            self._i2c = busio.I2C(scl, sda, frequency=400_000)
        except RuntimeError:
            pass  # no pull-ups: nothing is plugged in
        except ValueError as error:
            self._build.problems.append(f"{self._build.file}: screen must have free pins ({error})")
            self._pins = []

    def _start(self) -> "Iterator[bool]":
        options = self._build.options
        shape = {"width": 128, "height": 64, "auto_refresh": False}
        shape["rotation"] = 180 * options["screen_flipped"]
        if options["screen_driver"] == "SH1106":
            from adafruit_displayio_sh1106 import SH1106 as Driver

            shape["colstart"] = 2  # its memory is 132 wide
        else:
            from adafruit_displayio_ssd1306 import SSD1306 as Driver
        yield True
        try:
            bus = i2cdisplaybus.I2CDisplayBus(self._i2c, device_address=self._address)
        except ValueError:  # gone again
            self._disconnect()
            return
        self._display = Driver(bus, **shape)
        # With every row hidden, the first refresh only clears. Each then comes up in its turn.
        for grid in self._grids:
            grid.hidden = True
        self._drawn = bytearray(ROWS * COLUMNS)
        self._display.root_group = self._group
        yield True
        if self._answers(self._address):
            self._display.refresh()
        self.present = self._behind = True
        self.set_power(self._power)

    def _disconnect(self) -> None:
        self.present, self._display = False, None
        displayio.release_displays()

    def _answers(self, address: int) -> bool:
        i2c, started = self._i2c, ticks_ms()
        if not (i2c and i2c.try_lock()):
            return False
        try:
            i2c.writeto(address, b"")
            return True
        except OSError:
            pass
        finally:
            i2c.unlock()
        if ticks_diff(ticks_ms(), started) > _FLOATING_MS:
            # The pull-ups left with the screen. Opening the bus checks for them without a wait.
            self._disconnect()
            i2c.deinit()
            self._i2c = None
        return False


def _row_grids(group: displayio.Group) -> list[displayio.TileGrid]:
    tiles = displayio.Bitmap(font.WIDTH * font.TILES, font.HEIGHT, 2)
    with open("/lib/cribboard/screen/font.bin", "rb") as file:
        bitmaptools.readinto(tiles, file, 1)
    palette = displayio.Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    grids = []
    for row in range(ROWS):
        grids.append(
            displayio.TileGrid(
                tiles,
                pixel_shader=palette,
                width=COLUMNS,
                tile_width=font.WIDTH,
                tile_height=font.HEIGHT,
                x=1,
                y=row * font.HEIGHT,
            )
        )
        group.append(grids[-1])
    return grids
