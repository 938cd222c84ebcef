"""The count of a hand or crib. `cards` is always the hand, then the starter.

Suits matter only for a flush and his nobs, so they are boiled down to `bonus` flags first.
"""

from cribboard.rules.cards import JACK, RANK_BITS, SUIT_SHIFT, VALUES, ranks_of

if False:  # for the type checker
    from collections.abc import Sequence

NOBS = 1
FLUSH = 2  # the hand alone
FULL_FLUSH = 4  # the hand and the starter
BONUS_WORDS = ((NOBS, "nobs"), (FLUSH, "flush"), (FULL_FLUSH, "full-flush"))


def total(cards: "Sequence[int]", bonus: int = 0) -> int:
    points = 0
    held = [0] * 15  # how many of each rank so far, and none past the king
    present = 0  # a bit for each rank that is held
    # Read in hexadecimal, digit n of `sums` is how many sets of the cards so far add up to n.
    # Each set can go without the next card, or take it and move up by its value.
    sums = 1
    for card in cards:
        rank = card & RANK_BITS
        sums += sums << 4 * VALUES[rank]
        points += 2 * held[rank]  # a pair with each earlier card of its rank
        held[rank] += 1
        present |= 1 << rank
    fifteens = sums >> 4 * 15 & 0xF
    points += 2 * fifteens

    starts_a_run = present & present >> 1 & present >> 2
    if starts_a_run:
        points += _run_points(held, starts_a_run)
    if bonus > NOBS:
        points += len(cards) if bonus & FULL_FLUSH else len(cards) - 1
    return points + (bonus & NOBS)


def _run_points(held: list[int], starts_a_run: int) -> int:
    """Five cards have room for one stretch of ranks. Each way of picking it is a run."""
    lowest = 1
    while not starts_a_run >> lowest & 1:
        lowest += 1
    length, ways = 0, 1
    while held[lowest + length]:
        ways *= held[lowest + length]
        length += 1
    return length * ways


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
    """Return every bonus that the cards allow, least first. Known suits allow just one."""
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
