"""A look ahead through the play. Cards here are bare ranks.

It makes as few objects as it can: on a board, collecting them costs as much as the search.
"""

from cribboard.rules.cards import VALUES
from cribboard.rules.play import LIMIT

if False:  # for the type checker
    from collections.abc import Callable, Generator


def offers(pile: list[int], count: int) -> bytearray:
    """What each rank would score on this pile, if it fits: `points_for`, thirteen at a time."""
    points = bytearray(15)  # with room either side of ace and king
    if pile:
        latest = low = high = added = pile[-1]
        met = 1 << latest  # a bit for each rank
        for length in range(3, len(pile) + 2):  # of a run that the next card would end
            rank = pile[1 - length]
            if met >> rank & 1:
                break
            met |= 1 << rank
            added += rank
            low, high = min(low, rank), max(high, rank)
            if high - low == length - 2:  # no gaps, so either end will do
                points[low - 1] = points[high + 1] = length
            elif high - low == length - 1:  # one gap to fill
                points[(low + high) * length // 2 - added] = length
        alike = 1
        while alike < len(pile) and pile[-1 - alike] == latest:
            alike += 1
        points[latest] = alike * (alike + 1)
    short = (15 if count < 15 else LIMIT) - count
    if short <= 10:
        for rank in range(short, 14 if short == 10 else short + 1):
            points[rank] += 2
    return points


def best_rank(
    held: list[int],
    table: list[int],
    table_count: int,
    their_cards: int,
    odds: list[float],
    need: int,
    worth: "Callable[[int, int], float]",
) -> "Generator[None, None, int]":
    """The rank that does best on average, over their next two cards and mine in between.

    `odds` is how likely each rank is to be theirs. `worth` judges the points pegged, mine and
    theirs, and `need` of mine end the game.

    In a turn they hold `left` cards, which their goes show to be of rank `lowest` or above. Turns
    are generators, whose frames are on the heap and take none of the board's small stack.
    """
    odds_from = [sum(odds[rank:]) for rank in range(15)]

    def my_turn(
        hand: list[int], pile: list[int], count: int, mine: int, theirs: int, left: int, lowest: int
    ) -> "Generator[None, None, tuple[float, int]]":
        if not hand or count + VALUES[hand[0]] > LIMIT:
            return (yield from their_turn(hand, pile, count, mine, theirs, left, lowest, False)), 0
        points = offers(pile, count)
        most, best = -99.0, 0
        for at in range(len(hand)):
            rank = hand[at]
            after = count + VALUES[rank]
            if after <= LIMIT and hand.index(rank) == at:
                pile.append(hand.pop(at))
                value = yield from their_turn(
                    hand, pile, after, mine + points[rank], theirs, left, lowest, True
                )
                hand.insert(at, pile.pop())
                if value > most - 1e-5:  # of equals, the higher card goes first
                    most, best = value, rank
                yield
        return most, best

    def their_turn(
        hand: list[int],
        pile: list[int],
        count: int,
        mine: int,
        theirs: int,
        left: int,
        lowest: int,
        i_laid: bool,
    ) -> "Generator[None, None, float]":
        if mine >= need or not (hand or left or count):
            return worth(mine, theirs)
        last_look = left < their_cards  # they have laid one card already
        too_high = max(lowest, 14 if count + 10 <= LIMIT else LIMIT + 1 - count)
        value, stuck = 0.0, 1.0
        if left and lowest < too_high:
            points = offers(pile, count)
            replies = []
            for rank in range(lowest, too_high):
                if points[rank] or not last_look:
                    replies.append(points[rank] << 4 | rank)  # so that the richest sort last
            replies.sort()
            pool = lesser = odds_from[lowest]
            stuck = (odds_from[too_high] / pool) ** left
            no_better = 1.0  # the chance that they hold none of the ranks tried so far
            while replies:
                rank = replies.pop() & 15
                if points[rank]:  # they take the most that they can
                    lesser -= odds[rank]
                    chance = no_better - (lesser / pool) ** left
                    no_better -= chance
                else:  # and failing that, any card that fits
                    chance = (no_better - stuck) * odds[rank] / (lesser - odds_from[too_high])
                if last_look:
                    value += chance * worth(mine, theirs + points[rank])
                else:
                    after = count + VALUES[rank]
                    then, _ = yield from my_turn(
                        hand, pile + [rank], after, mine, theirs + points[rank], left - 1, lowest
                    )
                    value += chance * then
            if last_look:  # the ranks that score nothing, all at once
                value += (no_better - stuck) * worth(mine, theirs)
        if stuck:
            go = 0 < count < LIMIT
            if last_look and len(hand) > 1:  # too far off to be worth playing out
                then = worth(mine + go, theirs) if i_laid else worth(mine, theirs + go)
            elif not i_laid:
                then, _ = yield from my_turn(hand, [], 0, mine, theirs + go, left, too_high)
            elif hand and count + VALUES[hand[0]] <= LIMIT:
                then, _ = yield from my_turn(hand, pile, count, mine, theirs, left, too_high)
            else:
                then = yield from their_turn(hand, [], 0, mine + go, theirs, left, too_high, False)
            value += stuck * then
        return value

    return (yield from my_turn(sorted(held), table, table_count, 0, 0, their_cards, 1))[1]
