"""The play in a game against the board. It only chooses moves: the referee scores them."""

from cribboard.rules import count, moves
from cribboard.rules.moves import Move
from cribboard.rules.setup import BOARD, PERSON
from cribboard.ui import coach_kinds
from cribboard.ui.flows.dealt import PAUSE_MS, latest_deal, luck_for, pick
from cribboard.ui.question import Question
from cribboard.ui.work import Work

if False:  # for the type checker
    from collections.abc import Generator

    from cribboard.rules.game import Game
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table

_POINTS_SHOWN_MS = 2200
_AFTER_POINTS_MS = 500


def show_the_points(table: "Table") -> "Asking[None]":
    """Leave a card that scored on the screen, before anything else can replace it."""
    deal, dealt = table.game.deal, latest_deal(table)
    assert deal and dealt
    pause = Work(coach_kinds.POINTS, "OK: continue", None, _POINTS_SHOWN_MS)
    pause.subject = [card for card in dealt.kept(PERSON) if card not in deal.hands[PERSON]]
    yield pause
    table.change.seen = True


def solo_play(table: "Table") -> "Asking[None]":
    deal, dealt = table.game.deal, latest_deal(table)
    assert deal and dealt
    player = deal.turn
    unlaid = [[card for card in dealt.kept(p) if card not in deal.hands[p]] for p in (0, 1)]
    fitting = [card for card in unlaid[player] if deal.fits(card)]
    card = 0
    if player == PERSON and fitting:
        card = yield from pick(Question(coach_kinds.LAY, "Your card?"), unlaid[PERSON], fitting)
    else:
        choosing = _its_card(table.game, unlaid[BOARD], dealt.thrown(BOARD), dealt.number)
        title = "The board's turn" if player == BOARD else "You must say go"
        pause_ms = _AFTER_POINTS_MS if table.change.seen else PAUSE_MS
        waiting = Work(coach_kinds.WAITING, title, choosing if fitting else None, pause_ms)
        waiting.subject = unlaid[PERSON]
        card, _ = yield waiting
    table.commit(
        Move(moves.PLAY if card else moves.GO, player=player, cards=(card,) if card else ())
    )


def _its_card(
    game: "Game", hand: list[int], thrown: list[int], deal_number: int
) -> "Generator[None, None, int]":
    """The coach is told only what a player in the board's chair can see."""
    from cribboard.coach.laying import choose_card

    deal = game.deal
    assert deal
    theirs, mine = game.scores()
    shown = hand + deal.hands[BOARD] + [deal.starter]
    return (
        yield from choose_card(
            hand,
            deal.pile,
            thrown + [card for card in deal.seen() if card not in deal.pile],
            game.form.hand_size - len(deal.hands[PERSON]),
            mine,
            theirs,
            game.setup.target,
            starter=deal.starter,
            my_throw=thrown,
            their_laid=deal.hands[PERSON],
            their_go_at=deal.lowest_go(PERSON),
            i_deal=deal.dealer == BOARD,
            my_show=count.total(shown, count.possible_bonuses(shown, False)[0]),
            luck=luck_for(game, deal_number),
        )
    )
