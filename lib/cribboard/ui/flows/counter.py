"""The pegboard's counter: a hand is entered, read out and pegged."""

from cribboard.rules import count
from cribboard.rules.cards import RANKS
from cribboard.rules.moves import COUNT, Move
from cribboard.rules.setup import CRIB_SIZE, NOBODY
from cribboard.ui import kinds
from cribboard.ui.flows import hands
from cribboard.ui.flows.sides import AfterAPush, ask_whom

if False:  # for the type checker
    from cribboard.ui.dial import Dial
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def counter(table: "Table", dial: "Dial") -> "Asking[int]":
    """Count a hand and return NOBODY, or return the side whose button was meant for `dial`."""
    offer = table.last_starter()
    title = "Same starter?" if offer else "Starter?"
    question = AfterAPush(kinds.STARTER, title, hands.rank_of(offer), RANKS)
    question.stand_before(table, dial, 0)
    question.size = CRIB_SIZE + 1
    rank, side = yield question
    if side != NOBODY:
        return side
    starter, _ = yield from hands.with_suit(table, question, rank, (), offer)
    cards = yield from hands.enter_hand(table, "The hand", [starter], CRIB_SIZE, [starter])

    move = Move(COUNT, cards=cards)
    yield from hands.ask_claim(table, "The hand", move)
    bonuses = yield from hands.ask_nobs(table, move, len(cards) - 1 > table.game.form.hand_size)
    counted = _HandOrCrib(table, move, bonuses)
    option, side = yield counted
    counted.selection = option
    if side == NOBODY:
        side = yield from ask_whom(table, counted, option)
    option = counted.selection
    move.side, move.bonus, move.crib = side, counted.bonuses[option], option in kinds.CRIB_OPTIONS
    yield from hands.ask_caller(table, move, side)
    table.commit(move)
    return NOBODY


class _HandOrCrib(hands.Count):
    """A count whose dial, or a held button, can mark four cards as the crib."""

    def __init__(self, table: "Table", move: Move, bonuses: list[int]) -> None:
        super().__init__("Hand", move, bonuses)
        self._table = table
        self._as_crib: dict[str, str] = {}
        if len(move.cards) - 1 < CRIB_SIZE:
            return
        as_hand = self.options
        for option in as_hand:
            bonus = self.bonuses[option] & ~count.FLUSH
            crib = "crib-flush" if bonus & count.FULL_FLUSH else "crib"
            self._as_crib[option] = self._as_crib[crib] = crib
            self.bonuses[crib] = bonus
        cribs, form = sorted(set(self._as_crib.values())), table.game.form
        self.options = as_hand + cribs
        only_crib = form.hand_size < CRIB_SIZE
        if only_crib or table.counts_made_with(move.cards[-1]) == form.players:
            self.options = cribs + ([] if only_crib else as_hand)
            self.selection = self.first = cribs[0]
            self.labels = {"plain": "as a hand"}

    def step(self, detents: int) -> str:
        if self.first in kinds.CRIB_OPTIONS:  # No single click may make it a hand with a flush.
            detents = max(detents, -self.options.index(self.selection))
        return super().step(detents)

    def press(self, side: int) -> bool:
        needless = side == NOBODY and not self._table.sides_without_buttons()
        if needless and self.selection in self.bonuses:
            self._table.notice = "Your button pegs it"
            return False
        return True

    def hold(self, side: int) -> bool:
        if self.selection not in self._as_crib:
            return super().hold(side)
        self.selection = self._as_crib[self.selection]
        return True
