"""The referee: players lay cards, the board does the rest."""

from cribboard.rules import cards
from cribboard.rules.deal import ANY_CARD_FITS
from cribboard.rules.moves import CRIB, GO, PLAY, SHOW, STARTER, Move
from cribboard.rules.play import LIMIT
from cribboard.rules.setup import CRIB_SIZE, NOBODY
from cribboard.ui import kinds
from cribboard.ui.flows import hands
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.rules.deal import Deal
    from cribboard.ui.dialog import Asking
    from cribboard.ui.table import Table


def referee(table: "Table") -> "Asking[None]":
    deal = table.game.deal
    if not deal:
        return _starter(table)
    return _show(table, deal) if deal.turn == NOBODY else _play(table, deal)


def _starter(table: "Table") -> "Asking[None]":
    question = hands.rank_question(kinds.STARTER, table.name(table.game.dealer) + " deals", ())
    question.takes_sides = True
    rank, _ = yield question
    card = yield from hands.with_suit(table, question, rank, ())
    table.commit(Move(STARTER, cards=(card,)))


def _owner(table: "Table", deal: "Deal", side: int) -> int:
    """Whose card a side's button means: of two partners, the next who could be playing."""
    if table.game.side_of(deal.turn) == side:
        return deal.turn
    for player in deal.able() + deal.after(deal.turn):
        if table.game.side_of(player) == side and deal.has_cards(player):
            return player
    return side


def _play(table: "Table", deal: "Deal") -> "Asking[None]":
    seen = deal.seen()
    question = hands.rank_question(kinds.RANK, table.name(deal.turn) + " to play", seen)
    if deal.count > ANY_CARD_FITS:
        question.options.append("go")
    question.player = deal.turn
    question.takes_sides = True
    rank, side = yield question

    player = deal.turn if side == NOBODY else _owner(table, deal, side)
    if rank == "go":
        table.commit(Move(GO, player=player))
        return

    card = yield from hands.with_suit(table, question, rank, seen)
    move = Move(PLAY, player=player, cards=(card,))
    if not deal.fits(card):
        leader = deal.next_leader()
        if leader != NOBODY:
            if side in (NOBODY, table.game.side_of(leader)):
                move.player = leader
            deal.check_card(move.player, card)
        title = "Go, end of play?" if leader == NOBODY else "Go, new count?"
        question = Question(kinds.GO, title, "yes")
        total = deal.count + cards.value(card)
        question.text = f"{cards.name(card)} makes {total}, past {LIMIT}."
        question.takes_sides = True
        answer, _ = yield question
        if answer == "no":
            return
        if leader == NOBODY:
            table.commit(Move(GO, player=deal.able()[-1]))
            return
    yield from _lay(table, deal, move)


def _lay(table: "Table", deal: "Deal", move: Move) -> "Asking[None]":
    (card,) = move.cards
    deal.check_card(move.player, card)
    renege = deal.renege(move.player, card)
    if renege:
        question = Question(kinds.RENEGE, "Renege!", "take-back")
        question.text = (
            f"{table.name(move.player)} said go at {renege[0]}, but {cards.name(card)} fitted."
        )
        question.labels = {"take-back": f"Take back to {renege[0]}"}
        answer, _ = yield question
        if answer == "take-back":
            table.undo(renege[1])
            return
        move.renege = True
    table.commit(move)


def _show(table: "Table", deal: "Deal") -> "Asking[None]":
    crib = deal.to_show() == NOBODY
    player = deal.dealer if crib else deal.to_show()
    title = table.name(player) + ("'s crib" if crib else "'s hand")
    size = CRIB_SIZE if crib else deal.form.hand_size
    known = [deal.starter] + ([] if crib else deal.hands[player])
    move = Move(CRIB) if crib else Move(SHOW, player=player)
    while True:
        move.cards = yield from hands.enter_hand(table, title, known, size, deal.seen(move.afresh))
        yield from hands.ask_claim(table, title, move)
        bonuses = yield from hands.ask_nobs(table, move, crib)
        question = hands.count_question(title, move, bonuses)
        question.player = player
        if not crib:
            question.options.append("afresh")
        option, _ = yield question
        if option != "afresh":
            break
        known, move.afresh = [deal.starter], True
    move.bonus = question.bonuses[option]
    yield from hands.ask_caller(table, move, table.game.side_of(player))
    table.commit(move)
