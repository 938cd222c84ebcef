import random
from collections import Counter
from itertools import combinations

import pytest

import oracle
from cribboard.rules import count
from cribboard.rules.cards import make
from cribboard.rules.play import points_for
from helpers import cards

# How many of the 12,994,800 hands score 0, 1, 2 ... The first row is Steven Lumetta's table.
HANDS = """1009008 99792 2813796 505008 2855676 697508 1800268 751324 1137236 361224 388740 51680
317340 19656 90100 9168 58248 11196 2708 0 8068 2496 444 356 3680 0 0 0 76 4"""
CRIBS = """1022208 99792 2839800 508908 2868960 703496 1787176 755320 1118336 358368 378240 43880
310956 16548 88132 9072 57288 11196 2264 0 7828 2472 444 356 3680 0 0 0 76 4"""
PACK = [make(rank, suit) for rank in range(1, 14) for suit in range(1, 5)]


def hands_up_to_renaming_suits():
    """One hand of each kind, and how many differ from it only in the suits' names."""
    example, alike = {}, Counter()
    for hand in combinations(PACK, 4):
        ranks_by_suit = [0] * 5
        for card in hand:
            ranks_by_suit[card >> 4] |= 1 << (card & 15)
        kind = tuple(sorted(ranks_by_suit))
        example.setdefault(kind, hand)
        alike[kind] += 1
    return [(example[kind], number) for kind, number in alike.items()]


@pytest.mark.parametrize(
    ("crib", "published"), [(False, HANDS), (True, CRIBS)], ids=["hands", "cribs"]
)
def test_every_hand_scores_as_published_and_its_items_add_up(crib, published):
    scored, itemised = [0] * 30, set()
    for hand, alike in hands_up_to_renaming_suits():
        for starter in PACK:
            if starter not in hand:
                five = (*hand, starter)
                (bonus,) = count.possible_bonuses(five, crib)
                points = count.total(five, bonus)
                scored[points] += alike
                shape = (bonus, *(card & 15 for card in five))
                if shape not in itemised:
                    itemised.add(shape)
                    assert sum(item[1] for item in count.items(five, bonus)) == points
    assert scored == list(map(int, published.split()))
    assert sum(scored) == 12_994_800


def test_five_card_hands_and_the_play_agree_with_brute_force():
    chance = random.Random(1)
    for _ in range(3000):
        pack = [card for card in PACK if card & 15 <= chance.choice((5, 13))]
        chosen = chance.sample(pack, 8)
        theirs = [(card & 15, card >> 4) for card in chosen]
        (bonus,) = count.possible_bonuses(chosen[:4], False)
        assert count.total(chosen[:4], bonus) == oracle.hand_points(theirs[:3], theirs[3], False)
        for size in range(1, 9):
            if oracle.pips(theirs[:size]) <= 31:
                ours = sum(points for _, points in points_for(chosen[:size]))
                assert ours == oracle.play_points(theirs[:size])


def test_bare_ranks_allow_just_the_bonuses_that_some_suits_would_give():
    for text in ("2 4 6 J K", "2 4 6 J 2", "2 4 6 8 J", "J J 6 8 K", "J J J J K", "2 4 J J"):
        ranks = cards(text)
        for crib in (False, True):
            seen = set()
            for number in range(4 ** len(ranks)):
                suited = [make(rank, 1 + (number >> 2 * at & 3)) for at, rank in enumerate(ranks)]
                if len(set(suited)) == len(suited):
                    seen.update(count.possible_bonuses(suited, crib))
            assert count.possible_bonuses(ranks, crib) == sorted(seen)


def test_hiding_some_suits_never_rules_the_true_bonus_out():
    chance = random.Random(3)
    pack = [card for card in PACK if card & 15 in (2, 4, 6, 11) and card >> 4 < 3] + cards(
        "JH JS 8C 9C"
    )
    for _ in range(500):
        five, crib = chance.sample(pack, 5), chance.random() < 0.5
        (bonus,) = count.possible_bonuses(five, crib)
        partly = [card & chance.choice((15, 255, 255)) for card in five]
        assert bonus in count.possible_bonuses(partly, crib)


def test_items_mark_their_own_cards():
    assert count.items(cards("JC JH 9H 6S TH"), count.NOBS) == [
        ("fifteen", 2, 0b01100),
        ("pair", 2, 0b00011),
        ("run", 3, 0b10101),
        ("run", 3, 0b10110),
        ("nobs", 1, 0b00010),
    ]
