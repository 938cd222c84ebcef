"""Someone who follows only the screen gets the right score."""

import pytest

from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play

AT_25 = "game referee / starter 2 / play 2 K / play 1 Q / play 2 5"
ALL_BUT_ONE = AT_25 + "/ go 1 / go 2 / play 1 8 / play 2 J / play 1 K / play 2 7"


def words(board):
    board.wait(300)
    return " ".join(board.screen().split())


def test_the_play_teaches_your_button_and_hints_at_go(boot):
    board = boot()
    play(board, "game referee / starter 2")
    assert "then press your button" in words(board)
    play(board, AT_25)
    assert "Go is one click down" in words(board)
    board.turn(6)
    assert "your button" in words(board)


@pytest.mark.parametrize("board", ["pico", "knob", "buttons"])
def test_go_is_one_click_down_from_blank(board):
    rig = Direct(board)
    play(rig, AT_25)
    rig.turn(-1) if rig.board.build.knobs else rig.press("down")
    assert rig.status()["selection"] == "go"


def test_with_no_side_buttons_ok_asks_whose_card_it_is_once_a_go_could_come_between():
    driver = play(Direct("knob"), AT_25)
    driver.choose("6")
    assert (driver.status["question"], driver.status["scores"]) == ("whose", [0, 0])
    driver.choose("2")
    assert driver.status["scores"] == [0, 2]
    driver.choose("9")
    assert driver.status["count"] == 9


def test_a_sides_button_at_the_suit_says_whose_card_it_is():
    driver = play(Direct(), AT_25)
    driver.set_preference("suits", True)
    driver.choose("6")
    driver.choose("H", side=1)
    assert driver.status["scores"] == [0, 2]


def test_on_the_keypad_go_leads_to_the_flush(boot):
    board = boot("keypad")
    board.press("ok", "K", "2", "4", "6", "8")
    assert "Button, or Go: flush" in words(board)
    board.press("go", "side1")
    assert board.status()["scores"] == [4, 0]


def test_muggins_shows_what_will_be_pegged_and_every_point_is_reported(boot):
    board = boot()
    driver = play(board, ALL_BUT_ONE)
    driver.set_preference("muggins", True)
    driver.choose("9")
    assert "Red +1: last card" in words(board)
    driver.choose(2)
    driver.choose("no")
    board.wait(1200)
    assert "Claimed 2, missed 2" in board.screen() and board.screen().split("\n")[5].endswith(" 2")
    driver.press("ok")
    assert "Blue +2: hand. Red +2: muggins" in words(board)


def test_afresh_says_that_the_plays_points_stand(boot):
    board = boot()
    driver = play(board, ALL_BUT_ONE + "/ play 1 9")
    assert "Red +1: last card" in words(board)
    driver.choose("no")
    driver.select("afresh")
    assert "The points from the play will stand" in words(board)


def test_no_setting_is_lost_by_looking_at_the_games_or_by_answering_no():
    rig = Direct()
    driver = play(rig, "game pegboard / peg 1 5")
    driver.menu("new")
    enter(driver, "target start1")
    driver.choose(40)
    enter(driver, "form form form form start no start yes")
    assert rig.record().startswith("game pegboard players=2 dealer=1 target=61 start=40,0")


def test_the_cut_spells_every_name_out(boot):
    board = boot(settings='CRIB_NAME_2 = "Margaret"')
    driver = Driver(board)
    driver.menu("new")
    enter(driver, "form dealer dealer dealer start")
    assert {"Red", "Margaret", "White"} <= set(words(board).split())


@pytest.mark.parametrize(
    ("game", "left_out"),
    [("game pegboard / peg 1 121", {"mode", "dealer"}), (AT_25, {"dealer"})],
)
def test_the_menu_asks_nothing_whose_answer_it_would_refuse(game, left_out):
    rig = Direct()
    play(rig, game)
    rig.hold("ok")
    assert {"mode", "dealer"} - set(rig.status()["options"]) == left_out
