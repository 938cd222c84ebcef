"""No stray press is a trap."""

import pytest

from cribboard.ui import paging
from cribboard.ui.menu_kinds import MENU
from cribboard.ui.question import Question
from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play
from tour import arrive, distinct_controls, places

AT_25 = "game referee / starter 2 / play 2 K / play 1 Q / play 2 5"
PEGS = {"peg", "starter", "card", "nobs", "claim", "count", "over", "throw", "lay", "cost"}


def follow_the_screen(rig):
    """Wait, read, and do as it says, until it no longer offers a way back."""
    for _ in range(20):
        rig.wait(5200)
        said = rig.text()
        if "Undo goes back" in said:
            rig.press("undo")
        elif "Dial Back" in said:
            Driver(rig).choose("back")
        elif "Hold OK, then OK" in said:
            rig.hold("ok")
            rig.press("ok")
        elif "Hold OK to leave" in said:
            rig.hold("ok")
        else:
            return


@pytest.mark.parametrize("board", distinct_controls(), ids=lambda board: board.name)
def test_from_every_question_the_screen_leads_back_to_the_pegs(board):
    for place in places(board):
        rig = arrive(board, place)
        before = rig.status()
        follow_the_screen(rig)
        after, conversation = rig.status(), rig.app.conversation
        assert (after["scores"], after["moves"]) == (before["scores"], before["moves"]), place
        assert after["question"] in PEGS and not conversation.levels.menus, place
        assert not conversation.question.follows_a_choice, place


def test_after_a_stray_push_of_the_knob_a_button_pegs_as_usual():
    rig = Direct()
    rig.press("ok", "side1")
    assert (rig.status()["question"], rig.status()["scores"]) == ("peg", [1, 0])


def test_the_counter_expires_until_a_card_is_entered():
    rig = Direct()
    rig.press("ok")
    rig.turn(8)
    rig.wait(36_000)
    assert (rig.status()["question"], rig.status()["scores"]) == ("peg", [0, 0])
    rig.press("ok")
    enter(Driver(rig), "4")
    rig.wait(36_000)
    assert rig.status()["question"] == "card"


@pytest.mark.parametrize(
    ("game", "control", "way"),
    [
        ("game pegboard", "undo", "Play on"),
        ("game pegboard / peg 1 121", "side2", "OK: next game"),
        (AT_25, "ok", "Choose first, then press"),
    ],
)
def test_a_refusal_in_the_game_names_the_way_on(game, control, way):
    rig = Direct()
    play(rig, game)
    rig.press(control)
    assert rig.status()["refused"] and way in rig.text()


@pytest.mark.parametrize(("clicks", "points"), [(0, 0), (1, 0), (2, 5)])
def test_holding_your_button_on_a_counted_hand_pegs_it_as_your_crib(clicks, points):
    rig = Direct()
    rig.press("ok")
    enter(Driver(rig), "K 2 4 6 8")
    rig.turn(clicks)
    rig.hold("side2")
    assert (rig.status()["scores"], rig.status()["dealer"]) == ([0, points], 1)
    assert " crib" in rig.record()


def test_undo_goes_up_one_level_at_a_time_and_a_flurry_stops_at_the_game():
    rig, asked = Direct(), []
    driver = play(rig, "game pegboard / peg 1 121")
    driver.menu("notebook")
    driver.choose("totals")
    for _ in range(6):
        rig.press("undo")
        asked.append((rig.status()["question"], rig.status()["selection"]))
    assert asked == [("notebook", "totals"), ("menu", "notebook"), *[("over", "winner")] * 4]


@pytest.mark.parametrize(("held_ms", "scores", "dealer"), [(1900, [1, 0], None), (2100, [0, 0], 1)])
def test_a_hold_can_be_made_longer(boot, held_ms, scores, dealer):
    board = boot(settings="CRIB_HOLD_MS = 2000")
    board.hold("side1", held_ms)
    assert (board.status()["scores"], board.status()["dealer"]) == (scores, dealer)


def test_a_hold_that_is_too_short_is_reported(boot):
    (problem,) = boot(settings="CRIB_HOLD_MS = 15").status()["problems"]
    assert problem.endswith("CRIB_HOLD_MS must be a whole number from 500 to 3000")


def test_a_double_press_pegs_no_hand_unseen():
    rig = Direct()
    play(rig, "game referee / starter 9" + "".join(f"/ play 2 {n} / play 1 {n}" for n in "A23"))
    Driver(rig).choose("4", 1)
    Driver(rig).select("4")
    for control in ("side1", "ok"):
        moves = rig.status()["moves"]
        rig.press(control, control)
        assert (rig.status()["question"], rig.status()["moves"]) == ("count", moves + 1)
        rig.wait(600)


def test_with_a_knob_each_undo_takes_back_the_latest_thing_and_leaves_the_other_dial():
    rig, states = Direct("duo"), []
    rig.turn(3, 1)
    rig.turn(8, 2)
    rig.press("side2")
    rig.turn(2, 2)
    for _ in range(3):
        rig.press("undo")
        states.append((rig.status()["scores"], rig.app.conversation.question.ghosts()))
    assert states == [([0, 8], [3, 0]), ([0, 0], [3, 0]), ([0, 0], [0, 0])]


def test_a_push_that_waits_behind_a_hold_takes_no_clicks_made_after_it():
    rig = Direct("duo")
    rig.turn(6, 1)
    rig.push("side1")
    for points in (4, 3):
        rig.turn(points, 2)
        rig.press("side2")
    rig.wait(1000)
    rig.release("side1")
    assert rig.status()["scores"] == [6, 7]


@pytest.mark.parametrize("board", ["keypad", "pico", "duo"])
def test_over_21_the_board_says_whose_card_it_took_it_for_and_a_button_corrects_that(board):
    rig = Direct(board)
    play(rig, AT_25).choose("6")
    rig.wait(20_000)
    assert "Red's 6 +2: 31. Yours? Your button" in rig.text()
    rig.press("side2")
    assert (rig.status()["scores"], rig.record().splitlines()[-1]) == ([0, 2], "play 2 6")


def test_a_card_that_wins_for_the_wrong_side_is_corrected_too():
    rig = Direct("keypad")
    play(rig, AT_25.replace("referee", "referee start=119,100"))
    rig.press("6", "side2")
    assert (rig.status()["scores"], rig.status()["wins"]) == ([119, 102], [0, 0, 0])


@pytest.mark.parametrize("clicks", [-1, 1])
def test_a_crib_with_a_jack_that_is_not_nobs_is_offered_no_flush(clicks):
    rig = Direct()
    driver = play(rig, "game pegboard / count 1 2 2 4 4 K / count 2 6 6 8 8 K")
    driver.press("ok")
    enter(driver, "K 2 4 6 J no")
    rig.wait(1500)
    assert driver.status["selection"] == "crib" and "flush" not in rig.text()
    rig.turn(clicks)
    assert rig.status()["points"] == 0


def test_the_third_side_comes_before_its_crib_and_is_still_one_click_down():
    rig = Direct()
    play(rig, "game pegboard players=3").choose(5)
    rig.turn(-1)
    assert (rig.status()["options"], rig.status()["selection"]) == (["3", "crib3"], "3")


def test_a_double_skunk_of_three_is_marked():
    rig = Direct()
    driver = play(rig, "game pegboard players=3 start=0,100,20 / peg 1 121")
    driver.menu("notebook")
    driver.choose("games")
    assert "121-100-20 SS" in rig.text()


def test_a_count_says_that_it_can_be_entered_afresh():
    rig = Direct()
    play(rig, "game referee / starter 9" + "".join(f"/ play 2 {n} / play 1 {n}" for n in "A234"))
    rig.wait(3500)
    assert "Dial: enter it afresh" in rig.text()


def test_back_never_has_a_page_to_itself():
    question = Question(MENU, "", options=[*"abcdefghijklmn", "back"])
    assert paging.pages(question, False) == [[*"abcdefg"], [*"hijklm"], ["n", "back"]]
