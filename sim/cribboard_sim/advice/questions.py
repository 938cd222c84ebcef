"""Questions for the coach as people write them, and its answers."""

from typing import Any

from cribboard.coach import laying, throwing, throws
from cribboard.coach.opponent import HOME_STRAIGHT
from cribboard.rules import cards
from cribboard.rules.game import Game
from cribboard.rules.play import LIMIT
from cribboard_sim.advice import finished, position, wording
from cribboard_sim.errors import InputError
from cribboard_sim.records import notation

_HAND_SIZE = 4
_MID_GAME = 0, 0, 121  # my score, theirs and the target


def answer(line: str, game: Game | None = None) -> dict[str, Any]:
    """Return the keys that `--json` prints, and under "text" what is printed without it."""
    question, *rest = notation.words(line) or [""]
    if question == "play":
        return _what_to_lay_in(game, rest) if game else _what_to_lay(" ".join(rest))
    if question in ("mine", "theirs"):
        return _what_to_throw(notation.cards_in(rest), question == "mine", game)
    raise InputError(
        "a question starts with mine or theirs (whose crib it is) or with play,"
        f" not {notation.quoted(question)}"
    )


def _what_to_throw(dealt: list[int], my_crib: bool, game: Game | None) -> dict[str, Any]:
    ranked, notes, for_the_win = finished(throws.rank(dealt, my_crib)), [], False
    if game:
        player = position.thrower(game, my_crib)
        needs = position.needs(game, player)
        notes, for_the_win = [wording.standing(player, needs)], min(needs) <= HOME_STRAIGHT
    if for_the_win:
        finished(throwing.weigh(ranked, dealt, my_crib, *needs))
        ranked.sort(key=lambda throw: -throw.to_win)
        notes.append("So near the finish, the best throw is the likeliest to win.")
    else:
        notes += wording.near_ties(ranked)
    choices = [
        {
            "throw": [cards.name(card) for card in throw.cards],
            "hand": round(throw.hand, 2),
            "crib": round(throw.crib, 2),
            "net": round(throw.net, 2),
        }
        for throw in ranked
    ]
    verdict = wording.verdict(ranked, dealt, my_crib)
    text = "\n".join([verdict, *notes, "", *wording.table(ranked, my_crib, for_the_win)])
    return {"throw": choices[0]["throw"], "choices": choices, "text": text}


def _what_to_lay_in(game: Game, words: list[str]) -> dict[str, Any]:
    if "/" in "".join(words):
        raise InputError("with --game, give only the cards held: the record has the rest")
    player, card = position.card_to_lay(game, notation.cards_in(words))
    standing = wording.standing(player, position.needs(game, player))
    return {"lay": cards.name(card), "text": f"Lay {cards.name(card)}\n{standing}"}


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
    card = cards.name(finished(work))
    return {"lay": card, "text": f"Lay {card}"}


def _their_cards(word: str) -> int:
    if word not in map(str, range(_HAND_SIZE + 1)):
        raise InputError(f"your opponent holds 0 to 4 cards, not {notation.quoted(word)}")
    return int(word)
