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
_FLOATING_MS = 200  # a write to a bus with no pull-ups can take a second to time out
# Asleep, dimmed and awake. A message's first byte is 0 for commands, and 0x40 for pixels.
_POWER = (b"\0\x81\x00\xae", b"\0\x81\x0c\xaf", b"\0\x81\xcc\xaf")


class Oled:
    def __init__(self, build: "Build") -> None:
        self.present = False
        self._build = build
        self._pins = [getattr(board, name) for name in build.screen]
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
        """`turned` is to face the far side of the table."""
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
        return self.put(row, 1 + start % COLUMNS * font.WIDTH, self._pixels[1 : 2 * at])

    def put(self, row: int, x: int, pixels: bytes | bytearray) -> bool:
        place: tuple[int, ...] = 0, 0x21, x, 127, 0x22, row, row
        if self._build.options["screen_driver"] == "SH1106":  # whose memory is 132 wide
            place = 0, 0xB0 | row, x + 2 & 15, 0x10 | x + 2 >> 4
        return self.send(bytes(place)) and self.send(pixels)

    def set_power(self, level: int) -> None:
        self._power = level
        if self.present:
            self.send(_POWER[level])

    def watch(self) -> "Iterator[bool]":
        """Notice the screen going, or start one that has come. Yields between the slow steps."""
        if not self._pins or (self.present and self.send(b"")):
            return
        if not self._i2c:
            self._open_bus()
        for self._address in _ADDRESSES:
            if self.send(b""):
                from cribboard.hardware.oled_setup import start

                if (yield from start(self, self._build.options["screen_driver"])):
                    self.present, self._drawn = True, bytearray(ROWS * COLUMNS)
                    self.set_power(self._power)
                return

    def _open_bus(self) -> None:
        sda, scl = self._pins
        try:
            self._i2c = busio.I2C(scl, sda, frequency=400_000)
            self._i2c.try_lock()  # for good: nothing else is on this bus
        except RuntimeError:
            pass  # no pull-ups: nothing is plugged in
        except ValueError as error:
            self._build.problems.append(f"{self._build.file}: screen must have free pins ({error})")
            self._pins = []

    def send(self, message: bytes | bytearray) -> bool:
        """False if the screen did not answer."""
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
