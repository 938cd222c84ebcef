"""What should I throw?"""

from cribboard.rules.cards import RANK_BITS
from cribboard.ui import coach_kinds
from cribboard.ui.flows import hands
from cribboard.ui.gestures import PRESSES
from cribboard.ui.question import Question
from cribboard.ui.work import Work

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

DEALT = 6


def advice(table: "Table") -> "Asking[Lead]":
    whose, _ = yield Question(coach_kinds.CRIB_OF, "Whose crib?", "mine")
    cards: list[int] = []
    while len(cards) < DEALT:
        question = Question(coach_kinds.SIX, "Your six cards", hands.rank_of(sum(cards[-1:])))
        hands.of_ranks(question, cards)
        if cards and not table.preferences.every_suit:
            question.repeats = PRESSES  # A pair is entered by pressing twice.
        question.subject = list(cards)
        rank, _ = yield question
        card, _ = yield from hands.with_suit(table, question, rank, cards)
        cards.append(card)

    from cribboard.coach import throws

    thinking = Work(coach_kinds.WEIGHING, "Weighing them up", throws.rank(cards, whose == "mine"))
    thinking.subject = cards
    ranked, _ = yield thinking
    question = Question(coach_kinds.ADVICE, "My crib" if whose == "mine" else "Their crib", "done")
    near = [throw for throw in ranked if ranked[0].net - throw.net <= throws.NEAR_TIE]
    kept = throws.without(sorted(cards, key=lambda card: card & RANK_BITS), ranked[0].cards)
    question.subject = (ranked, kept, len(near), 1 if whose == "mine" else -1)
    yield question
    return None
