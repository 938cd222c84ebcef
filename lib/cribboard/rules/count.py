"""The count of a hand or crib. `cards` is always the hand, then the starter.

Suits matter only for a flush and his nobs, so they are boiled down to `bonus` flags first.
"""

from cribboard.rules.cards import JACK, RANK_BITS, SUIT_SHIFT, VALUES, ranks_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

NOBS = 1
FLUSH = 2  # the hand alone
FULL_FLUSH = 4  # the hand and the starter
BONUS_WORDS = ((NOBS, "nobs"), (FLUSH, "flush"), (FULL_FLUSH, "full-flush"))


def total(cards: "Sequence[int]", bonus: int = 0) -> int:
    held = 0  # a hexadecimal digit for each rank from ace to seven...
    held_high = 0  # ...and from eight to king: two numbers, so that neither outgrows a small int
    present = 0  # a bit for each rank
    ways = 1  # hexadecimal digit n: how many sets of the cards so far add up to n
    points = 0
    for card in cards:
        rank = card & RANK_BITS
        ways += ways << 4 * VALUES[rank]
        present |= 1 << rank
        if rank < 8:
            points += 2 * (held >> 4 * rank - 4 & 15)
            held += 1 << 4 * rank - 4
        else:
            points += 2 * (held_high >> 4 * rank - 32 & 15)
            held_high += 1 << 4 * rank - 32
    points += 2 * (ways >> 60 & 15)

    threes = present & present >> 1 & present >> 2
    if threes:
        in_run = threes | threes << 1 | threes << 2
        length, runs = 0, 1
        for rank in range(1, 14):
            if in_run >> rank & 1:
                length += 1
                runs *= (held >> 4 * rank - 4 if rank < 8 else held_high >> 4 * rank - 32) & 15
        points += length * runs
    if bonus > NOBS:
        points += len(cards) - (not bonus & FULL_FLUSH)
    return points + (bonus & NOBS)


def items(cards: "Sequence[int]", bonus: int = 0) -> list[tuple[str, int, int]]:
    """(kind, points, a bit for each card in it), in the order that a player calls them."""
    ranks = ranks_of(cards)
    sums = [0]
    for rank in ranks:
        sums += [so_far + VALUES[rank] for so_far in sums]
    found = [("fifteen", 2, mask) for mask in range(len(sums)) if sums[mask] == 15]
    for second in range(len(ranks)):
        for first in range(second):
            if ranks[first] == ranks[second]:
                found.append(("pair", 2, 1 << first | 1 << second))
    found += _runs(ranks)
    if bonus > NOBS:
        length = len(ranks) - (not bonus & FULL_FLUSH)
        found.append(("flush", length, (1 << length) - 1))
    if bonus & NOBS:
        jack = JACK | cards[-1] & ~RANK_BITS
        found.append(
            ("nobs", 1, 1 << (list(cards).index(jack) if jack in cards else ranks.index(JACK)))
        )
    return found


def _runs(ranks: list[int]) -> list[tuple[str, int, int]]:
    for low in sorted(ranks):
        length = 1
        while low + length in ranks:
            length += 1
        if length >= 3:
            masks = [0]
            for rank in range(low, low + length):
                masks = [
                    m | 1 << at for m in masks for at in range(len(ranks)) if ranks[at] == rank
                ]
            return [("run", length, mask) for mask in masks]
    return []


def _bonus_of_suited(cards: "Sequence[int]", crib: bool) -> int:
    hand, starter = cards[:-1], cards[-1]
    nobs = NOBS if starter & ~RANK_BITS | JACK in hand else 0
    suit = hand[0] >> SUIT_SHIFT
    for card in hand:
        if card >> SUIT_SHIFT != suit:
            return nobs
    if starter >> SUIT_SHIFT == suit:
        return FULL_FLUSH | nobs
    return nobs if crib else FLUSH | nobs


def possible_bonuses(cards: "Sequence[int]", crib: bool) -> list[int]:
    """Every bonus that the cards allow, least first. With all suits known there is just one."""
    if min(cards) > RANK_BITS:
        return [_bonus_of_suited(cards, crib)]
    hand = ranks_of(cards)
    starter = hand.pop()
    suits = [card >> SUIT_SHIFT for card in cards]
    starter_suit = suits.pop()
    known = set(suits) - {0}

    flushes = [0]
    if len(known) <= 1 and len(set(hand)) == len(hand):
        flushes = [0] if 0 in suits else []
        if starter_suit not in known:
            flushes.append(FLUSH)
        if starter not in hand and (not starter_suit or not known - {starter_suit}):
            flushes.append(FULL_FLUSH)

    jack_suits = [suits[at] for at in range(len(hand)) if hand[at] == JACK]
    if starter == JACK or not jack_suits:
        nobs = [0]
    elif len(jack_suits) == 4 or (starter_suit and starter_suit in jack_suits):
        nobs = [NOBS]
    else:
        nobs = [0] if starter_suit and 0 not in jack_suits else [0, NOBS]

    found = set()
    for flush in flushes:
        for nob in nobs:
            # In a flush the jack matches the starter exactly when the whole hand does.
            if not (flush and jack_suits) or (flush == FULL_FLUSH) == bool(nob):
                found.add(nob if crib and flush == FLUSH else flush | nob)
    return sorted(found)
