"""Deals and games for two between computer players, under the firmware's own referee."""

import inspect
import random
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Protocol

from cribboard.coach import laying, pegging, throwing, throws
from cribboard.rules import cards, count
from cribboard.rules.deal import Deal
from cribboard.rules.play import LIMIT
from cribboard.rules.setup import FORMS, NOBODY
from cribboard_sim.advice import finished

PONE, DEALER = 0, 1
TARGET = 121
PACK = [cards.make(rank, suit) for rank in range(1, 14) for suit in range(1, 5)]
_FACTS = {"their_laid", "their_go_at", "i_deal", "my_show", "starter", "my_throw"}


@dataclass
class View:
    """What one player can see when it is their turn to lay."""

    hand: list[int]
    pile: list[int]
    seen: list[int]
    their_laid: list[int]
    their_go_at: int
    i_deal: bool
    my_show: int
    starter: int
    my_throw: Sequence[int]
    scores: tuple[int, int]  # mine, then theirs


class Player(Protocol):
    def throw(
        self, dealt: list[int], my_crib: bool, scores: tuple[int, int]
    ) -> tuple[int, int]: ...

    def lay(self, view: View) -> int: ...


class Coach:
    """The firmware's player. One that is not `minding_the_score` always plays for the average."""

    def __init__(self, luck: int | None = None, minding_the_score: bool = True) -> None:
        self._luck = luck
        self._minding = minding_the_score
        self._choose_throw, self._choose_card = throwing.choose_throw, laying.choose_card
        self._facts = _FACTS

    def throw(self, dealt: list[int], my_crib: bool, scores: tuple[int, int]) -> tuple[int, int]:
        mine, theirs = scores if self._minding else (0, 0)
        return finished(self._choose_throw(dealt, my_crib, mine, theirs, TARGET, self._luck))

    def lay(self, view: View) -> int:
        mine, theirs = view.scores if self._minding else (0, 0)
        table = view.hand, view.pile, view.seen, 4 - len(view.their_laid)
        facts = {fact: getattr(view, fact) for fact in self._facts}
        return finished(self._choose_card(*table, mine, theirs, TARGET, luck=self._luck, **facts))


class Rival(Coach):
    """The coach of another copy of this project, such as an earlier release."""

    def __init__(self, project: Path) -> None:
        super().__init__()
        with tempfile.TemporaryDirectory() as scratch:
            package = Path(scratch, "rival_coach")
            package.mkdir()
            for source in (project / "lib/cribboard/coach").glob("*.py"):
                text = source.read_text(encoding="utf-8").replace("cribboard.coach", package.name)
                (package / source.name).write_text(text, encoding="utf-8")
            sys.path.append(scratch)
            loaded = {
                source.stem: import_module(f"{package.name}.{source.stem}")
                for source in package.glob("[a-z]*.py")
            }
            sys.path.remove(scratch)
        self._choose_throw = loaded["throwing"].choose_throw
        self._choose_card = loaded["laying"].choose_card
        self._facts = _FACTS & set(inspect.signature(self._choose_card).parameters)


class Baseline:
    """The best average throw by the table; the card that scores most, less the average reply."""

    def throw(self, dealt: list[int], my_crib: bool, scores: tuple[int, int]) -> tuple[int, int]:
        sign = 1 if my_crib else -1
        ranked = finished(throws.rank(dealt, my_crib))
        return max(ranked, key=lambda throw: (throw.hand + sign * throw.crib, throw.cards)).cards

    def lay(self, view: View) -> int:
        pile = cards.ranks_of(view.pile)
        out = cards.ranks_of(view.hand + view.pile + view.seen)
        so_far = sum(map(cards.value, pile))

        def worth(card: int) -> tuple[float, int]:
            rank, after = card & cards.RANK_BITS, so_far + cards.value(card)
            replies = pegging.offers([*pile, rank], after)
            conceded = sum(
                replies[reply] * (4 - out.count(reply))
                for reply in range(1, 14)
                if after + cards.value(reply) <= LIMIT and len(view.their_laid) < 4
            )
            return pegging.offers(pile, so_far)[rank] - conceded / (len(PACK) - len(out)), rank

        return max((card for card in view.hand if so_far + cards.value(card) <= LIMIT), key=worth)


def shuffled(chance: random.Random) -> list[int]:
    """The cards of one deal: pone's six, the dealer's six, and the starter."""
    return chance.sample(PACK, 13)


def play_game(
    players: Sequence[Player],
    chance: random.Random,
    scores: Sequence[int] = (0, 0),
    until: int = TARGET,
) -> tuple[list[int], int]:
    """Deals until a side has `until` points. The first of `players` is the first pone.

    Returns the scores in the order of `players`, and which of the two would be pone next.
    """
    scores, pone = list(scores), 0
    while max(scores) < until:
        dealer = 1 - pone
        seated, before = (players[pone], players[dealer]), (scores[pone], scores[dealer])
        scores[pone], scores[dealer] = play_deal(seated, shuffled(chance), before)
        pone = dealer
    return scores, pone


def play_deal(
    players: Sequence[Player], dealt: list[int], before: Sequence[int] = (0, 0)
) -> list[int]:
    """The scores once the deal is over, or the game is. Pone comes first throughout."""
    sixes, starter, scores = (dealt[:6], dealt[6:12]), dealt[12], list(before)
    thrown = [
        players[seat].throw(sixes[seat], seat == DEALER, (scores[seat], scores[1 - seat]))
        for seat in (PONE, DEALER)
    ]
    kept = [throws.without(six, two) for six, two in zip(sixes, thrown, strict=True)]
    if starter & cards.RANK_BITS == cards.JACK:
        scores[DEALER] += 2
    peg(players, kept, thrown, starter, scores)
    crib = [*thrown[PONE], *thrown[DEALER]]
    for seat, hand in ((PONE, kept[PONE]), (DEALER, kept[DEALER]), (DEALER, crib)):
        if max(scores) < TARGET:
            scores[seat] += _count(hand, starter, crib=hand is crib)
    return scores


def peg(
    players: Sequence[Player],
    kept: Sequence[list[int]],
    thrown: Sequence[Sequence[int]],
    starter: int,
    scores: list[int],
) -> None:
    """The play, whose points are added to `scores` until one reaches the target."""
    table = Deal(FORMS[0], DEALER, starter)
    shows = [_count(hand, starter, crib=False) for hand in kept]
    go_at = [0, 0]
    while table.turn != NOBODY and max(scores) < TARGET:
        me, them = table.turn, 1 - table.turn
        hand = throws.without(kept[me], table.hands[me])
        if any(map(table.fits, hand)):
            view = View(
                hand=hand,
                pile=list(table.pile),
                seen=throws.without([*thrown[me], *table.seen()], table.pile),
                their_laid=list(table.hands[them]),
                their_go_at=go_at[them],
                i_deal=me == DEALER,
                my_show=shows[me],
                starter=starter,
                my_throw=thrown[me],
                scores=(scores[me], scores[them]),
            )
            events = table.lay(me, players[me].lay(view), despite_renege=False)
        else:
            go_at[me] = min(go_at[me] or LIMIT, table.count)
            events = table.go(me)
        for seat, points, _ in events:
            scores[seat] += points


def _count(hand: list[int], starter: int, crib: bool) -> int:
    shown = [*hand, starter]
    return count.total(shown, count.possible_bonuses(shown, crib)[0])
