"""The forms of the game, and what the players agree before one starts."""


class Form:
    def __init__(self, name: str, players: int, sides: int, hand_size: int, target: int) -> None:
        self.name = name
        self.players = players
        self.sides = sides
        self.hand_size = hand_size
        self.target = target
        self.five_card = hand_size == 3  # one count a deal, and three for last


# Saved games hold positions in these tables: only add at the end.
FORMS = (
    Form("2 players", 2, 2, 4, 121),
    Form("3 players", 3, 3, 4, 121),
    Form("Partners", 4, 2, 4, 121),
    Form("Five-card", 2, 2, 3, 61),
)
SCHEMES = (("1/2/4", (1, 2, 4)), ("1/2/3", (1, 2, 3)), ("ACC 2/3", (2, 3, 3)))

TARGETS = (121, 61)
CRIB_SIZE = 4
MOST_SIDES = 3
LONGEST_MATCH = 21
NOBODY = -1


class Setup:
    """Players and sides count from 0. A player's side is `player % form.sides`."""

    def __init__(self) -> None:
        self.form = FORMS[0]
        self.target = 121
        self.referee = False
        self.dealer = NOBODY
        self.start = [0] * MOST_SIDES
        self.match_length = 0  # game points that win the match; 0 for single games
        self.scheme = 0
        self.standing = [0] * MOST_SIDES  # game points before this game

    def pack(self) -> bytes:
        kind = FORMS.index(self.form) | TARGETS.index(self.target) << 3 | self.referee << 4
        match = self.match_length | self.scheme << 5
        return bytes([match] + self.standing + [kind | self.dealer + 1 << 5] + self.start)


def unpack_setup(data: bytes) -> Setup:
    setup = Setup()
    setup.match_length, setup.scheme = data[0] & 31, data[0] >> 5
    setup.standing = list(data[1:4])
    setup.form = FORMS[data[4] & 7]
    setup.target = TARGETS[data[4] >> 3 & 1]
    setup.referee = bool(data[4] & 16)
    setup.dealer = (data[4] >> 5) - 1
    setup.start = list(data[5:8])
    if setup.scheme >= len(SCHEMES) or setup.dealer >= setup.form.players:
        raise ValueError("not a game's setup")
    return setup
