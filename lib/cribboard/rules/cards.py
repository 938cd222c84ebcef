"""A card is an int: its rank (1 to 13) in the low four bits, its suit (0 if unknown) above."""

if False:  # for the type checker
    from collections.abc import Callable, Sequence

RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
SUITS = ("C", "D", "H", "S")
JACK = 11
PERFECT = 29  # the best that a hand can count
RANK_BITS = 15
SUIT_SHIFT = 4
VALUES = b"\x00\x01\x02\x03\x04\x05\x06\x07\x08\x09\x0a\x0a\x0a\x0a"  # what each rank counts


class RuleError(ValueError):
    """A move that cribbage does not allow. The message says why.

    RuleError("it is {}'s turn", player) leaves the player to be named by whoever shows it.
    """

    def worded(self, name_of: "Callable[[int], str]") -> str:
        message: str = self.args[0]
        return message.format(name_of(self.args[1])) if len(self.args) > 1 else message

    def __str__(self) -> str:
        return self.worded(lambda player: f"player {player + 1}")


def make(rank: int, suit: int = 0) -> int:
    return rank | suit << SUIT_SHIFT


def value(card: int) -> int:
    return VALUES[card & RANK_BITS]


def ranks_of(cards: "Sequence[int]") -> list[int]:
    return [card & RANK_BITS for card in cards]


def rank_name(card: int) -> str:
    return RANKS[(card & RANK_BITS) - 1]


def name(card: int) -> str:
    suit = card >> SUIT_SHIFT
    return rank_name(card) + (SUITS[suit - 1] if suit else "")


def names(cards: "Sequence[int]") -> str:
    return " ".join([name(card) for card in cards])


def all_out(rank: int) -> str:
    return f"all four {name(rank)}s are out"


def clash(card: int, seen: "Sequence[int]") -> str:
    """Return why `card` cannot come from the same pack as `seen`, or "" if it can."""
    rank = card & RANK_BITS
    if card != rank and card in seen:
        return f"{name(card)} is already out"
    alike = 0
    for other in seen:
        if other & RANK_BITS == rank:
            alike += 1
    return all_out(rank) if alike >= 4 else ""


def check_pack(cards: "Sequence[int]", seen: "Sequence[int]" = ()) -> None:
    out = list(seen)
    for card in cards:
        reason = clash(card, out)
        if reason:
            raise RuleError(reason)
        out.append(card)
