"""The opponent's throw."""

from cribboard.coach import throws
from cribboard.coach.chances import HOME_STRAIGHT, whim, win_chance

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
    """The two of six cards to throw."""
    ranked = yield from throws.rank(cards, my_crib)
    if luck is not None:
        return max(ranked, key=lambda throw: throw.net + 3 * whim(luck, *throw.cards)).cards
    best, most = ranked[0], -1.0
    need, their_need = target - my_score, target - their_score
    if min(need, their_need) <= HOME_STRAIGHT:
        for throw in ranked[:6]:
            kept = throws.without(cards, throw.cards)
            edge = throws.pegging_edge(kept, my_crib)
            worth = throw.net / 1000  # decides when the game is as good as won or lost
            for show, chance in throws.outcomes(kept, cards).items():
                yield
                worth += chance * win_chance(need - edge, their_need, my_crib, 1, show, throw.crib)
            if worth > most:
                best, most = throw, worth
    return best.cards
