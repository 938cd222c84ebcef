"""A look ahead through one count of the play. Cards here are bare ranks."""

from cribboard.rules.cards import VALUES
from cribboard.rules.play import LIMIT

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Generator


def offers(pile: list[int], count: int) -> bytearray:
    """What each rank would score on this pile, if it fits: `points_for`, thirteen at a time."""
    points = bytearray(15)  # with room either side of ace and king
    latest: list[int] = []
    for rank in reversed(pile):
        if rank in latest:
            break
        latest.append(rank)
        length = len(latest) + 1
        if length > 2:
            low, high = min(latest), max(latest)
            if high - low == length - 2:  # a run at either end
                points[low - 1] = points[high + 1] = length
            elif high - low == length - 1:  # a run with one gap to fill
                points[(low + high) * length // 2 - sum(latest)] = length
    for alike, rank in enumerate(reversed(pile), 1):
        if rank != pile[-1]:
            break
        points[rank] += 2 * alike
    short = (15 if count < 15 else LIMIT) - count
    if short <= 10:
        for rank in range(short, 14 if short == 10 else short + 1):
            points[rank] += 2
    return points


def weigh(
    rank: int,
    hand: list[int],
    pile: list[int],
    count: int,
    their_cards: int,
    odds: list[float],
    worth: "Callable[[int, int], float]",
) -> "Generator[None, None, float]":
    """What laying `rank` is worth on average, after their reply and my best answer to it."""
    mine = offers(pile, count)[rank]
    pile, count, hand = pile + [rank], count + VALUES[rank], list(hand)
    hand.remove(rank)
    points = offers(pile, count)
    pool = rest = sum(odds)
    value, stuck = 0.0, 1.0
    for theirs, reply in sorted([(points[r], r) for r in range(1, 14)], reverse=True):
        after = count + VALUES[reply]
        if odds[reply] and after <= LIMIT:
            rest -= odds[reply]
            none = (max(rest, 0) / pool) ** their_cards
            answers = offers(pile + [reply], after)
            fitting = [answers[card] for card in hand if after + VALUES[card] <= LIMIT]
            go = not fitting and after < LIMIT
            value += (stuck - none) * worth(mine + max(fitting + [0]), theirs + go)
            stuck = none
            yield
    return value + stuck * worth(mine + (count < LIMIT), 0)
