"""The advice in plain words."""

from cribboard.coach.throws import NEAR_TIE, Throw, without
from cribboard.rules.cards import names
from cribboard.rules.pack import in_order

_HEADINGS = "throw     hand   crib  pegging     net"


def standing(player: int, needs: tuple[int, int]) -> str:
    return f"You are player {player + 1} and need {needs[0]}. Your opponent needs {needs[1]}."


def verdict(ranked: list[Throw], dealt: list[int], my_crib: bool) -> str:
    best = ranked[0]
    return (
        f"Throw {names(best.cards)} and keep {names(in_order(without(dealt, best.cards)))}:"
        f" about {best.hand:.1f} points in your hand"
        f" and {best.crib:.1f} in {'your' if my_crib else 'their'} crib."
    )


def near_ties(ranked: list[Throw]) -> list[str]:
    close = [names(throw.cards) for throw in ranked[1:] if ranked[0].net - throw.net < NEAR_TIE]
    return [f"Throwing {' or '.join(close)} is nearly as good."] if close else []


def table(ranked: list[Throw], my_crib: bool, for_the_win: bool) -> list[str]:
    """Return a row for each throw. Its pegging takes up the rounding, so that the row adds up."""
    rows = [_HEADINGS + "   win" * for_the_win]
    for throw in ranked:
        hand, crib, net = (round(100 * figure) for figure in (throw.hand, throw.crib, throw.net))
        crib = crib if my_crib else -crib
        rows.append(
            f"{names(throw.cards):<8}{hand / 100:6.2f}{crib / 100:+7.2f}"
            f"{(net - hand - crib) / 100:+9.2f}{net / 100:8.2f}"
            + f"{max(throw.to_win, 0):6.0%}"
            * for_the_win
        )
    return rows
