"""What starts a screen, and is not needed after that."""

import bitmaptools
import busdisplay
import displayio
import i2cdisplaybus

from cribboard.screen import font
from cribboard.screen.page import COLUMNS, ROWS

if False:  # for the type checker
    from typing import Any

_OFF, _SET_CONTRAST = 0xAE, 0x81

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


def display_on(bus: i2cdisplaybus.I2CDisplayBus, chip: str) -> busdisplay.BusDisplay:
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


def add_rows(group: displayio.Group) -> None:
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
