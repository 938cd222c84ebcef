"""The throw in a game against the board, after a word on the last one."""

from cribboard.rules import moves
from cribboard.rules.moves import Move
from cribboard.rules.setup import BOARD, PERSON
from cribboard.ui import coach_kinds
from cribboard.ui.flows.dealt import PAUSE_MS, Dealt, latest_deal, luck_for, pick
from cribboard.ui.question import Question
from cribboard.ui.work import Work

if False:  # for the type checker
    from collections.abc import Generator

    from cribboard.rules.game import Game
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

_COST_WORTH_TELLING = 0.5


def solo_throw(table: "Table") -> "Asking[None]":
    game, last = table.game, latest_deal(table)
    dealt = Dealt(game.setup.seed, last.number + 1 if last else 0)
    hand, whose = dealt.hands[PERSON], "your crib" if game.dealer == PERSON else "its crib"
    if last:
        review = _review(last.hands[PERSON], last.thrown(PERSON), game.dealer != PERSON)
        (cost, best), _ = yield Work(coach_kinds.SHUFFLING, "Shuffling", review, PAUSE_MS)
        if cost > _COST_WORTH_TELLING:
            question = Question(coach_kinds.COST, f"Your throw cost {cost:.1f} points", "next")
            question.subject = (last.hands[PERSON], last.thrown(PERSON), best)
            yield question

    thrown: list[int] = []
    for title in ("Throw 2 to " + whose, "And one more"):
        held = [card for card in hand if card not in thrown]
        thrown.append((yield from pick(Question(coach_kinds.THROW, title), held, held)))
    choosing = _its_throw(game, dealt.hands[BOARD], dealt.number)
    its_throw, _ = yield Work(coach_kinds.SHUFFLING, "The board throws", choosing)
    throws = [
        sum([1 << dealt.hands[player].index(card) for card in chosen])
        for player, chosen in enumerate((thrown, its_throw))
    ]
    starter = (dealt.starter,)
    table.commit(Move(moves.STARTER, cards=starter, throws=throws, deal_number=dealt.number))


def _its_throw(game: "Game", hand: list[int], deal_number: int) -> "Generator[None, None, object]":
    """The coach is told only what a player in the board's chair can see."""
    from cribboard.coach.throwing import choose_throw

    theirs, mine = game.scores()
    luck = luck_for(game, deal_number)
    return (
        yield from choose_throw(hand, game.dealer == BOARD, mine, theirs, game.setup.target, luck)
    )


def _review(
    hand: list[int], thrown: list[int], my_crib: bool
) -> "Generator[None, None, tuple[float, tuple[int, int]]]":
    """Return the points that the person's throw lost against the best throw, and that throw."""
    from cribboard.coach import throws

    ranked = yield from throws.rank(hand, my_crib)
    (chosen,) = [throw for throw in ranked if sorted(throw.cards) == sorted(thrown)]
    best = ranked[0]
    ranked.clear()  # This generator's frame would keep the list for as long as the flow lasts.
    return best.net - chosen.net, best.cards
