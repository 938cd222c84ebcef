import pytest

from direct import Direct
from helpers import enter, play


def pegs(rig, side=0):
    return rig.game.sides[side].back, rig.game.sides[side].score


def test_a_whole_game_to_a_skunk_on_the_wires(boot, recorded):
    board = boot()
    recorded(board, "power-on")
    scores = [0, 0]
    for side, points in [
        (1, 2),
        (2, 8),
        (1, 24),
        (2, 1),
        (1, 29),
        (2, 20),
        (1, 16),
        (2, 24),
        (2, 17),
        (1, 28),
        (1, 21),
        (2, 20),
    ]:
        if points > 2:
            board.turn(points)
        board.press(*[f"side{side}"] * (points if points <= 2 else 1))
        board.settle()
        before, scores[side - 1] = scores[side - 1], scores[side - 1] + points
        assert board.front_peg(side) == scores[side - 1]
        assert not before or before in board.lit(side)
        assert board.screen().split("\n")[2].split() == [str(score) for score in scores]
    board.turn(5)
    board.wait(200)
    recorded(board, "ghosts")
    board.press("side1")
    board.wait(6000)
    recorded(board, "a skunk")

    wire = board.circuit.wire[2]
    assert wire[3 * 120 : 3 * 121] == bytes([8, 104, 0])  # side 1's hole 121: red, sent as GRB
    assert wire[3 * (242 - 90) :][:3] == bytes([23, 0, 104])
    assert (board.status()["winner"], board.status()["skunks"]) == (1, [0, 1])
    assert board.circuit.peak_ma <= 500
    assert "peg 2 17\n" in board.console


def test_quick_taps_join_and_slow_ones_do_not():
    rig = Direct()
    rig.press("side1", "side1", "side1")
    assert pegs(rig) == (0, 3)
    rig.wait(1000)
    rig.press("side1")
    assert pegs(rig) == (3, 4)
    rig.press("side2", "side1")
    assert pegs(rig) == (4, 5)
    rig.power_cut()
    rig.press("undo", "undo", "undo")
    assert pegs(rig) == (0, 3)


def test_pegging_back_corrects_the_front_peg_and_stops_at_the_start():
    rig = Direct()
    play(rig, "game pegboard / peg 1 10 / peg 1 8 / peg 1 -3")
    assert pegs(rig) == (10, 15)
    play(rig, "game pegboard / peg 1 10 / peg 1 -30")
    assert pegs(rig) == (0, 0)


def test_a_forgotten_dial_blinks_then_clears(boot):
    board = boot()
    board.turn(9)
    board.wait(30_100)
    seen = set()
    for _ in range(4):
        board.wait(400)
        seen.add(9 in board.lit(1))
    assert seen == {True, False}
    board.wait(5000)
    board.press("side1")
    assert board.status()["scores"] == [1, 0]


def test_undo_takes_back_a_win_and_says_what_it_took(boot):
    board = boot()
    play(board, "game pegboard target=61 / peg 1 60 / peg 1 12")
    board.press("side2")
    assert board.status()["scores"] == [61, 0]
    board.press("undo")
    board.settle()
    assert (board.status()["winner"], board.front_peg(1)) == (None, 60)
    assert "Took back Red +12" in board.screen()


def test_holding_a_button_marks_the_dealer_and_pegs_nothing(boot):
    board = boot()
    board.push("side2")
    board.wait(700)
    assert "Crib ███" in board.screen()
    board.wait(500)
    board.release("side2")
    board.wait(200)
    assert (board.status()["dealer"], board.status()["scores"]) == (2, [0, 0])
    assert {92, 93, 94, 95} <= set(board.lit(2))


def test_the_counter_reads_a_hand_out(boot, recorded):
    board = boot()
    driver = play(board, "game pegboard / peg 1 30")
    driver.press("ok")
    enter(driver, "4 5 6 J K")
    board.settle()
    recorded(board, "nobs")
    driver.choose("yes")
    for caption in ("first", "second", "third", "fourth", "fifth", "all"):
        board.wait(200)
        recorded(board, caption)
        board.wait(800)
    board.turn(1)
    board.wait(9000)
    recorded(board, "with a flush")
    board.press("side2")
    assert board.status()["scores"] == [30, 15]


@pytest.mark.parametrize(
    ("hand", "options"),
    [
        ("K 2 4 6 8", ["plain", "flush", "full-flush", "crib", "crib-flush"]),
        ("2 2 4 6 8", ["plain", "flush", "crib"]),
        ("K 2 2 6 8", ["plain", "crib"]),
        ("J 2 4 6 J", ["plain", "flush", "crib"]),
        ("K 2 4 6 J no", ["plain", "flush", "crib"]),
        ("K 2 4 6 J yes", ["plain", "full-flush", "crib", "crib-flush"]),
    ],
)
def test_suits_are_asked_about_only_where_they_can_matter(hand, options):
    driver = play(Direct(), "game pegboard")
    driver.press("ok")
    enter(driver, hand)
    assert (driver.status["question"], driver.status["options"]) == ("count", options)


def test_with_every_suit_a_card_cannot_come_twice_and_a_crib_needs_five_for_a_flush():
    driver = play(Direct(), "game pegboard")
    driver.set_preference("suits", True)
    driver.press("ok")
    enter(driver, "K S K")
    assert driver.status["options"] == ["C", "D", "H"]
    enter(driver, "H 2 H 4 H 8 H")
    assert driver.status["options"] == ["flush", "crib"]
    driver.choose("flush", side=0)
    assert driver.status["scores"] == [6, 0]


@pytest.mark.parametrize(
    ("then", "wait", "offered"),
    [
        ("", 290_000, "9"),
        ("", 301_000, None),
        ("/ count 2 A 2 3 4 9 / count 2 A 2 3 K 9 crib", 0, None),
        ("/ count 2 A 2 3 4 9 / count 2 A 2 3 K 9 crib / undo", 0, "9"),
        ("/ dealer 2", 600, None),
    ],
)
def test_the_last_starter_is_offered_while_its_deal_lasts(then, wait, offered):
    rig = Direct()
    play(rig, "game pegboard / count 1 5 6 7 8 9" + then)
    rig.wait(wait)
    rig.press("ok")
    assert rig.status()["selection"] == offered


def test_a_flurry_of_undos_empties_an_entry_and_stops():
    rig = Direct()
    driver = play(rig, "game pegboard / peg 1 5")
    driver.press("ok")
    enter(driver, "2 3 4")
    rig.press(*["undo"] * 8)
    assert (rig.status()["question"], rig.status()["scores"]) == ("starter", [5, 0])
    rig.wait(800)
    rig.press("undo", "undo")
    assert (rig.status()["question"], rig.status()["scores"]) == ("peg", [5, 0])
    rig.wait(800)
    rig.press("undo")
    assert rig.status()["scores"] == [0, 0]


@pytest.mark.parametrize(
    ("keys", "points"),
    [("A 2", 12), ("Q", 12), ("2 10", 20), ("10", 10), ("4 go", -4), ("9 9 7", 7)],
)
def test_a_keypads_ranks_double_as_digits(keys, points):
    rig = Direct("keypad")
    rig.press(*keys.split())
    assert rig.status()["selection"] == points


def test_up_repeats_while_it_is_held(boot):
    board = boot("buttons")
    board.hold("up", 1000)
    assert board.status()["selection"] == 7
