"""A card for any player, such as one who has said go and has no button."""

from cribboard.rules.moves import PLAY, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui.flows import hands
from cribboard.ui.flows.disputes import ask_player
from cribboard.ui.flows.referee import card_question, lay

if False:  # for the type checker
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def out_of_turn(table: "Table") -> "Asking[None]":
    deal = table.game.deal
    assert deal
    players = [player for player in deal.after(NOBODY) if deal.has_cards(player)]
    player = yield from ask_player(table, "Whose card?", players, deal.turn)
    question = card_question(table, deal, player)
    rank, _ = yield question
    card, _ = yield from hands.with_suit(table, question, rank, deal.seen())
    yield from lay(table, deal, Move(PLAY, player=player, cards=(card,)))
