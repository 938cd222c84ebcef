"""What a game comes to: skunks, the match, and the game after it."""

from cribboard.rules.setup import MOST_SIDES, NOBODY, SCHEMES

if False:  # for the type checker
    from cribboard.rules.game import Game
    from cribboard.rules.setup import Setup

TALLIES = ("pegging", "hands", "cribs", "best")


def skunk_lines(target: int) -> tuple[int, ...]:
    """The highest score that is skunked, then the highest that is double skunked."""
    return (90, 60) if target == 121 else (30,)


def skunks(game: "Game") -> list[int]:
    """What each side suffered: 0, 1 for a skunk or 2 for a double skunk."""
    lines = () if game.winner == NOBODY else skunk_lines(game.setup.target)
    return [len([line for line in lines if score <= line]) for score in game.scores()]


def standing(game: "Game") -> list[int]:
    """Game points in the match, this game's included once it is won."""
    points = game.setup.standing[: game.form.sides]
    if game.setup.match_length and game.winner != NOBODY:
        points[game.winner] += SCHEMES[game.setup.scheme][max(skunks(game))]
    return points


def match_won(game: "Game") -> bool:
    return 0 < game.setup.match_length <= max(standing(game))


def tally(game: "Game", index: int) -> tuple[int, int, int, int]:
    """One side's figures, in the order of TALLIES."""
    side = game.sides[index]
    pegging = side.score - game.setup.start[index] - side.hands - side.cribs
    return max(pegging, 0), side.hands, side.cribs, side.best


def next_setup(game: "Game") -> "Setup":
    """The same game again, from level, with the match carried on and the loser dealing."""
    setup = game.setup.copy()
    setup.referee = game.referee
    setup.start = [0] * MOST_SIDES
    setup.standing = ([] if match_won(game) else standing(game)) + [0] * MOST_SIDES
    setup.standing = setup.standing[:MOST_SIDES]
    setup.dealer = max(setup.dealer, 0)
    if game.winner != NOBODY:
        scores = game.scores()
        # The crib passes the deal as it is counted, even when it wins the game.
        passed = game.referee and not game.deal
        setup.dealer = (game.dealer + (not passed)) % game.form.players
        while scores[game.side_of(setup.dealer)] != min(scores):
            setup.dealer = (setup.dealer + 1) % game.form.players
    return setup
