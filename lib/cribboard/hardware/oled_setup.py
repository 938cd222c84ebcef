"""What starts a screen, and is not needed after that."""

from cribboard.screen.page import ROWS

if False:  # for the type checker
    from collections.abc import Generator

    from cribboard.hardware.oled import Oled

# Each chip's registers, which Adafruit's drivers set to the same values.
_SHAPE = b"\xa1\xc8\xa6\xa8\x3f\xd5\x80\xda\x12\xdb\x40"  # scan directions, 64 rows, clock, levels
_REGISTERS = {
    "SSD1306": b"\x20\x00\xd9\xf1\x8d\x14",  # horizontal addressing, pre-charge, charge pump
    "SH1106": b"\xd3\x00\x40\xa4\xd9\x1f\xad\x8b\x33",  # no offsets, pre-charge, a 9 V pump
}
_OFF = b"\0\xae"
_BLANK_ROW = b"\x40" + bytes(128)


def start(oled: "Oled", chip: str) -> "Generator[bool, None, bool]":
    """Leaves it off and blank, since its memory wakes full of noise. False if it has gone again."""
    yield True
    if not oled.send(_OFF + _SHAPE + _REGISTERS[chip]):
        return False
    for row in range(ROWS):
        yield True
        if not oled.put(row, 0, _BLANK_ROW):
            return False
    return True
