"""Points for a card laid in the play."""

from cribboard.rules.cards import VALUES, ranks_of

if False:  # for the type checker
    from collections.abc import Sequence

LIMIT = 31
_OF_A_KIND = ("pair", "three of a kind", "four of a kind")


def points_for(pile: "Sequence[int]") -> list[tuple[str, int]]:
    """(kind, points) that the last card of one count earns, without the go."""
    ranks = ranks_of(pile)
    count = sum([VALUES[rank] for rank in ranks])
    found = []
    if count == 15:
        found.append(("fifteen", 2))
    elif count == LIMIT:
        found.append(("31", 2))

    alike = 1
    while alike < len(ranks) and ranks[-1 - alike] == ranks[-1]:
        alike += 1
    if alike > 1:
        found.append((_OF_A_KIND[alike - 2], alike * (alike - 1)))

    for length in range(len(ranks), 2, -1):
        latest = ranks[-length:]
        if max(latest) - min(latest) == length - 1 and len(set(latest)) == length:
            found.append(("run", length))
            break
    return found
