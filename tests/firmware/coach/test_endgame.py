"""The coach near the finish, against the referee and against what a player knows."""

import random
from copy import copy
from itertools import product

import pytest

from cribboard.coach import endgame, laying, pegging, throwing, throws
from cribboard.rules import count
from cribboard.rules.cards import names, value
from cribboard.rules.deal import Deal
from cribboard.rules.setup import FORMS, NOBODY
from cribboard_sim.advice import finished
from helpers import cards
from workshop.arena import DEALER, PONE, TARGET

RANKS = range(1, 14)


def branch(deal):
    twin = copy(deal)
    twin.hands, twin.pile = [list(hand) for hand in deal.hands], list(deal.pile)
    twin._goes = list(deal._goes)
    return twin


def endings(deal, unlaid):
    """Yield the events of every way in which the referee lets these cards be played out."""
    if deal.turn == NOBODY:
        yield []
        return
    player = deal.turn
    for card in set(filter(deal.fits, unlaid[player])) or [None]:
        after, rest = branch(deal), [list(hand) for hand in unlaid]
        if card:
            rest[player].remove(card)
        events = after.lay(player, card, False) if card else after.go(player)
        yield from (events + later for later in endings(after, rest))


def opened(laid, starter):
    deal = Deal(FORMS[0], DEALER, starter)
    for card in laid:
        deal.lay(deal.turn, card, False)
    return deal


def choice(deal, hand, needs, my_throw=()):
    """Return the card for the player whose turn it is. `needs` are pone's and the dealer's."""
    me, them = deal.turn, 1 - deal.turn
    shown = [*deal.hands[me], *hand, deal.starter]
    work = laying.choose_card(
        hand,
        deal.pile,
        throws.without([*deal.seen(), *my_throw], deal.pile),
        4 - len(deal.hands[them]),
        TARGET - needs[me],
        TARGET - needs[them],
        TARGET,
        their_laid=deal.hands[them],
        i_deal=me == DEALER,
        my_show=count.total(shown, count.possible_bonuses(shown, False)[0]),
        starter=deal.starter,
        my_throw=my_throw,
    )
    return finished(work)


@pytest.mark.parametrize(("laid", "hand"), [("4 10 6", "A 5 9"), ("3 2 4 5", "6 K")])
def test_the_search_ends_with_the_scores_that_the_referee_gives(laid, hand):
    deal, judged, refereed = opened(cards(laid), 12), set(), set()
    me, them = deal.turn, 1 - deal.turn

    def worth(mine, theirs, replies):
        judged.add((mine, theirs, *sorted(replies)))
        return 0

    finished(pegging.best_rank(cards(hand), deal.pile, deal.count, 2, [1] * 14, 99, worth, True))
    for two in [(low, high) for high in RANKS for low in range(1, high + 1)]:
        unlaid = [cards(hand), two] if me == PONE else [two, cards(hand)]
        for events in endings(deal, unlaid):
            pegged = (sum(n for who, n, _ in events if who == seat) for seat in (me, them))
            refereed.add((*pegged, *two))
    assert judged == refereed


def ranks_beaten(deal, hand, card, needs):
    """Return pone's last ranks that lose to `card`, if the dealer's hand is enough to go out."""
    beaten = set()
    for last in RANKS:
        if [*deal.seen(), *hand].count(last) < 4:
            after, short = branch(deal), list(needs)
            events = after.lay(DEALER, card, False)
            (rest,) = endings(after, [[last], throws.without(hand, [card])])
            show = PONE, count.total([*deal.hands[PONE], last, deal.starter]), "hand"
            for player, points, _ in [*events, *rest, show]:
                short[player] -= points if min(short) > 0 else 0
            if short[PONE] > 0:
                beaten.add(last)
    return beaten


def test_against_one_last_card_it_finds_the_card_that_beats_every_rank_that_the_other_does():
    chance, tried = random.Random(0), 0
    while tried < 40:
        *laid, first, second, starter = (chance.randint(1, 10) for _ in range(8))
        hand, out = [first, second], [*laid, first, second, starter]
        if sum(map(value, laid)) + max(hand) > 31 or max(map(out.count, out)) > 3:
            continue
        deal = opened(laid, starter)
        show = count.total([*deal.hands[DEALER], *hand, starter])
        needs = chance.randint(1, 16), chance.randint(1, show + 1)
        beaten = {card: ranks_beaten(deal, hand, card, needs) for card in hand}
        for card, other in (hand, hand[::-1]):
            if beaten[card] > beaten[other]:
                assert choice(deal, hand, needs) == card, (laid, starter, hand, needs)
                tried += 1


def chance_of_winning(needs, laid, starter, replies, i_deal=True, my_throw=""):
    (cut,) = cards(starter)
    worth = endgame.judge(*needs, i_deal, 6, 1, cards(laid), cut, cards(my_throw))
    return worth(0, 0, cards(replies))


@pytest.mark.parametrize(
    ("laid", "starter", "last", "counts"),
    [
        ("6 7 8", "K", "8", 12),
        ("2H 4S JC", "8C", "Q", 1),
        ("2H 4H 8H", "KS", "Q", 4),
        ("2H 4H 8H", "KH", "Q", 5),
        ("2H 4H 8H", "KS", "8", 2),
    ],
)
def test_pones_hand_is_counted_before_the_dealers(laid, starter, last, counts):
    assert chance_of_winning((6, counts), laid, starter, last) == 0
    assert chance_of_winning((6, counts + 1), laid, starter, last) == 1


def test_what_it_threw_counts_toward_the_crib():
    assert chance_of_winning((14, 2), "2 4 8", "K", "Q", my_throw="5 5") < 0.95
    assert chance_of_winning((12, 2), "2 4 8", "K", "Q", my_throw="5 5") == 1
    assert chance_of_winning((7, 6), "2 4 8", "K", "Q", i_deal=False, my_throw="5 5") == 0


def test_it_makes_a_poor_throw_if_that_is_the_only_way_out():
    dealt = cards("2 2 5 10 Q K")
    by_average = [names(throw.cards) for throw in finished(throws.rank(dealt, False))]
    assert by_average.index("2 2") >= 6
    assert names(finished(throwing.choose_throw(dealt, False, 107, 115, TARGET))) == "2 2"


def test_the_chances_that_a_search_remembers_need_no_long_gap_in_the_heap():
    worth = endgame.judge(18, 14, True, 6, 2, cards("5 6"), 4, cards("K 9"))
    for mine, theirs, first, second in product(range(12), range(12), RANKS, RANKS):
        worth(mine, theirs, [first, second])
    kept = [cell.cell_contents for cell in worth.__closure__]
    tables = [table for table in kept if isinstance(table, dict)]
    tables += [row for table in tables for row in table.values() if isinstance(row, dict)]
    assert 10 < max(map(len, tables)) < 48
