"""Cards from a number, so that a deal need not be saved to come back the same."""

from cribboard.rules.cards import RANK_BITS, RANKS, SUITS, make

SEEDS = 1 << 24
_MASK = (1 << 48) - 1
_MULTIPLIER = 0x9E3779B97F4B  # odd, with its bits well mixed


def drawn(seed: int, deal: int, cards: int) -> list[int]:
    """Return the top of the pack, as it is shuffled for that deal."""
    pack = [make(rank + 1, suit + 1) for rank in range(len(RANKS)) for suit in range(len(SUITS))]
    top = []
    for place in range(cards):
        mixed = (seed * 256 + deal) * 64 + place + 1
        for _ in range(3):
            mixed = mixed * _MULTIPLIER & _MASK
            mixed ^= mixed >> 24
        top.append(pack.pop(mixed % len(pack)))
    return top


def in_order(cards: list[int]) -> list[int]:
    return sorted(cards, key=lambda card: (card & RANK_BITS, card))
