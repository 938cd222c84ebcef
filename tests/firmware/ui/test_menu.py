"""New games, the cut, matches and preferences."""

import random

import pytest

from cribboard.rules.setup import FORMS, Setup
from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play


def test_no_game_ends_without_a_yes():
    rig = Direct()
    driver = play(rig, "game pegboard / peg 1 5")
    driver.menu("new")
    rig.press("ok", "ok")
    assert (rig.status()["question"], rig.status()["scores"]) == ("setup", [5, 0])
    driver = Driver(rig)
    enter(driver, "start yes")
    assert (driver.status["scores"], driver.status["moves"]) == ([0, 0], 0)


@pytest.mark.parametrize(
    ("game", "skunks"),
    [
        ("start=120,91", [0, 0]),
        ("start=120,90", [0, 1]),
        ("start=120,61", [0, 1]),
        ("start=120,60", [0, 2]),
        ("target=61 start=60,31", [0, 0]),
        ("target=61 start=60,0", [0, 1]),
        ("players=3 start=120,90,12", [0, 1, 2]),
    ],
)
def test_skunks_are_measured_from_the_target(game, skunks):
    assert play(Direct(), f"game pegboard {game} / peg 1 20").status["skunks"] == skunks


@pytest.mark.parametrize(("scheme", "standings"), [(0, [1, 3, 7]), (1, [1, 3, 6]), (2, [2, 5, 8])])
def test_a_match_is_scored_by_its_scheme_and_then_starts_over(scheme, standings):
    rig, setup = Direct(), Setup()
    setup.match_length, setup.scheme = 6, scheme
    driver = Driver(rig)
    driver.start(setup)
    for loser, standing in zip((100, 80, 20), standings, strict=True):
        driver.choose(loser, side=1)
        driver.choose(121, side=0)
        assert driver.status["match"] == [standing, 0]
        rig.press("undo")
        assert rig.status()["match"][0] < standing
        driver = Driver(rig)
        driver.choose(121, side=0)
        rig.power_cut()
        rig.press("ok", "ok")
        driver = Driver(rig)
    assert (driver.status["match"], driver.status["dealer"]) == ([0, 0], 2)


@pytest.mark.parametrize(
    ("game", "dealer"),
    [
        ("referee dealer=2 start=0,120 / starter J", 1),
        ("pegboard players=3 start=120,50,40 / peg 1 1", 3),
        ("referee players=4 dealer=3 start=120,0 / starter J", 4),
        ("pegboard players=4 dealer=2 start=120,0 / peg 1 1", 4),
    ],
)
def test_the_loser_deals_next(game, dealer):
    rig = Direct()
    play(rig, "game " + game)
    rig.wait(600)
    rig.press("ok", "ok")
    assert rig.status()["dealer"] == dealer


def test_a_match_is_not_lost_by_looking_at_it_or_without_a_yes():
    rig, setup = Direct(), Setup()
    setup.match_length = 7
    driver = Driver(rig)
    driver.start(setup)
    driver.choose(121, side=0)
    enter(driver, "winner match")
    driver.press("ok")
    enter(driver, "form form form form start")
    assert driver.status["match"] == [4, 0]
    driver.menu("new")
    enter(driver, "form start")
    assert driver.asks("confirm")
    driver.choose("yes")
    assert driver.status["match"] == [0, 0, 0]


def test_brightness_can_change_in_the_middle_of_an_entry():
    driver = play(Direct(), "game pegboard")
    driver.press("ok")
    enter(driver, "5 6 7")
    driver.menu("brightness")
    enter(driver, "back 8 9")
    assert driver.asks("count")


def test_the_low_card_deals_and_a_tie_cuts_again():
    random.seed(4)
    ties = 0
    for _ in range(40):
        rig = Direct()
        driver = Driver(rig)
        driver.menu("new")
        enter(driver, "form form dealer dealer dealer dealer start")
        assert driver.asks("cut")
        while driver.asks("cut"):
            drawn = {
                card: player
                for player, card in enumerate(rig.app.conversation.question.cards, 1)
                if card
            }
            driver.press("ok")
            ties += driver.asks("cut")
        assert (rig.game.form, driver.status["dealer"]) == (FORMS[2], drawn[min(drawn)])
    assert ties


def test_preferences_outlast_a_power_cut_and_a_new_game(boot):
    board = boot()
    driver = play(board, "game pegboard / peg 1 5")
    driver.menu("muggins")
    enter(driver, "brightness colour1 back")
    play(board, "game referee start=5,0")
    board.power_cut()
    assert board.status()["muggins"]
    assert board.lit(1)[5] == (58, 58, 58)
    assert board.screen().startswith("Whit")


def test_screens_of_a_refereed_match(boot, recorded):
    def note(caption):
        board.wait(1600)
        recorded(board, caption)

    board = boot()
    driver = Driver(board)
    driver.menu("new")
    enter(driver, "mode target match")
    driver.choose(5)
    note("setting up")
    driver.choose("start")
    note("the starter")
    enter(driver, "J 7 8")
    note("heels, then fifteen")
    enter(driver, "9 K")
    note("past 31")
    enter(driver, "yes Q 8 8 9")
    note("the first hand")
    enter(driver, "plain plain 5 5")
    note("the crib")
    enter(driver, "5 J plain")
    note("the next deal")
    driver.menu("mode")
    driver.choose(61, side=0)
    board.wait(5000)
    note("the end")
    driver.select("best")
    note("results")
