"""The board shows no guess as a fact, and Undo takes back what the player expects."""

import pytest

from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play

A_DEAL = "starter 9" + "".join(f"/ play 2 {n} / play 1 {n}" for n in "A234")


@pytest.mark.parametrize(
    ("game", "said"),
    [
        ("dealer=2", "Blue deals Dial, then your side"),
        ("players=4 dealer=3 start=20,0", "Red(3) deals"),
        ("form=five-card dealer=1", "Red deals Blue +3: for last"),
    ],
)
def test_a_game_starts_by_saying_who_deals_and_the_first_score_puts_the_crib_out(game, said):
    play(rig := Direct(), "game pegboard " + game)
    assert said in rig.text() and "crib" in rig.text()
    rig.press("side1")
    rig.power_cut()
    assert rig.status()["dealer"] is None and "crib" not in rig.text()
    rig.press("undo")
    assert "crib" in rig.text()


@pytest.mark.parametrize(
    ("moves", "dealer"),
    [
        ("pegboard dealer=1 / peg 1 6 crib / peg 2 4", 2),
        ("pegboard dealer=1 / peg 2 4 / dealer 1 / peg 2 4", 1),
        ("pegboard dealer=1 start=120,120 / peg 1 -119 / peg 2 -119", None),
        ("referee dealer=1 / starter J / mode pegboard", None),
    ],
)
def test_the_crib_shows_only_to_players_who_pass_it(moves, dealer):
    assert play(Direct(), "game " + moves).status["dealer"] == dealer


def test_the_first_dealers_own_hold_keeps_the_crib_lit():
    play(rig := Direct(), "game pegboard dealer=1")
    rig.hold("side1")
    rig.press("side2")
    assert rig.status()["dealer"] == 1


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("pegboard / peg 1 12 / count 2 5 5 K Q 2", "Dialled 12 0"),
        (f"referee / {A_DEAL}", "Pegging 9 0"),
        (f"referee / {A_DEAL} / peg 2 12", "Other 9 12"),
        ("referee / peg 2 12", "Dialled 0 12"),
    ],
)
def test_results_call_dialled_points_what_they_are(game, row):
    play(rig := Direct(), "game " + game).menu("results")
    assert row in rig.text()


def test_a_head_start_says_that_it_is_for_one_game():
    driver = Driver(rig := Direct())
    driver.menu("new")
    driver.choose("start1")
    assert "For this game only" in rig.text()


def test_the_advice_shows_suits_as_pips():
    driver = Driver(rig := Direct())
    driver.set_preference("suits", True)
    driver.menu("coach")
    enter(driver, "throw theirs 5 C 5 D 5 H J S 10 S K C")
    assert "Throw 10♠ K♣. Keep 5♣ 5♦ 5♥ J♠," in rig.text()


@pytest.mark.parametrize("board", ["pico", "keypad", "duo", "buttons"])
def test_undo_leaves_the_results_and_a_flurry_stops_at_the_win(board):
    play(rig := Direct(board), "game pegboard / peg 1 121").select("biggest")
    rig.wait(5100)
    assert "Undo goes back" in rig.text()
    rig.press("undo", "undo")
    assert (rig.status()["selection"], rig.status()["winner"]) == ("winner", 1)
    rig.wait(800)
    rig.press("undo")
    assert rig.status()["winner"] is None


@pytest.mark.parametrize(
    ("game", "item", "choices", "page"),
    [
        ("referee /" + A_DEAL, "", "", "afresh"),
        ("referee /" + A_DEAL, "", "", "flush"),
        ("pegboard", "coach", "throw mine 2 3 4 5 6 7", "table"),
        ("pegboard", "notebook", "totals", "best"),
    ],
)
def test_undo_closes_any_page_that_the_dial_opened(game, item, choices, page):
    driver = play(rig := Direct(), "game " + game)
    if item:
        driver.menu(item)
        enter(driver, choices)
    rig.wait(600)
    driver = Driver(rig)
    before = dict(driver.status)
    driver.select(page)
    driver.press("undo")
    assert driver.status == before


def test_with_a_knob_each_undo_takes_a_joined_tap_before_an_earlier_turn_and_says_which():
    rig = Direct("duo")
    rig.press("side2")
    rig.turn(8, 1)
    rig.press("side2", "undo")
    assert "Took back Blue +2" in rig.text() and rig.app.conversation.question.ghosts() == [8, 0]
    rig.press("undo")
    assert "Cleared Red's +8 from the dial" in rig.text()
