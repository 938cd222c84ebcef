"""What a game comes to: skunks, and its part in the match."""

from cribboard.rules.setup import MOST_SIDES, NOBODY, SCHEMES

if False:  # for the type checker
    from cribboard.rules.game import Game


def skunk_lines(target: int) -> tuple[int, ...]:
    """Return the highest score that is skunked, then the highest that is double skunked."""
    return (90, 60) if target == 121 else (30,)


def skunks_of(scores: list[int]) -> list[int]:
    """Return what each side of a finished game suffered: 0, 1 for a skunk or 2 for a double."""
    return [len([line for line in skunk_lines(max(scores)) if score <= line]) for score in scores]


def skunks(game: "Game") -> list[int]:
    return [0] * game.form.sides if game.winner == NOBODY else skunks_of(game.scores())


def spreads_of(scores: list[int]) -> list[int]:
    """Each loser loses what it fell short by, and the winner gains all of that."""
    short = [score - max(scores) for score in scores]
    return [points or -sum(short) for points in short]


def spread(game: "Game") -> list[int]:
    """Return each side's spread in the match, which includes this game once it is won."""
    gained = [0] * MOST_SIDES if game.winner == NOBODY else spreads_of(game.scores())
    return [game.setup.spread[side] + gained[side] for side in range(game.form.sides)]


def standing(game: "Game") -> list[int]:
    """Return each side's game points in the match, which include this game once it is won."""
    points = game.setup.standing[: game.form.sides]
    if game.setup.match_length and game.winner != NOBODY:
        points[game.winner] += SCHEMES[game.setup.scheme][max(skunks(game))]
    return points


def match_score(points: list[int], spread: list[int]) -> str:
    """Write the match as a club's scorecard does. Only two sides leave room for a spread."""
    score = "-".join([str(each) for each in points])
    return f"{score} {spread[0]:+d}" if len(points) == 2 and any(points) else score
