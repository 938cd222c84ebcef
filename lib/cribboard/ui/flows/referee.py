"""The referee: players lay cards, the board does the rest."""

from cribboard.rules import cards
from cribboard.rules.deal import ANY_CARD_FITS
from cribboard.rules.moves import CRIB, GO, PLAY, SHOW, STARTER, Move
from cribboard.rules.play import LIMIT
from cribboard.rules.setup import CRIB_SIZE, NOBODY
from cribboard.ui import guessing, kinds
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


class _Starter(Question):
    """Until the starter is dialled, a hold makes it that side's deal."""

    def __init__(self, table: "Table") -> None:
        super().__init__(kinds.STARTER, table.name(table.game.dealer) + " deals")
        self.page, self.takes_sides, self._table = _PLAY_PAGE, True, table

    def hold(self, side: int) -> bool:
        if not self.untouched():
            return super().hold(side)
        self._table.give_the_deal(side)
        return False


def _starter(table: "Table") -> "Asking[None]":
    question = _Starter(table)
    rank, _ = yield question
    card, _ = yield from hands.with_suit(table, question, rank, ())
    table.commit(Move(STARTER, cards=(card,)))


def _play(table: "Table", deal: "Deal") -> "Asking[None]":
    question = card_question(table, deal, deal.turn)
    if deal.count > ANY_CARD_FITS:
        question.options.append("go")
    rank, side = yield question
    if rank == "go":
        player = deal.turn if side == NOBODY else guessing.next_on_side(deal, side)
        table.commit(Move(GO, player=player))
        return

    card, suits_side = yield from hands.with_suit(table, question, rank, deal.seen())
    side = side if suits_side == NOBODY else suits_side
    players = guessing.candidates(deal, card, side)
    if len(players) > 1 and _must_ask_whose(table, deal, card, players):
        from cribboard.ui.flows.disputes import ask_player

        title = f"Who laid the {cards.rank_name(card)}?"
        players = [(yield from ask_player(table, title, sorted(players), players[0]))]
    move = Move(PLAY, player=players[0], cards=(card,))
    yield from lay(table, deal, move)
    if len(players) > 1:
        guessing.own_up(table, move, players)


def card_question(table: "Table", deal: "Deal", player: int) -> Question:
    question = hands.of_ranks(Question(kinds.RANK, table.name(player) + " to play"), deal.seen())
    question.page, question.player, question.takes_sides = _PLAY_PAGE, player, True
    return question


def _must_ask_whose(table: "Table", deal: "Deal", card: int, players: list[int]) -> bool:
    """The board guesses only where it can say so, and the mend is quicker than a question."""
    if deal.renege(players[0], card):
        return True
    by_button = table.has_screen and guessing.buttons_tell_apart(table, players)
    return not (table.build.keypad or by_button)


def lay(table: "Table", deal: "Deal", move: Move) -> "Asking[None]":
    (card,) = move.cards
    if not deal.fits(card):
        last_count = deal.next_leader() == NOBODY
        if not last_count:
            deal.check_card(move.player, card)
        question = Question(kinds.GO, "Go, end of play?" if last_count else "Go, new count?", "yes")
        makes = deal.count + cards.value(card)
        question.text = f"{cards.rank_name(card)} makes {makes}, past {LIMIT}."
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
        question = hands.Count(title, move, bonuses)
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
