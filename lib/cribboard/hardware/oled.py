"""The screen, which may be missing, or come and go. No step of it holds the lights up for long.

A cell of the page is six bytes of the panel's memory, so cells are copied straight to the bus.
displayio works a pixel at a time, and takes three times as long over a row.
"""

import board
import busio
from adafruit_ticks import ticks_diff, ticks_ms

from cribboard.screen import font
from cribboard.screen.page import COLUMNS, ROWS

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

    from cribboard.build import Build

_ADDRESSES = (0x3C, 0x3D)
_FLOATING_MS = 200  # A write to a bus with no pull-ups can take a second to time out.
# Asleep, dimmed and awake. A message's first byte is 0 for commands, and 0x40 for pixels.
_POWER = (b"\0\x81\x00\xae", b"\0\x81\x0c\xaf", b"\0\x81\xcc\xaf")
# Adafruit's drivers set these registers to the same values.
_SHAPE = b"\xa1\xc8\xa6\xa8\x3f\xd5\x80\xda\x12\xdb\x40"  # scan directions, 64 rows, clock, levels
_REGISTERS = {
    "SSD1306": b"\x20\x00\xd9\xf1\x8d\x14",  # horizontal addressing, pre-charge, charge pump
    "SH1106": b"\xd3\x00\x40\xa4\xd9\x1f\xad\x8b\x33",  # no offsets, pre-charge, a 9 V pump
}
_OFF = b"\0\xae"


class Oled:
    def __init__(self, build: "Build") -> None:
        self.present = False
        self._build = build
        self._pins = [getattr(board, name) for name in build.screen]
        self._chip = build.options["screen_driver"]
        self._margin = 2 * (self._chip == "SH1106")  # Its memory is wider than the picture.
        self._i2c: Any = None
        self._address = self._row = 0
        self._power = len(_POWER) - 1
        self._wanted = bytearray(b" " * (ROWS * COLUMNS))
        self._drawn = bytearray(ROWS * COLUMNS)
        # Both are copied two bytes at a time, which allocates nothing.
        self._tiles = memoryview(bytearray(font.WIDTH * font.TILES)).cast("H")
        self._pixels = bytearray(b"\x40\x40" + bytes(font.WIDTH * COLUMNS))
        self._upside_down: bool | None = None

    def set_page(self, cells: bytearray, turned: bool = False) -> None:
        """With `turned`, the page faces the far side of the table."""
        upside_down = turned != self._build.options["screen_flipped"]
        if upside_down != self._upside_down:
            self._upside_down, self._drawn = upside_down, bytearray(ROWS * COLUMNS)
            with open("/lib/cribboard/screen/font.bin", "rb") as file:
                file.seek(upside_down * font.WIDTH * font.TILES)
                file.readinto(self._tiles)
        self._wanted = bytearray(reversed(cells)) if upside_down else cells

    def draw_row(self) -> bool:
        """Sends the changed part of one row, if there is one."""
        wanted, drawn = self._wanted, self._drawn
        if wanted == drawn:
            return False
        start = self._row * COLUMNS
        # Carry on round from the last row, so that a spinning dial cannot starve the others.
        while wanted[start : start + COLUMNS] == drawn[start : start + COLUMNS]:
            start = (start + COLUMNS) % len(drawn)
        row, end = start // COLUMNS, start + COLUMNS
        while wanted[start] == drawn[start]:
            start += 1
        while wanted[end - 1] == drawn[end - 1]:
            end -= 1
        cells = drawn[start:end] = wanted[start:end]
        self._row = (row + 1) % ROWS

        tiles, pixels, at = self._tiles, memoryview(self._pixels).cast("H"), 1
        for cell in cells:
            cell *= 3
            pixels[at] = tiles[cell]
            pixels[at + 1] = tiles[cell + 1]
            pixels[at + 2] = tiles[cell + 2]
            at += 3
        return self._put(
            row, self._margin + 1 + start % COLUMNS * font.WIDTH, self._pixels[1 : 2 * at]
        )

    def _put(self, row: int, x: int, pixels: bytes | bytearray) -> bool:
        place: tuple[int, ...] = 0, 0x21, x, 127, 0x22, row, row
        if self._chip == "SH1106":
            place = 0, 0xB0 | row, x & 15, 0x10 | x >> 4
        return self._send(bytes(place)) and self._send(pixels)

    def set_power(self, level: int) -> None:
        self._power = level
        if self.present:
            self._send(_POWER[level])

    def watch(self) -> "Iterator[bool]":
        """Notice the screen going, or start one that has come. Yields between the slow steps."""
        if not self._pins or (self.present and self._send(b"")):
            return
        if not self._i2c:
            self._open_bus()
        for self._address in _ADDRESSES:
            if self._send(b""):
                yield from self._start()
                return

    def _start(self) -> "Iterator[bool]":
        """The screen's memory wakes full of noise, so all of it is cleared before it is lit."""
        answers = self._send(_OFF + _SHAPE + _REGISTERS[self._chip])
        for row in range(ROWS):
            yield True
            answers = answers and self._put(row, 0, b"\x40" + bytes(128 + 2 * self._margin))
        if answers:
            self.present, self._drawn = True, bytearray(ROWS * COLUMNS)
            self.set_power(self._power)

    def _open_bus(self) -> None:
        sda, scl = self._pins
        try:
            self._i2c = busio.I2C(scl, sda, frequency=400_000)
            self._i2c.try_lock()  # The lock is kept, as nothing else is on this bus.
        except RuntimeError:
            pass  # There are no pull-ups, so nothing is plugged in.
        except ValueError as error:
            self._build.problems.append(f"{self._build.file}: screen must have free pins ({error})")
            self._pins = []

    def _send(self, message: bytes | bytearray) -> bool:
        """Return False if the screen did not answer."""
        if not self._i2c:
            return False
        started = ticks_ms()
        try:
            self._i2c.writeto(self._address, message)
            return True
        except OSError:
            self.present = False
        if ticks_diff(ticks_ms(), started) > _FLOATING_MS:
            # The pull-ups left with the screen. Opening the bus checks for them without a wait.
            self._i2c.deinit()
            self._i2c = None
        return False
