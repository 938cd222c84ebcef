"""The show in a game against the board, whose cards are already known."""

from cribboard.rules import count, moves, pack
from cribboard.rules.moves import Move
from cribboard.rules.setup import BOARD, NOBODY, PERSON
from cribboard.ui.flows import hands
from cribboard.ui.flows.dealt import latest_deal

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def solo_show(table: "Table") -> "Asking[None]":
    deal, dealt = table.game.deal, latest_deal(table)
    assert deal and dealt
    crib = deal.to_show() == NOBODY
    player = deal.dealer if crib else deal.to_show()
    held = pack.in_order(dealt.thrown(PERSON) + dealt.thrown(BOARD)) if crib else dealt.kept(player)
    move = Move(moves.CRIB) if crib else Move(moves.SHOW, player=player)
    move.cards = held + [dealt.starter]
    (move.bonus,) = count.possible_bonuses(move.cards, crib)
    title = table.name(player) + ("'s crib" if crib else "'s hand")
    if player == PERSON:  # The board never miscounts, so it makes no claim.
        yield from hands.ask_claim(table, title, move)
    question = hands.Count(title, move, [move.bonus])
    question.player = player
    yield question
    yield from hands.ask_caller(table, move, player)
    table.commit(move)
