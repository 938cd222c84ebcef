"""What the referee does when the table gets something wrong."""

import pytest

from cribboard_sim.errors import InputError
from direct import Direct
from helpers import enter, play

AT_25 = "game referee / starter 2 / play 2 K / play 1 9 / play 2 6"
ALL_LAID = AT_25 + "/ go 1 / go 2 / play 1 8 / play 2 Q / play 1 K / play 2 7 / play 1 9"


def test_a_card_out_of_turn_implies_a_go_and_says_so(boot):
    board = boot()
    driver = play(board, AT_25)
    driver.choose("4", side=1)
    board.wait(300)
    assert "Red says go" in board.screen()
    assert (driver.status["count"], driver.status["turn"]) == (29, 2)
    driver.press("undo")
    assert (driver.status["count"], driver.status["turn"]) == (25, 1)


def test_several_gos_are_told_in_one_sentence(boot):
    board = boot()
    round_the_table = "/ play 1 K / play 2 9 / play 3 6 / play 4 A"
    play(board, f"game referee players=4 dealer=4 / starter 2 {round_the_table} / play 4 3")
    board.wait(300)
    assert "Red(1), Blue(2) and Red(3) say go" in " ".join(board.screen().split())


def test_a_card_out_of_turn_is_refused_while_any_card_fits():
    driver = play(Direct(), "game referee / starter 2 / play 2 K")
    with pytest.raises(InputError, match="It is Red's turn"):
        driver.choose("4", side=1)


def test_a_card_past_31_asks_for_a_new_count():
    driver = play(Direct(), AT_25)
    enter(driver, "8 no")
    assert (driver.status["count"], driver.status["scores"]) == (25, [0, 0])
    enter(driver, "8 yes")
    assert (driver.status["count"], driver.status["scores"]) == (8, [0, 1])


def test_a_tap_from_habit_lays_nothing():
    rig = Direct()
    play(rig, AT_25)
    rig.press("side1", "ok", "side2")
    assert rig.status()["moves"] == 4


@pytest.mark.parametrize(
    ("laid", "scores"),
    [
        ("starter A / play 2 A / play 1 A / play 2 A / play 1 9 / play 2 8 / play 1 K", [3, 6]),
        (AT_25[15:] + "/ go 1 / play 2 6 / play 1 K / play 2 7 / play 1 9", [1, 4]),
    ],
    ids=["every ace is out at 30", "said go at 25 before, and now it is 26"],
)
def test_a_go_that_can_be_worked_out_is_not_asked_for(laid, scores):
    status = play(Direct(), "game referee /" + laid).status
    assert (status["count"], status["scores"]) == (0, scores)


def test_a_fifth_five_is_skipped_on_the_dial_and_refused_on_the_keypad():
    fives = "game referee / starter 5 / play 2 5 / play 1 5 / play 2 5"
    knob, keypad = Direct(), Direct("keypad")
    play(knob, fives)
    play(keypad, fives)
    knob.turn(5)
    keypad.wait(600)
    keypad.press("5")
    assert knob.status()["selection"] == "6"
    assert knob.status()["notice"] == keypad.status()["notice"] == "All four 5s are out"
    assert keypad.status()["moves"] == 4


def test_a_renege_is_told_and_the_play_can_go_back_to_it(boot):
    board = boot()
    driver = play(board, AT_25 + "/ go 1 / go 2 / play 1 8 / play 2 Q")
    driver.choose("3")
    board.wait(300)
    assert "Red said go at 25,\nbut 3 fitted." in board.screen()
    driver.choose("take-back")
    assert [driver.status[key] for key in ("count", "turn", "scores")] == [25, 1, [0, 0]]
    board.power_cut()
    assert board.status()["count"] == 25


def test_taking_a_renege_back_keeps_the_penalty_that_was_pegged_for_it():
    rig = Direct()
    driver = play(rig, AT_25 + "/ go 1 / go 2 / play 1 8 / peg 2 2 / play 2 Q")
    enter(driver, "3 take-back")
    rig.power_cut()
    assert [rig.status()[key] for key in ("count", "turn", "scores")] == [25, 1, [0, 2]]


def test_a_renege_that_the_table_lets_stand_is_in_the_log():
    rig = Direct()
    driver = play(rig, AT_25 + "/ go 1 / go 2")
    enter(driver, "3 play-on")
    assert rig.record().splitlines()[-1] == "play 1 3 renege"
    assert play(Direct(), rig.record()).status["count"] == 3


@pytest.mark.parametrize(
    "text",
    [
        "game referee / starter 5 / play 2 K / play 1 Q / play 2 4 / go 1 / play 2 A",
        "game referee players=4 / starter 5 / play 2 K / play 3 Q / play 4 5 / go 1 / go 2 / go 3",
    ],
)
@pytest.mark.parametrize("board", ["pico", "knob", "keypad", "duo"])
def test_a_renege_within_a_count_can_be_entered_on_any_build(text, board):
    status = play(Direct(board), text + "/ play 1 2 renege").status
    assert (status["scores"], status["count"]) == ([0, 0], 27)


def test_a_renege_by_a_player_with_no_button_replays():
    rig, text = Direct(), "game referee players=3 dealer=2 / starter J / play 3 9 / play 1 J"
    assert play(rig, text + "/ play 2 6 / go 3 / play 3 2 renege").status["count"] == 27
    assert rig.record().endswith("go 3\nplay 3 2 renege\n")


def test_three_for_last_follows_a_first_dealer_who_was_marked_wrongly():
    game = "game referee form=five-card / dealer 2"
    assert play(Direct(), game).status["scores"] == [3, 0]
    assert play(Direct(), game + "/ mode pegboard / peg 1 4 / dealer 1").status["scores"] == [7, 0]


def test_the_points_of_a_card_always_fit_the_screen(boot):
    board = boot()
    play(board, "game referee players=3 / starter K / play 2 K / play 3 7 / play 1 7 / play 1 7")
    board.wait(300)
    assert "Go. Red +8: 31, three of a kind" in " ".join(board.screen().split())


def test_a_claim_shows_what_will_really_be_pegged(boot):
    board = boot()
    driver = play(board, "game pegboard")
    driver.set_preference("muggins", True)
    driver.press("ok")
    enter(driver, "5 5 5 4 6")
    driver.choose(4)
    board.wait(300)
    assert "Claimed 4, missed 19" in board.screen()
    assert 4 in board.lit(1) and 23 not in board.lit(1)


def test_a_hand_can_be_entered_afresh():
    rig = Direct()
    driver = play(rig, ALL_LAID)
    enter(driver, "afresh 5 6 7 K plain")
    assert driver.status["scores"][1] == 1 + 7
    assert rig.record().splitlines()[-1] == "show 2 5 6 7 K afresh"
    assert play(Direct("knob"), rig.record()).status["scores"] == driver.status["scores"]


def test_the_table_can_finish_a_deal_as_a_pegboard_and_have_the_referee_back():
    rig = Direct()
    status = play(rig, AT_25 + "/ mode pegboard / peg 1 9 / mode referee / starter J").status
    assert (status["dealer"], status["scores"]) == (2, [9, 2])
    rig.press(*["undo"] * 4)
    assert (rig.status()["mode"], rig.status()["count"]) == ("referee", 25)


def test_undo_steps_back_through_cribs_hands_and_deals():
    rig = Direct()
    play(rig, ALL_LAID + "/ show 2 / show 1 / crib 5 5 5 K / starter J")
    asked = []
    for _ in range(5):
        rig.press("undo")
        asked.append((rig.status()["question"], rig.status()["dealer"]))
    assert asked == [("starter", 2), ("card", 1), ("count", 1), ("count", 1), ("card", 1)]


@pytest.mark.parametrize(
    ("claim", "scores"), [(8, [8, 4]), (12, [12, 0]), (20, [12, 0]), (0, [0, 12])]
)
def test_muggins_gives_away_what_was_missed_and_corrects_too_much(claim, scores):
    assert (
        play(Direct(), f"game pegboard / claim {claim} / count 1 6 7 8 8 K").status["scores"]
        == scores
    )


def test_muggins_asks_for_the_claim_before_it_shows_the_count():
    driver = play(Direct(), ALL_LAID)
    driver.set_preference("muggins", True)
    assert (driver.status["question"], driver.status["selection"]) == ("claim", None)


def test_muggins_goes_to_the_caller_of_three_and_never_past_a_win():
    three = "game pegboard players=3 / claim 2 3 / count 1 6 7 8 8 K"
    assert play(Direct(), three).status["scores"] == [2, 0, 10]
    out = "game pegboard start=119,119 / claim 2 / count 1 6 7 8 8 K"
    assert play(Direct(), out).status["scores"] == [121, 119]


def test_holding_a_dialled_crib_keeps_its_points_in_view(boot):
    board = boot()
    board.turn(6)
    board.push("side1")
    board.wait(600)
    points, bar = board.screen().splitlines()[6:]
    assert points.strip() == "+6" and "Crib" in bar


def test_an_entry_cleared_under_the_menu_stays_cleared_when_a_dial_there_expires():
    rig = Direct()
    driver = play(rig, "game referee")
    driver.set_preference("suits", True)
    driver.choose("5")
    assert driver.asks("suit")
    driver.menu("suits")
    driver.choose("peg")
    rig.wait(36_000)
    status = rig.status()
    assert (status["question"], status["selection"], status["moves"]) == ("starter", None, 0)
