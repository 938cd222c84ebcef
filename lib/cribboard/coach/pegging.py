"""A search through the play, by bare ranks. It makes few objects, as collecting them is slow."""

from cribboard.rules.cards import VALUES
from cribboard.rules.play import LIMIT

if False:  # for the type checker
    from collections.abc import Callable, Generator


def offers(pile: list[int], count: int) -> bytearray:
    """Return what each rank that fits would score on this pile."""
    points = bytearray(15)  # A run may reach past ace or king.
    if pile:
        latest = low = high = added = pile[-1]
        met = 1 << latest  # Each rank has a bit.
        for length in range(3, len(pile) + 2):
            rank = pile[1 - length]
            if met >> rank & 1:
                break
            met |= 1 << rank
            added += rank
            low, high = min(low, rank), max(high, rank)
            if high - low == length - 2:  # Either end makes a run.
                points[low - 1] = points[high + 1] = length
            elif high - low == length - 1:  # Filling the gap makes a run.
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


def _replies(points: bytearray, lowest: int, too_high: int, only_scoring: bool) -> list[int]:
    """Return each rank with its points in the bits above it, so that the richest sorts last."""
    replies = []
    for rank in range(lowest, too_high):
        if points[rank] or not only_scoring:
            replies.append(points[rank] << 4 | rank)
    replies.sort()
    return replies


def best_rank(
    held: list[int],
    table: list[int],
    table_count: int,
    their_cards: int,
    odds: list[float],
    need: int,
    worth: "Callable[[int, int, list[int]], float]",
    to_the_end: bool,
) -> "Generator[None, None, int]":
    """Return the best rank on average, looking as far as their second card or `to_the_end`.

    `odds` is how likely each rank is to be theirs. `worth` judges a line by my points, theirs and
    the ranks that they laid in it. The game ends if I peg `need`.

    In a turn they hold `left` cards, which their goes show to be of rank `lowest` or above. Turns
    are generators, whose frames take none of the board's small stack.
    """
    odds_from = [sum(odds[rank:]) for rank in range(15)]
    laid: list[int] = []

    def last_card(rank: int, pile: list[int], count: int, mine: int, theirs: int) -> float:
        after = count + VALUES[rank]
        if after > LIMIT:
            return worth(mine + 1, theirs + (count < LIMIT), laid)
        return worth(mine + offers(pile, count)[rank] + (after < LIMIT), theirs, laid)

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
                if value > most - 1e-5:  # A tie goes to the higher card.
                    most, best = value, rank
                if left:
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
            return worth(mine, theirs, laid)
        too_high = max(lowest, 14 if count + 10 <= LIMIT else LIMIT + 1 - count)
        value, stuck = 0.0, 1.0
        if left and lowest < too_high:
            stuck = (odds_from[too_high] / odds_from[lowest]) ** left
            value = yield from their_card(hand, pile, count, mine, theirs, left, lowest, too_high)
        if stuck:
            go = 0 < count < LIMIT
            if left < their_cards and not to_the_end and len(hand) > 1:  # The rest is too far off.
                then = worth(mine + go * i_laid, theirs + go * (not i_laid), laid)
            elif not i_laid:
                then, _ = yield from my_turn(hand, [], 0, mine, theirs + go, left, too_high)
            elif hand and count + VALUES[hand[0]] <= LIMIT:
                then, _ = yield from my_turn(hand, pile, count, mine, theirs, left, too_high)
            else:
                then = yield from their_turn(hand, [], 0, mine + go, theirs, left, too_high, False)
            value += stuck * then
        return value

    def their_card(
        hand: list[int],
        pile: list[int],
        count: int,
        mine: int,
        theirs: int,
        left: int,
        lowest: int,
        too_high: int,
    ) -> "Generator[None, None, float]":
        """Add up what each card that they could lay is worth, times the chance that they do."""
        last_look = left < their_cards and not to_the_end
        points = offers(pile, count)
        replies = _replies(points, lowest, too_high, last_look)
        pool = lesser = odds_from[lowest]
        stuck = (odds_from[too_high] / pool) ** left
        value, no_better = 0.0, 1.0  # `no_better` is the chance that they lack the ranks tried.
        while replies:
            rank = replies.pop() & 15
            if points[rank]:  # They take the most that they can.
                lesser -= odds[rank]
                chance = no_better - (lesser / pool) ** left
                no_better -= chance
            else:  # Or they lay any card that fits.
                chance = (no_better - stuck) * odds[rank] / (lesser - odds_from[too_high])
            after, scored = count + VALUES[rank], theirs + points[rank]
            pile.append(rank)
            laid.append(rank)
            if last_look:
                then = worth(mine, scored, laid)
            elif left == len(hand) == 1:
                then = last_card(hand[0], pile, after, mine, scored)
            else:
                then, _ = yield from my_turn(hand, pile, after, mine, scored, left - 1, lowest)
            value += chance * then
            pile.pop()
            laid.pop()
            if to_the_end and len(replies) == 6:
                yield
        if last_look:  # Ranks that score nothing are judged as one.
            value += (no_better - stuck) * worth(mine, theirs, laid)
        return value

    return (yield from my_turn(sorted(held), table, table_count, 0, 0, their_cards, 1))[1]
