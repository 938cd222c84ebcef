"""What the menu sets, and what outlives a game."""

BRIGHTNESS_STEPS = 5


class Preferences:
    def __init__(self) -> None:
        self.brightness = 2
        self.muggins = False
        self.every_suit = False
        self.pegs_only = False
        self.silent = False
        self.colours = [0, 1, 2]  # one for each side
