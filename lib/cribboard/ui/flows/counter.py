"""The pegboard's counter: a hand is entered, read out and pegged."""

from cribboard.rules import count
from cribboard.rules.moves import COUNT, Move
from cribboard.rules.setup import CRIB_SIZE, NOBODY
from cribboard.ui import kinds
from cribboard.ui.flows import hands
from cribboard.ui.flows.sides import ask_side

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.question import Question
    from cribboard.ui.table import Table


def counter(table: "Table") -> "Asking[None]":
    form = table.game.form
    offer = table.last_starter()
    title = "Same starter?" if offer else "Starter?"
    question = hands.rank_question(kinds.STARTER, title, (), offer)
    question.size = CRIB_SIZE + 1
    question.traits |= kinds.EXPIRES  # It may have been opened by a stray push of the knob.
    rank, _ = yield question
    starter, _ = yield from hands.with_suit(table, question, rank, (), offer)
    cards = yield from hands.enter_hand(table, "The hand", [starter], CRIB_SIZE, [starter])

    move = Move(COUNT, cards=cards)
    only_crib = len(cards) - 1 > form.hand_size
    yield from hands.ask_claim(table, "The hand", move)
    bonuses = yield from hands.ask_nobs(table, move, only_crib)
    question = hands.count_question("Hand", move, bonuses)
    if len(cards) - 1 == CRIB_SIZE:
        _offer_crib(question, only_crib, table.counts_made_with(starter) == form.players)
    option, side = yield question

    move.bonus, move.crib = question.bonuses[option], option in hands.CRIB_OPTIONS
    if side == NOBODY:
        points = move.worth()
        side = yield from ask_side(table, f"Peg {points} for whom?", points)
    move.side = side
    yield from hands.ask_caller(table, move, side)
    table.commit(move)


def _offer_crib(question: "Question", only: bool, expected: bool) -> None:
    question.as_crib, as_hand = {}, question.options
    for option in as_hand:
        bonus = question.bonuses[option] & ~count.FLUSH
        crib = "crib-flush" if bonus & count.FULL_FLUSH else "crib"
        question.as_crib[option] = question.as_crib[crib] = crib
        question.bonuses[crib] = bonus
    cribs = sorted(set(question.as_crib.values()))
    question.options = as_hand + cribs
    if only or expected:
        # No single click may make a crib into a hand with a flush.
        question.options = cribs + ([] if only else as_hand)
        question.traits |= kinds.STOPS_AT_FIRST
        question.selection = question.first = cribs[0]
        question.labels = {"plain": "as a hand"}
