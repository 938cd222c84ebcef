"""The figures of a game, and the game after it."""

from cribboard.rules.moves import FOR_CRIB
from cribboard.rules.results import spread, standing
from cribboard.rules.setup import MOST_SIDES, NOBODY

if False:  # for the type checker
    from cribboard.rules.game import Game
    from cribboard.rules.setup import Setup


def margins_of(scores: list[int]) -> list[int]:
    """Return how far each side is ahead of the best of the others."""
    return [score - max(scores[:at] + scores[at + 1 :]) for at, score in enumerate(scores)]


def match_won(game: "Game") -> bool:
    return 0 < game.setup.match_length <= max(standing(game))


def figure(game: "Game", index: int, name: str) -> int:
    """Return one of a side's figures, by name: "pegging", "margin", or an attribute of Side."""
    side = game.sides[index]
    if name == "pegging":
        return max(side.score - game.setup.start[index] - side.hands - side.cribs, 0)
    return margins_of(game.scores())[index] if name == "margin" else int(getattr(side, name))


def next_setup(game: "Game") -> "Setup":
    """Return the same game again, from level, with the match carried on and the loser dealing."""
    setup = game.setup.copy()
    setup.referee = game.referee
    setup.start = [0] * MOST_SIDES
    goes_on = bool(setup.match_length) and not match_won(game)
    setup.standing = (standing(game) * goes_on + [0] * MOST_SIDES)[:MOST_SIDES]
    setup.spread = (spread(game) * goes_on + [0] * MOST_SIDES)[:MOST_SIDES]
    setup.guests = setup.guest_match = setup.guest_match and goes_on
    setup.dealer = max(setup.dealer, 0)
    if game.winner != NOBODY:
        scores = game.scores()
        # The crib passes the deal as it is counted, even when it wins the game.
        passed = FOR_CRIB in [reason for _, _, reason in game.events]
        setup.dealer = (game.dealer + (not passed)) % game.form.players
        while scores[game.side_of(setup.dealer)] != min(scores):
            setup.dealer = (setup.dealer + 1) % game.form.players
    return setup
