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

_PLAY_PAGE = "play_pages.play"


def referee(table: "Table") -> "Asking[None]":
    deal = table.game.deal
    if not deal:
        return _starter(table)
    return _show(table, deal) if deal.turn == NOBODY else _play(table, deal)


def _starter(table: "Table") -> "Asking[None]":
    question = hands.rank_question(kinds.STARTER, table.name(table.game.dealer) + " deals", ())
    question.page, question.takes_sides = _PLAY_PAGE, True
    rank, _ = yield question
    card, _ = yield from hands.with_suit(table, question, rank, ())
    table.commit(Move(STARTER, cards=(card,)))


def _play(table: "Table", deal: "Deal") -> "Asking[None]":
    question = card_question(table, deal, deal.turn)
    if deal.count > ANY_CARD_FITS:
        question.options.append("go")
    rank, side = yield question
    if rank == "go":
        table.commit(Move(GO, player=deal.turn if side == NOBODY else deal.player_of(side, 0)))
        return

    card, suits_side = yield from hands.with_suit(table, question, rank, deal.seen())
    side = side if suits_side == NOBODY else suits_side
    rivals = {}
    if side != NOBODY:
        player = deal.player_of(side, card)
    elif not deal.fits(card):
        player = max(deal.next_leader(), 0)
    elif _must_ask_whose(table, deal):
        from cribboard.ui.flows.disputes import ask_player

        title = f"Who laid the {cards.name(card)}?"
        player = yield from ask_player(table, title, sorted(deal.able()), deal.turn)
    else:
        player, rivals = deal.turn, _rivals(table, deal, card)
    yield from lay(table, deal, Move(PLAY, player=player, cards=(card,), rivals=rivals))


def card_question(table: "Table", deal: "Deal", player: int) -> Question:
    question = hands.rank_question(kinds.RANK, table.name(player) + " to play", deal.seen())
    question.page, question.player, question.takes_sides = _PLAY_PAGE, player, True
    return question


def _must_ask_whose(table: "Table", deal: "Deal") -> bool:
    """OK means the player whose turn it is, unless one with no button could follow a go unsaid."""
    if table.build.keypad or deal.count <= ANY_CARD_FITS:
        return False
    sides = [table.game.side_of(player) for player in deal.able()[1:]]
    return not all(table.build.has(f"side{side + 1}") for side in sides)


def _rivals(table: "Table", deal: "Deal", card: int) -> dict[int, int]:
    """Return each other side's first player who could have laid the card after a go unsaid."""
    side_of = table.game.side_of
    able = deal.able() if deal.count > ANY_CARD_FITS else []
    return {
        side_of(player): player
        for player in reversed(able)
        if side_of(player) != side_of(deal.turn) and not deal.renege(player, card)
    }


def lay(table: "Table", deal: "Deal", move: Move) -> "Asking[None]":
    (card,) = move.cards
    if not deal.fits(card):
        last_count = deal.next_leader() == NOBODY
        if not last_count:
            deal.check_card(move.player, card)
        question = Question(kinds.GO, "Go, end of play?" if last_count else "Go, new count?", "yes")
        question.text = f"{cards.name(card)} makes {deal.count + cards.value(card)}, past {LIMIT}."
        question.takes_sides = True
        answer, _ = yield question
        if answer == "no":
            return
        if last_count:
            table.commit(Move(GO, player=deal.able()[-1]))
            return
    renege = deal.renege(move.player, card)
    if renege:
        from cribboard.ui.flows.disputes import settle_renege

        deal.check_card(move.player, card)
        yield from settle_renege(table, move, *renege)
    else:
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
