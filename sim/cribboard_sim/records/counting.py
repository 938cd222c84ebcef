"""`cribboard count`."""

from typing import Any

from cribboard.rules import cards, count
from cribboard.rules.play import LIMIT, points_for
from cribboard_sim.errors import InputError
from cribboard_sim.records import notation


def settle_bonus(hand: list[int], said: int, crib: bool) -> int:
    """The flush and nobs that the suits prove, together with those that were said."""
    if crib and said & count.FLUSH:
        raise InputError("a crib scores no flush without the starter: write full-flush, or nothing")
    for bonus in count.possible_bonuses(hand, crib):
        if bonus & said == said:
            return bonus
    words = " and ".join(word for flag, word in count.BONUS_WORDS if said & flag)
    raise InputError(f"{cards.names(hand)} cannot have {words}")


def count_hand(line: str, crib: bool) -> dict[str, Any]:
    hand, said = notation.cards_and_bonus(notation.words(line))
    if len(hand) not in ((5,) if crib else (4, 5)):
        wanted = "a crib is four cards" if crib else "a hand is four cards (or three)"
        raise InputError(f"{wanted} and then the starter, not {len(hand)} in all")
    cards.check_pack(hand)
    bonus = settle_bonus(hand, said, crib)
    items = [
        _item(kind, points, [card for at, card in enumerate(hand) if mask >> at & 1])
        for kind, points, mask in count.items(hand, bonus)
    ]
    unsure = len(count.possible_bonuses(hand, crib)) > 1 and not said
    return {"points": count.total(hand, bonus), "items": items, "suits_could_add": unsure}


def count_play(line: str) -> dict[str, Any]:
    pile = notation.cards_in(notation.words(line))
    if not pile:
        raise InputError("there are no cards to count")
    cards.check_pack(pile)
    running = sum(map(cards.value, pile))
    if running > LIMIT:
        raise InputError(f"these cards make {running}, past {LIMIT}")
    items = []
    for kind, points in points_for(pile):
        pair_sizes = {2: 2, 6: 3, 12: 4}
        size = (
            len(pile)
            if kind in ("fifteen", "31")
            else points
            if kind == "run"
            else pair_sizes[points]
        )
        items.append(_item(kind, points, pile[-size:]))
    return {"points": sum(item["points"] for item in items), "items": items}


def describe(result: dict[str, Any]) -> str:
    lines = [
        f"{item['points']:3}  {item['kind']:<16}{' '.join(item['cards'])}"
        for item in result["items"]
    ]
    note = " (suits could add a flush or nobs)" if result.get("suits_could_add") else ""
    return "\n".join([*lines, f"{result['points']:3}  in all{note}"])


def _item(kind: str, points: int, held: list[int]) -> dict[str, Any]:
    return {"kind": kind, "points": points, "cards": [cards.name(card) for card in held]}
