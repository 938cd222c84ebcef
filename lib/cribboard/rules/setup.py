"""The forms of the game, and what the players agree before one starts."""


class Form:
    def __init__(self, players: int, sides: int, hand_size: int, target: int) -> None:
        self.players = players
        self.sides = sides
        self.hand_size = hand_size
        self.target = target
        self.five_card = hand_size == 3  # It has one count a deal, and three for last.


# Saved games hold places in these two tables: only add at the end.
FORMS = (
    Form(players=2, sides=2, hand_size=4, target=121),
    Form(players=3, sides=3, hand_size=4, target=121),
    Form(players=4, sides=2, hand_size=4, target=121),
    Form(players=2, sides=2, hand_size=3, target=61),
)
SCHEMES = ((1, 2, 4), (1, 2, 3), (2, 3, 3))  # game points for a win, a skunk and a double skunk

TARGETS = (121, 61)
CRIB_SIZE = 4
MOST_SIDES = 3
LONGEST_MATCH = 21
NOBODY = -1
PERSON, BOARD = 0, 1  # the players of a game against the board
GENTLE, BEST = 1, 2  # how well the board plays


class Setup:
    """Players and sides count from 0. A player's side is `player % form.sides`."""

    opponent = 0  # GENTLE or BEST, in a game against the board
    seed = 0  # The cards of a game against the board follow from this.

    def __init__(self) -> None:
        self.form = FORMS[0]
        self.target = 121
        self.referee = False
        self.dealer = NOBODY
        self.start = [0] * MOST_SIDES
        self.match_length = 0  # game points that win the match; 0 for single games
        self.scheme = 0
        self.standing = [0] * MOST_SIDES  # game points before this game
        self.spread = [0] * MOST_SIDES  # the margins of the match's earlier games
        self.guests = False  # This game is left out of the notebook.
        self.guest_match = False  # So are the match's later games.

    def copy(self) -> "Setup":
        twin = Setup()
        for name, setting in self.__dict__.items():
            setattr(twin, name, list(setting) if isinstance(setting, list) else setting)
        return twin
