"""The coach: its figures against brute force, and its choices against what a player knows."""

import random
from itertools import combinations
from statistics import mean

import pytest

from cribboard.coach import laying, pegging, tables, throwing, throws
from cribboard.rules import count
from cribboard.rules.cards import JACK, RuleError, make, names, value
from cribboard.rules.play import LIMIT, points_for
from cribboard_sim.advice import finished
from helpers import cards
from workshop import arena, crib_table


def counted(hand, starter):
    (bonus,) = count.possible_bonuses([*hand, starter], False)
    return count.total([*hand, starter], bonus)


def throw(dealt, my_crib, scores=(0, 0), luck=None):
    return names(finished(throwing.choose_throw(cards(dealt), my_crib, *scores, 121, luck)))


def lay(hand, pile, their_cards, scores=(0, 0), seen="", **known):
    seeing = cards(hand), cards(pile), cards(seen), their_cards
    return names([finished(laying.choose_card(*seeing, *scores, 121, **known))])


def test_hand_averages_are_those_of_all_46_starters():
    chance = random.Random(0)
    deals = [chance.sample(arena.PACK, 6) for _ in range(12)]
    for dealt in [*deals, cards("2H 6H 9H JH QH JS"), cards("JC JD JH JS 5C 5D")]:
        ranked = finished(throws.rank(dealt, True))
        assert {frozenset(t.cards) for t in ranked} == set(map(frozenset, combinations(dealt, 2)))
        starters = throws.without(arena.PACK, dealt)
        for choice in ranked:
            kept = throws.without(dealt, choice.cards)
            assert choice.hand == pytest.approx(mean(counted(kept, card) for card in starters))


def test_without_suits_a_jack_has_its_true_chance_of_nobs():
    others = cards("2C 5D 8H 9S KC")
    starters = throws.without(arena.PACK, others)
    kept = [*others[:2], others[4]]
    true = mean(
        counted([*kept, jack], starter)
        for jack in (make(JACK, suit) for suit in range(1, 5))
        for starter in throws.without(starters, [jack])
    )
    ranked = finished(throws.rank(cards("2 5 8 9 J K"), True))
    assert {names(t.cards): t.hand for t in ranked}["8 9"] == pytest.approx(true)


def test_throws_are_distinct_best_first_and_in_one_order_however_dealt():
    dealt = cards("5 5 5 K K Q")
    ranked = finished(throws.rank(dealt, False))
    assert sorted(names(t.cards) for t in ranked) == ["5 5", "5 K", "5 Q", "K K", "Q K"]
    assert [t.net for t in ranked] == sorted((t.net for t in ranked), reverse=True)
    backwards = finished(throws.rank(dealt[::-1], False))
    assert [t.cards for t in backwards] == [t.cards for t in ranked]


@pytest.mark.parametrize(
    ("dealt", "reason"), [("A 2 3 4 5", "six cards"), ("5H 5H 2 3 4 6", "5H is already out")]
)
def test_a_hand_that_cannot_be_ranked_is_refused(dealt, reason):
    with pytest.raises(RuleError, match=reason):
        finished(throws.rank(cards(dealt), True))


def test_the_tables_are_in_the_order_that_the_workshop_writes():
    assert [throws.place(high, low) for low, high in crib_table.PAIRS] == list(range(91))
    assert all(len(table) == 91 for table in tables.CRIB + tables.PEGGING)
    theirs, mine = tables.CRIB
    assert mine.index(max(mine)) == theirs.index(max(theirs)) == throws.place(5, 5)
    assert sum(theirs) > sum(mine)  # a dealer feeds the crib, and pone starves it


def test_whose_crib_it_is_changes_the_throw():
    assert throw("5 5 7 8 9 K", True) != throw("5 5 7 8 9 K", False)


def test_offers_agree_with_the_referee():
    chance = random.Random(1)
    for _ in range(600):
        low, pile = chance.randint(1, 9), []
        while (so_far := sum(map(value, pile))) < LIMIT:
            offered = pegging.offers(pile, so_far)
            for rank in range(1, 14):
                if so_far + value(rank) <= LIMIT and pile.count(rank) < 4:
                    assert offered[rank] == sum(n for _, n in points_for([*pile, rank])), pile
            pile.append(chance.randint(low, low + 4))  # close ranks, for runs and pairs


@pytest.mark.parametrize(
    ("hand", "pile", "their_cards", "best"),
    [
        ("5 8 9 K", "Q", 3, "5"),  # fifteen
        ("2 9", "K 8 4", 2, "9"),  # 31
        ("4 4 9 K", "", 4, "4"),  # if they pair it, the other makes three of a kind
        ("5 K", "", 2, "K"),  # if they answer with a five, it can be paired
        ("A 3 K", "K 9 8", 0, "3"),  # both fit, and make 31
    ],
)
def test_it_lays_what_a_good_player_would(hand, pile, their_cards, best):
    assert lay(hand, pile, their_cards) == best


def test_a_go_shows_that_they_hold_nothing_low():
    assert lay("9 K", "", 1) == "K"
    assert lay("9 K", "", 1, their_go_at=22) == "9"  # only a ten-card is left, to pair the king


def test_near_the_finish_it_keeps_enough_to_go_out():
    assert throw("A A 4 5 7 Q", False) == "7 Q"
    assert throw("A A 4 5 7 Q", False, scores=(115, 115)) == "5 7"  # six for sure, counted first


def test_near_the_finish_it_takes_a_risk_only_if_it_needs_the_points():
    def answer_a_seven(scores):
        return lay("2 7 Q K", "7", 3, scores, i_deal=True, my_show=10)

    assert answer_a_seven((0, 0)) == answer_a_seven((119, 110)) == "7"
    assert answer_a_seven((112, 110)) != "7"  # its hand is enough, unless they peg six


def test_with_no_card_that_fits_it_says_go():
    with pytest.raises(RuleError, match="no card fits at 25"):
        lay("9 K", "K Q 5", 2)


def test_the_gentle_player_repeats_itself_and_slips_but_never_far():
    chance, costs = random.Random(2), []
    for luck in range(60):
        dealt = chance.sample(arena.PACK, 6)
        nets = {names(t.cards): t.net for t in finished(throws.rank(dealt, True))}
        thrown = throw(names(dealt), True, luck=luck)
        assert thrown == throw(names(dealt[::-1]), True, luck=luck)
        costs.append(max(nets.values()) - nets[thrown])
        assert lay("5 8 9 K", "Q", 3, luck=luck) == "5"
    assert max(costs) <= 3 and 10 < sum(cost > 0 for cost in costs) < 50


def test_whole_games_get_past_the_referee():
    for seed, other in enumerate([arena.Coach(luck=7), arena.Baseline(), arena.Coach()]):
        scores, _ = arena.play_game((arena.Coach(), other), random.Random(seed))
        assert min(scores) < arena.TARGET <= max(scores)
