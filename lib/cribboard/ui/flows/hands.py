"""Questions about cards and their count, for the pegboard's counter and the referee alike."""

from cribboard.rules import cards, count
from cribboard.rules.cards import RANK_BITS, RANKS, SUIT_SHIFT, SUITS
from cribboard.rules.moves import claimed
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.question import Number, Question

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.rules.moves import Move
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

FLUSH_OPTIONS = {0: "plain", count.FLUSH: "flush", count.FULL_FLUSH: "full-flush"}


class Count(Question):
    """A hand's count. The dial says what the suits add."""

    def __init__(self, title: str, move: "Move", bonuses: list[int]) -> None:
        options = [FLUSH_OPTIONS[bonus & ~count.NOBS] for bonus in bonuses]
        super().__init__(kinds.COUNT, title, options[0], options)
        _about(move, self, True)
        self.hand, self.claim = move.cards, move.claim
        self.bonuses = dict(zip(options, bonuses))

    def worth(self) -> int:
        bonus = self.bonuses.get(self.selection)
        return 0 if bonus is None else count.total(self.hand, bonus)

    def to_peg(self) -> int:
        return claimed(self.worth(), self.claim)


def rank_of(card: int) -> str | None:
    return cards.rank_name(card) if card else None


def of_ranks(question: Question, seen: "Sequence[int]") -> Question:
    """Put the ranks on the question's dial, and bar those of which all four are out."""
    out = cards.ranks_of(seen)
    question.options = list(RANKS)
    question.barred = {RANKS[rank - 1]: cards.all_out(rank) for rank in out if out.count(rank) >= 4}
    if question.first in question.barred:
        question.selection = question.first = None
    return question


def with_suit(
    table: "Table", asked: Question, rank_name: str, seen: "Sequence[int]", offer: int = 0
) -> "Asking[tuple[int, int]]":
    """Ask for the suit if the players enter every one. Return the card, and who answered."""
    rank = RANKS.index(rank_name) + 1
    if not table.preferences.every_suit:
        return rank, NOBODY
    barred = {}
    for index, suit in enumerate(SUITS):
        if cards.clash(cards.make(rank, index + 1), seen):
            barred[suit] = f"the {rank_name} of {kinds.SUIT.labels[suit]} is out"
    free = [suit for suit in SUITS if suit not in barred]
    offered = offer & RANK_BITS == rank and offer >> SUIT_SHIFT
    question = Question(kinds.SUIT, "Which suit?", SUITS[offered - 1] if offered else free[0])
    question.barred = barred
    question.cards = list(asked.cards) + [rank]
    question.size = asked.size or 1
    question.takes_sides = asked.takes_sides
    suit, side = yield question
    return cards.make(rank, SUITS.index(suit) + 1), side


def enter_hand(
    table: "Table", title: str, known: list[int], size: int, seen: list[int]
) -> "Asking[list[int]]":
    """Fill out `known`, the starter and part of a hand. Returns the hand, then the starter."""
    entered: list[int] = []
    while len(known) + len(entered) <= size:
        # Sorted cards lie close together, so the dial stays where it was.
        question = of_ranks(Question(kinds.RANK, title, rank_of(sum(entered[-1:]))), seen + entered)
        question.cards = known + entered
        question.size = size + 1
        question.takes_sides = table.game.referee
        if not table.game.referee and len(entered) == table.game.form.hand_size:
            question.options.append("done")  # A five-card game's hand is one short of its crib.
            question.selection = question.first = "done"
        if not table.preferences.every_suit and (entered or not table.game.referee):
            # A pair is entered by pressing twice, if the dial has stayed on its card.
            question.repeats = gestures.PRESSES if question.first in RANKS else (gestures.KEY,)
        rank, _ = yield question
        if rank == "done":
            break
        card, _ = yield from with_suit(table, question, rank, seen + entered)
        entered.append(card)
    return known[1:] + entered + known[:1]


def _about(move: "Move", question: Question, sides: bool) -> Question:
    question.cards = [move.cards[-1]] + list(move.cards[:-1])
    question.size = len(move.cards)
    question.takes_sides = sides
    return question


def ask_claim(table: "Table", title: str, move: "Move") -> "Asking[None]":
    if table.preferences.muggins:
        question = Number(kinds.CLAIM, title, 0, cards.PERFECT, None)
        move.claim, _ = yield _about(move, question, True)


def ask_nobs(table: "Table", move: "Move", crib: bool) -> "Asking[list[int]]":
    """Settle his nobs, and return the bonuses that are still possible."""
    bonuses = count.possible_bonuses(move.cards, crib)
    nobs = bonuses[0] & count.NOBS
    deal = table.game.deal
    if len({bonus & count.NOBS for bonus in bonuses}) > 1:
        nobs = 0
        if not (deal and deal.nobs_seen):
            question = Question(kinds.NOBS, "His nobs?", "no")
            answer, _ = yield _about(move, question, table.game.referee)
            nobs = count.NOBS if answer == "yes" else 0
    return [bonus for bonus in bonuses if bonus & count.NOBS == nobs]


def ask_caller(table: "Table", move: "Move", side: int) -> "Asking[None]":
    """Settle who takes the points that `side` missed."""
    if move.claim is not None:
        missed = move.worth() - move.claim
        move.caller = (side + 1) % table.game.form.sides
        left = table.game.setup.target - table.game.sides[side].score
        if missed > 0 and move.claim < left and table.game.form.sides > 2:
            from cribboard.ui.flows.sides import ask_who_called

            move.caller = yield from ask_who_called(table, missed, side)
