"""What should I throw?"""

from cribboard.rules.cards import RANK_BITS, names
from cribboard.ui import coach_kinds
from cribboard.ui.flows import hands
from cribboard.ui.question import Question, Work

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table

DEALT = 6


def advice(table: "Table") -> "Asking[Lead]":
    whose, _ = yield Question(coach_kinds.CRIB_OF, "Whose crib?", "mine")
    cards: list[int] = []
    while len(cards) < DEALT:
        question = hands.rank_question(coach_kinds.SIX, "Your six cards", cards, sum(cards[-1:]))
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
    question.subject = (ranked, len(near), 1 if whose == "mine" else -1)
    best, crib = ranked[0], "Your crib adds" if whose == "mine" else "Their crib gets"
    kept = throws.without(sorted(cards, key=lambda card: card & RANK_BITS), best.cards)
    question.text = f"Throw {names(best.cards)}. Keep {names(kept)}, worth about {best.hand:.0f}"
    question.text += f" points. {crib} {best.crib:.0f}." + " It is close." * (len(near) > 1)
    yield question
    return None
