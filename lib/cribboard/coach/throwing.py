"""The opponent's throw."""

from cribboard.coach import throws
from cribboard.coach.opponent import HOME_STRAIGHT, misjudgement

if False:  # for the type checker
    from collections.abc import Generator, Sequence


def choose_throw(
    cards: "Sequence[int]",
    my_crib: bool,
    my_score: int,
    their_score: int,
    target: int,
    luck: int | None = None,
) -> "Generator[None, None, tuple[int, int]]":
    """Return the two of six cards to throw."""
    ranked = yield from throws.rank(cards, my_crib)
    if luck is not None:
        return max(ranked, key=lambda throw: throw.net + 3 * misjudgement(luck, *throw.cards)).cards
    if target - max(my_score, their_score) <= HOME_STRAIGHT:
        yield from weigh(ranked, cards, my_crib, target - my_score, target - their_score)
    return max(ranked, key=lambda throw: throw.to_win).cards


def weigh(
    ranked: list[throws.Throw], cards: "Sequence[int]", my_crib: bool, need: int, their_need: int
) -> "Generator[None, None, None]":
    """Set each throw's `to_win`, which is its chance of winning the game."""
    from cribboard.coach.endgame import TIE_BREAK, win_chance

    for throw in ranked:
        kept = throws.without(cards, throw.cards)
        edge = throws.pegging_edge(kept, my_crib)
        likely = [2.4, 2.2, 8.1, throw.crib]
        likely[not my_crib] += 0.75 * edge  # Most of an edge is points that I peg,
        likely[my_crib] -= 0.25 * edge  # and the rest is points that they do not.
        throw.to_win = throw.net * TIE_BREAK
        yield
        for show, chance in throws.outcomes(kept, cards).items():
            yield
            throw.to_win += chance * win_chance(need, their_need, my_crib, (0, show), likely)
