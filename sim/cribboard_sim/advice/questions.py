"""Questions for the coach as people write them, and its answers."""

from typing import Any

from cribboard.coach import laying, throws
from cribboard.rules import cards
from cribboard.rules.play import LIMIT
from cribboard_sim.advice import finished
from cribboard_sim.errors import InputError
from cribboard_sim.records import notation

_HAND_SIZE = 4
_NET = "net is the hand, plus your crib or less theirs, with an allowance for pegging"
_MID_GAME = 0, 0, 121  # my score, theirs and the target


def answer(line: str) -> dict[str, Any]:
    question, *rest = notation.words(line) or [""]
    if question == "play":
        return _what_to_lay(" ".join(rest))
    if question in ("mine", "theirs"):
        return _what_to_throw(notation.cards_in(rest), question == "mine")
    raise InputError(
        "a question starts with mine or theirs (whose crib it is) or with play,"
        f" not {notation.quoted(question)}"
    )


def describe(advice: dict[str, Any]) -> str:
    if "lay" in advice:
        return f"Lay {advice['lay']}"
    choices = advice["choices"]
    close = [
        " ".join(c["throw"]) for c in choices if choices[0]["net"] - c["net"] < throws.NEAR_TIE
    ]
    verdict = "Throw " + " or ".join(close) + (": a near tie" if len(close) > 1 else "")
    rows = [
        f"{' '.join(c['throw']):<8}{c['hand']:6.2f}{c['crib']:6.2f}{c['net']:7.2f}" for c in choices
    ]
    return "\n".join([verdict, "throw     hand  crib    net", *rows, _NET])


def _what_to_throw(dealt: list[int], my_crib: bool) -> dict[str, Any]:
    choices = [
        {
            "throw": [cards.name(card) for card in throw.cards],
            "hand": round(throw.hand, 2),
            "crib": round(throw.crib, 2),
            "net": round(throw.net, 2),
        }
        for throw in finished(throws.rank(dealt, my_crib))
    ]
    return {"throw": choices[0]["throw"], "choices": choices}


def _what_to_lay(question: str) -> dict[str, Any]:
    parts = question.split("/")
    if len(parts) > 4:
        raise InputError("there are too many parts: write play HAND / COUNT / SEEN / N")
    *groups, number = parts + [""] * (4 - len(parts))
    hand, pile, seen = (notation.cards_in(group.split()) for group in groups)
    if not 1 <= len(hand) <= _HAND_SIZE:
        raise InputError(f"a hand in the play is one to four cards, not {len(hand)}")
    cards.check_pack(hand + pile + seen)
    if (count := sum(map(cards.value, pile))) > LIMIT:
        raise InputError(f"the cards of this count make {count}, past {LIMIT}")

    # The cards are taken to have been laid by turns, so the latest is theirs.
    their_cards = _their_cards(number.strip()) if number.strip() else len(hand) - len(pile) % 2
    their_laid = pile[::-2][: _HAND_SIZE - their_cards]
    work = laying.choose_card(hand, pile, seen, their_cards, *_MID_GAME, their_laid=their_laid)
    return {"lay": cards.name(finished(work))}


def _their_cards(word: str) -> int:
    if word not in map(str, range(_HAND_SIZE + 1)):
        raise InputError(f"your opponent holds 0 to 4 cards, not {notation.quoted(word)}")
    return int(word)
