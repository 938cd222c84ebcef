"""The tally of every game won on this board."""

from cribboard.rules import results
from cribboard.rules.setup import MOST_SIDES

if False:  # for the type checker
    from cribboard.rules.game import Game

GAMES_LISTED = 10
MOST_WINS = 9999  # the most wins that can be set by hand


class Result:
    def __init__(self, scores: list[int], best_hands: list[tuple[int, list[int]]]) -> None:
        self.scores = scores
        self.best_hands = best_hands  # each side's points and cards


def result_of(game: "Game") -> Result:
    return Result(game.scores(), [(side.best, side.best_cards) for side in game.sides])


class Record:
    """One side's figures. Its skunks are those that it gave, and a double is not a single too."""

    def __init__(self) -> None:
        self.wins = self.skunks = self.doubles = self.streak = self.longest = 0
        self.spread = self.best = 0
        self.best_cards: list[int] = []

    def figure(self, name: str) -> int:
        """An older firmware's log can leave the wins below 0."""
        return max(self.wins, 0) if name == "wins" else int(getattr(self, name))


class Notebook:
    def __init__(self) -> None:
        self.sides = [Record() for _ in range(MOST_SIDES)]
        self.latest: list[list[int]] = []  # the games' scores, the newest first

    def add(self, result: Result) -> None:
        scores = result.scores
        self.latest = ([scores] + self.latest)[:GAMES_LISTED]
        for side, score, spread, (best, cards) in zip(
            self.sides, scores, results.spreads_of(scores), result.best_hands
        ):
            side.spread += spread
            if best > side.best:
                side.best, side.best_cards = best, cards
            side.streak = side.streak + 1 if score == max(scores) else 0
            side.longest = max(side.longest, side.streak)
        winner, skunk = self.sides[scores.index(max(scores))], max(results.skunks_of(scores))
        winner.wins += 1
        winner.skunks += skunk == 1
        winner.doubles += skunk == 2

    def wins(self) -> list[int]:
        return [side.figure("wins") for side in self.sides]

    def sides_noted(self) -> int:
        """The third side is left out until it has played."""
        third = self.sides[-1]
        return MOST_SIDES if third.wins > 0 or third.spread or third.longest else 2
