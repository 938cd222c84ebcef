"""The throw and the play against the board. It only chooses moves: the referee scores them."""

from cribboard.rules import cards, moves
from cribboard.rules.deal import Deal
from cribboard.rules.moves import Move
from cribboard.rules.setup import BOARD, PERSON
from cribboard.ui import coach_kinds
from cribboard.ui.flows.dealt import Dealt, latest_deal
from cribboard.ui.question import Question, Work

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

PAUSE_MS = 1100  # before a move that nobody presses for, so that the one before it is seen
COST_WORTH_TELLING = 0.5


def solo(table: "Table") -> "Asking[None]":
    deal, dealt = table.game.deal, latest_deal(table)
    if not (deal and dealt):
        return _throw(table, dealt)
    return _play(table, deal, dealt)


def _throw(table: "Table", last: Dealt | None) -> "Asking[None]":
    from cribboard.ui.flows import opponent

    game = table.game
    dealt = Dealt(game.setup.seed, last.number + 1 if last else 0)
    hand, whose = dealt.hands[PERSON], "your crib" if game.dealer == PERSON else "its crib"
    if last:
        review = opponent.review(last.hands[PERSON], last.thrown(PERSON), game.dealer != PERSON)
        (cost, best), _ = yield Work(coach_kinds.SHUFFLING, "Shuffling", review, PAUSE_MS)
        if cost > COST_WORTH_TELLING:
            question = Question(coach_kinds.COST, f"Your throw cost {cost:.1f}", "next")
            question.subject = (last.hands[PERSON], last.thrown(PERSON), best)
            yield question

    thrown: list[int] = []
    for title in ("Throw 2 to " + whose, "And one more"):
        held = [card for card in hand if card not in thrown]
        thrown.append((yield from _pick(Question(coach_kinds.THROW, title), held, held)))
    choosing = opponent.throw(game, dealt.hands[BOARD], dealt.number)
    its_throw, _ = yield Work(coach_kinds.SHUFFLING, "The board throws", choosing)
    throws = [
        sum([1 << dealt.hands[player].index(card) for card in chosen])
        for player, chosen in enumerate((thrown, its_throw))
    ]
    starter = (dealt.starter,)
    table.commit(Move(moves.STARTER, cards=starter, throws=throws, deal_number=dealt.number))


def _pick(question: Question, held: list[int], allowed: list[int]) -> "Asking[int]":
    question.subject = held
    question.known = names = [cards.name(card) for card in held]
    question.options = [cards.name(card) for card in allowed]
    question.takes_sides = True
    name, _ = yield question
    return held[names.index(name)]


def _play(table: "Table", deal: Deal, dealt: Dealt) -> "Asking[None]":
    player = deal.turn
    unlaid = [[card for card in dealt.kept(p) if card not in deal.hands[p]] for p in (0, 1)]
    fitting = [card for card in unlaid[player] if deal.fits(card)]
    card = 0
    if player == PERSON and fitting:
        card = yield from _pick(Question(coach_kinds.LAY, "Your card?"), unlaid[PERSON], fitting)
    else:
        from cribboard.ui.flows import opponent

        choosing = opponent.lay(table.game, unlaid[BOARD], dealt.thrown(BOARD), dealt.number)
        title = "The board's turn" if player == BOARD else "You must say go"
        waiting = Work(coach_kinds.WAITING, title, choosing if fitting else None, PAUSE_MS)
        waiting.subject = unlaid[PERSON]
        card, _ = yield waiting
    table.commit(
        Move(moves.PLAY if card else moves.GO, player=player, cards=(card,) if card else ())
    )
