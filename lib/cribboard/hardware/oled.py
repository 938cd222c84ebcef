"""The screen, which may be missing, or come and go. No step of it holds the lights up for long."""

import bitmaptools
import board
import busdisplay
import busio
import displayio
import i2cdisplaybus
from adafruit_ticks import ticks_diff, ticks_ms

from cribboard.screen import font
from cribboard.screen.page import COLUMNS, ROWS

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

    from cribboard.build import Build

_ADDRESSES = (0x3C, 0x3D)
_FLOATING_MS = 200  # a probe of a bus with no pull-ups can take a second to time out
_CONTRAST = (0.0, 0.05, 0.8)  # asleep, dimmed, awake
_OFF, _ON, _SET_CONTRAST = 0xAE, 0xAF, 0x81

# Each chip's registers, and how displayio addresses it. Adafruit's drivers set the same values,
# but stop everything for 10 ms after each one.
_SHAPE = b"\xa1\xc8\xa6\xa8\x3f\xd5\x80\xda\x12\xdb\x40"  # scan directions, 64 rows, clock, levels
CHIPS = {
    "SSD1306": (
        _SHAPE + b"\x20\x00\xd9\xf1\x8d\x14",  # horizontal addressing, pre-charge, charge pump
        {"set_column_command": 0x21, "set_row_command": 0x22},
    ),
    "SH1106": (
        _SHAPE + b"\xd3\x00\x40\xa4\xd9\x1f\xad\x8b\x33",  # no offsets, pre-charge, a 9 V pump
        {"SH1107_addressing": True, "colstart": 2},  # its memory is 132 wide
    ),
}


class Oled:
    def __init__(self, build: "Build") -> None:
        self.present = False
        self._build = build
        self._pins = [getattr(board, name) for name in build.screen]
        self._i2c: Any = None
        self._bus: Any = None
        self._display: Any = None
        self._address = self._row = 0
        self._power = len(_CONTRAST) - 1
        self._wanted = bytearray(b" " * (ROWS * COLUMNS))
        self._drawn = bytearray(ROWS * COLUMNS)
        self._behind = False
        self._upside_down = bool(build.options["screen_flipped"])
        self._group = displayio.Group()  # a grid a row, so that each can be refreshed alone
        displayio.release_displays()

    def set_page(self, cells: bytearray, turned: bool = False) -> None:
        """`turned` is to face the far side of the table."""
        upside_down = turned != self._build.options["screen_flipped"]
        if upside_down != self._upside_down:
            self._upside_down, self._drawn = upside_down, bytearray(ROWS * COLUMNS)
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
        row = start // COLUMNS
        grid: Any = self._group[ROWS - 1 - row if self._upside_down else row]
        for at in range(start, start + COLUMNS):
            if drawn[at] != wanted[at]:
                grid[at - start] = drawn[at] = wanted[at]
        grid.flip_x = grid.flip_y = self._upside_down
        grid.hidden = False
        self._display.refresh()
        self._row = (row + 1) % ROWS
        self._behind = wanted != drawn
        return True

    def set_power(self, level: int) -> None:
        self._power = level
        if self._still_there():
            self._display.brightness = _CONTRAST[level]
            self._bus.send(_ON if level else _OFF, b"")

    def watch(self) -> "Iterator[bool]":
        """Notice the screen going, or start one that has come. Yields between the slow steps."""
        if not self._pins or self._still_there():
            return
        if not len(self._group):
            yield True
            _add_rows(self._group)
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
        try:
            self._bus = i2cdisplaybus.I2CDisplayBus(self._i2c, device_address=self._address)
        except ValueError:  # gone again
            self._disconnect()
            return
        self._display = _display_on(self._bus, self._build.options["screen_driver"])
        # With every row hidden, the first refresh only clears. Each then comes up in its turn.
        for grid in self._group:
            grid.hidden = True
        self._drawn = bytearray(ROWS * COLUMNS)
        self._display.root_group = self._group
        yield True
        self.present = self._behind = True
        if self._still_there():
            self._display.refresh()
            self.set_power(self._power)
        yield True

    def _disconnect(self) -> None:
        self.present, self._display, self._bus = False, None, None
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


def _display_on(bus: i2cdisplaybus.I2CDisplayBus, chip: str) -> busdisplay.BusDisplay:
    registers: bytes
    addressing: Any
    registers, addressing = CHIPS[chip]
    # displayio takes a command, the length of its data (plus 128 if a delay follows), then both.
    as_one_command = bytes((_OFF, 128 + len(registers))) + registers + b"\0"
    return busdisplay.BusDisplay(
        bus,
        as_one_command,
        width=128,
        height=64,
        color_depth=1,
        grayscale=True,
        pixels_in_byte_share_row=False,
        data_as_commands=True,
        single_byte_bounds=True,
        brightness_command=_SET_CONTRAST,
        auto_refresh=False,
        **addressing,
    )


def _add_rows(group: displayio.Group) -> None:
    tiles = displayio.Bitmap(font.WIDTH * font.TILES, font.HEIGHT, 2)
    with open("/lib/cribboard/screen/font.bin", "rb") as file:
        bitmaptools.readinto(tiles, file, 1)
    palette = displayio.Palette(2)
    palette[0], palette[1] = 0x000000, 0xFFFFFF
    for row in range(ROWS):
        grid = displayio.TileGrid(
            tiles,
            pixel_shader=palette,
            width=COLUMNS,
            tile_width=font.WIDTH,
            tile_height=font.HEIGHT,
            x=1,
            y=row * font.HEIGHT,
        )
        group.append(grid)
