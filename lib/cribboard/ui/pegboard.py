"""The pegboard: players count, the board pegs."""

from cribboard.rules import count
from cribboard.rules.moves import COUNT, PEG, Move
from cribboard.rules.setup import CRIB_SIZE, NOBODY
from cribboard.ui import hands
from cribboard.ui.question import Number

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.ui.question import Asking, Question
    from cribboard.ui.table import Table

LARGEST_PEG = 121


def pegboard(table: "Table") -> "Asking[None]":
    dial = Number("peg", "", -LARGEST_PEG, LARGEST_PEG, 0)
    dial.takes_sides = True
    points, side = yield dial
    if points:
        if side == NOBODY:
            side = yield from hands.ask_side(table, f"Peg {points} for whom?", points)
        table.commit(Move(PEG, side, points=points))
    elif side != NOBODY:
        table.tap(side)
    else:
        yield from _counter(table)


def _counter(table: "Table") -> "Asking[None]":
    form = table.game.form
    offer = table.last_starter()
    question = hands.rank_question("starter", "Same starter?" if offer else "Starter?", (), offer)
    question.size = CRIB_SIZE + 1
    rank, _ = yield question
    starter = yield from hands.with_suit(table, question, rank, (), offer)
    cards = yield from hands.enter_hand(table, "The hand", [starter], CRIB_SIZE, [starter])

    move = Move(COUNT, 0, cards)
    only_crib = len(cards) - 1 > form.hand_size
    yield from hands.ask_claim(table, "The hand", move)
    bonuses = yield from hands.ask_nobs(table, move, only_crib)
    question = hands.count_question("Hand", move, bonuses)
    if len(cards) - 1 == CRIB_SIZE:
        _offer_crib(question, only_crib, table.counts_made_with(starter) == form.players)
    option, side = yield question

    move.bonus, move.crib = question.bonuses[option], option.startswith("crib")
    if side == NOBODY:
        points = count.total(cards, move.bonus)
        side = yield from hands.ask_side(table, f"Peg {points} for whom?", points)
    move.who = side
    yield from hands.ask_caller(table, move, side)
    table.commit_count(move)


def _offer_crib(question: "Question", only: bool, expected: bool) -> None:
    as_crib = {}
    for bonus in question.bonuses.values():
        as_crib["crib-flush" if bonus & count.FULL_FLUSH else "crib"] = bonus & ~count.FLUSH
    options = sorted(as_crib)
    question.options = options if only else question.options + options
    question.bonuses.update(as_crib)
    if only or expected:
        question.selection = question.first = options[0]
