"""The screen, which may be missing, or come and go. No step of it holds the lights up for long."""

import board
import busio
import displayio
import i2cdisplaybus
from adafruit_ticks import ticks_diff, ticks_ms

from cribboard.screen.page import COLUMNS, ROWS

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

    from cribboard.build import Build

_ADDRESSES = (0x3C, 0x3D)
_FLOATING_MS = 200  # a probe of a bus with no pull-ups can take a second to time out
_CONTRAST = (0.0, 0.05, 0.8)  # asleep, dimmed, awake
_OFF, _ON = 0xAE, 0xAF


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
        from cribboard.hardware import oled_setup

        yield True
        if not len(self._group):
            oled_setup.add_rows(self._group)
            yield True
        try:
            self._bus = i2cdisplaybus.I2CDisplayBus(self._i2c, device_address=self._address)
        except ValueError:  # gone again
            self._disconnect()
            return
        self._display = oled_setup.display_on(self._bus, self._build.options["screen_driver"])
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
