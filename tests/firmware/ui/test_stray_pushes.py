"""A stray push of the knob costs nothing."""

import pytest

from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play


def dial(rig, clicks, side=1):
    if rig.board.build.knobs:
        rig.turn(clicks, side)
    else:
        rig.press(*["up" if clicks > 0 else "down"] * abs(clicks))


@pytest.mark.parametrize("board", ["pico", "duo", "buttons", "strip"])
@pytest.mark.parametrize("clicks", [0, 8, 13, 14, 24, -3])
@pytest.mark.parametrize("before", ["", "/ count 1 2 4 6 8 K"], ids=["blank", "same starter"])
def test_until_a_card_is_entered_a_button_pegs_the_clicks(board, clicks, before):
    play(rig := Direct(board), "game pegboard start=0,10" + before)
    rig.press("ok")
    dial(rig, clicks, 2)
    rig.press("side2")
    assert (rig.status()["question"], rig.status()["scores"]) == ("peg", [0, 10 + (clicks or 1)])


@pytest.mark.parametrize("board", ["pico", "duo", "buttons", "strip"])
def test_and_a_hold_pegs_them_as_the_crib(board):
    rig = Direct(board)
    rig.press("ok")
    dial(rig, 8)
    assert "Dial it, then OK Or your button: +8" in rig.text()
    rig.hold("side1")
    assert rig.record().endswith("\npeg 1 8 crib\n")


@pytest.mark.parametrize("board", ["pico", "duo", "buttons", "strip", "three-track"])
@pytest.mark.parametrize("players", [2, 3, 4])
@pytest.mark.parametrize("crib", ["", " crib"])
def test_a_push_in_the_middle_of_a_number_loses_no_click(board, players, crib):
    play(rig := Direct(board), f"game pegboard players={players}")
    dial(rig, 3)
    rig.press("ok")
    dial(rig, 5)
    rig.hold("side1") if crib else rig.press("side1")
    assert rig.record().endswith(f"\npeg 1 8{crib}\n")


def test_where_every_side_has_a_button_the_push_changes_only_the_hint():
    rig = Direct()
    rig.turn(3)
    before = rig.status()
    rig.press("ok")
    assert rig.status() == before | {"notice": "+3 is on the dial. Press your button"}


@pytest.mark.parametrize("players", [2, 3])
def test_nor_does_a_push_at_a_count_lose_the_flush(players):
    driver = play(rig := Direct(), f"game pegboard players={players}")
    driver.press("ok")
    enter(driver, "K 2 4 6 8 plain")
    rig.turn(1)
    rig.press("side2")
    assert rig.status()["scores"][:2] == [0, 4]


@pytest.mark.parametrize("players", [2, 3])
@pytest.mark.parametrize("push_first", [False, True])
def test_with_a_knob_each_no_push_takes_the_other_dial(players, push_first):
    play(rig := Direct("duo"), f"game pegboard players={players}")
    rig.wait(600)
    rig.press(*["ok"] * push_first)
    rig.turn(8, 1)
    rig.press(*["ok"] * (not push_first), "side2")
    assert rig.status()["scores"][:2] == [0, 1]
    rig.press("side1")
    assert rig.status()["scores"][:2] == [8, 1]


def test_the_clicks_that_choose_a_card_or_a_side_stay_off_the_dials():
    driver = play(rig := Direct("duo"), "game pegboard players=3 / count 1 2 4 6 8 K / peg 3 7")
    assert driver.status["scores"] == [0, 0, 7] and rig.app.conversation.at_rest()
    Driver(rig).press("side1")
    assert rig.status()["scores"] == [1, 0, 7]
