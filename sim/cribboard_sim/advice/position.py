"""The position at the end of a game record, as one player's chair sees it."""

from pathlib import Path

from cribboard.coach import laying, throws
from cribboard.rules import cards, count
from cribboard.rules.cards import RuleError
from cribboard.rules.game import Game
from cribboard.rules.setup import FORMS, NOBODY
from cribboard.saving.codec import pack_move
from cribboard.saving.history import History
from cribboard_sim.advice import finished
from cribboard_sim.errors import InputError
from cribboard_sim.records import reader


def load(path: Path) -> Game:
    """Return the game that a record leads to, if the coach can advise on it."""
    record = reader.load(path)
    if record.setup.form is not FORMS[0]:
        raise InputError(f"{path}: advice is only for the six-card game between two players")
    history, undo_to = History(record.setup), []
    for step in record.steps:
        if step.undoable:
            undo_to.append(len(history))
        if step.move:
            history.add(pack_move(step.move))
        elif step.action == "undo":
            history.undo(len(history) - undo_to.pop())
    if history.game.winner != NOBODY:
        raise InputError(f"{path}: the game is over")
    return history.game


def thrower(game: Game, my_crib: bool) -> int:
    """Return who is asking about a throw. Player 1 deals unless the record says otherwise."""
    dealer = 0 if game.dealer == NOBODY else game.dealer
    return dealer if my_crib else 1 - dealer


def needs(game: Game, player: int) -> tuple[int, int]:
    """Return the points that this player needs to win, and those that the other needs."""
    scores, target = game.scores(), game.setup.target
    return target - scores[player], target - scores[1 - player]


def card_to_lay(game: Game, hand: list[int]) -> tuple[int, int]:
    """Return the player whose turn it is, and which card of `hand` they should lay."""
    deal = game.deal
    if not game.referee:
        raise InputError("advice on the play needs a refereed record, and this one is a pegboard's")
    if not deal or deal.turn == NOBODY:
        stage = "the play is over" if deal else "this deal has no starter yet"
        raise InputError(f"there is no card to lay at the end of the record: {stage}")
    me, them = deal.turn, 1 - deal.turn
    if len(hand) != (held := game.form.hand_size - len(deal.hands[me])):
        raise RuleError(f"it is {{}}'s turn, who holds {held} of four cards, not {len(hand)}", me)
    cards.check_pack(hand, deal.seen())
    for card in hand:
        if renege := deal.renege(me, card):
            raise RuleError(f"{{}} said go at {renege[0]}, so cannot hold {cards.name(card)}", me)

    shown, scores = [*hand, *deal.hands[me], deal.starter], game.scores()
    work = laying.choose_card(
        hand,
        deal.pile,
        throws.without(deal.seen(), deal.pile),
        game.form.hand_size - len(deal.hands[them]),
        scores[me],
        scores[them],
        game.setup.target,
        their_laid=deal.hands[them],
        their_go_at=deal.lowest_go(them),
        i_deal=deal.dealer == me,
        my_show=count.total(shown, count.possible_bonuses(shown, False)[0]),
        starter=deal.starter,
    )
    return me, finished(work)
