"""What the menu sets, and what outlives a game."""

BRIGHTNESS_STEPS = 5
COLOURS = ("Red", "Blue", "White", "Green", "Yellow", "Pink")


class Preferences:
    def __init__(self, packed: bytes = b"\x02\x00\x01\x02") -> None:
        self.brightness = min(packed[0] & 15, BRIGHTNESS_STEPS - 1)
        self.muggins = bool(packed[0] & 16)
        self.every_suit = bool(packed[0] & 32)
        self.colours = [colour % len(COLOURS) for colour in packed[1:]]  # a side each

    def pack(self) -> bytes:
        return bytes([self.brightness | self.muggins << 4 | self.every_suit << 5] + self.colours)
