"""A game against the board. It only chooses moves: the referee's rules score them."""

from cribboard.rules import cards, count, moves, pack
from cribboard.rules.moves import Move
from cribboard.rules.setup import BOARD, NOBODY, PERSON
from cribboard.ui import coach_kinds
from cribboard.ui.flows import hands
from cribboard.ui.question import Question, Work

if False:  # for the type checker
    from collections.abc import Sequence

    from cribboard.rules.deal import Deal
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

PAUSE_MS = 1100  # before a move that nobody presses for, so that the one before it is seen
COST_WORTH_TELLING = 0.5
_DEALT = 6


class Dealt:
    """The cards of one deal. `throws` has, for each player, a bit for each card thrown."""

    def __init__(self, seed: int, number: int, throws: "Sequence[int]" = (0, 0)) -> None:
        top = pack.drawn(seed, number, 2 * _DEALT + 1)
        self.number = number
        self.starter = top.pop()
        self.hands = [pack.in_order(top[:_DEALT]), pack.in_order(top[_DEALT:])]
        self.throws = throws

    def thrown(self, player: int) -> list[int]:
        return [card for at, card in enumerate(self.hands[player]) if self.throws[player] >> at & 1]

    def kept(self, player: int) -> list[int]:
        thrown = self.thrown(player)
        return [card for card in self.hands[player] if card not in thrown]


def solo(table: "Table") -> "Asking[None]":
    deal, dealt = table.game.deal, _latest_deal(table)
    if not (deal and dealt):
        return _throw(table, dealt)
    return _show(table, deal, dealt) if deal.turn == NOBODY else _play(table, deal, dealt)


def moves_to_take_back(table: "Table") -> int:
    """Undo goes back to the person's last choice, past what followed from it."""
    history, back = table.store.history, 1
    while back < len(history):
        move = history.move(len(history) - back)
        if not (move.kind == moves.GO or (move.kind == moves.PLAY and move.player == BOARD)):
            break
        back += 1
    return back


def _latest_deal(table: "Table") -> Dealt | None:
    history = table.store.history
    for index in range(len(history) - 1, -1, -1):
        move = history.move(index)
        if move.kind == moves.STARTER:
            return Dealt(history.setup.seed, move.deal_number, move.throws)
    return None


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


def _play(table: "Table", deal: "Deal", dealt: Dealt) -> "Asking[None]":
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


def _show(table: "Table", deal: "Deal", dealt: Dealt) -> "Asking[None]":
    crib = deal.to_show() == NOBODY
    player = deal.dealer if crib else deal.to_show()
    held = pack.in_order(dealt.thrown(PERSON) + dealt.thrown(BOARD)) if crib else dealt.kept(player)
    move = Move(moves.CRIB) if crib else Move(moves.SHOW, player=player)
    move.cards = held + [dealt.starter]
    (move.bonus,) = count.possible_bonuses(move.cards, crib)
    title = table.name(player) + ("'s crib" if crib else "'s hand")
    if player == PERSON:  # the board never miscounts
        yield from hands.ask_claim(table, title, move)
    question = hands.count_question(title, move, [move.bonus])
    question.player = player
    yield question
    yield from hands.ask_caller(table, move, player)
    table.commit(move)
