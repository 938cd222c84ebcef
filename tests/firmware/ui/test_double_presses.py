"""A double press never answers a question that could not have been read."""

import pytest

from cribboard.rules.cards import RANKS
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import SOAK, enter, play
from tour import arrive, places

MENUS = ("menu", "setup", "notebook")
LAID = "game referee / starter 2" + "".join(
    f" / play {2 - at % 2} {rank}" for at, rank in enumerate("KQ56987")
)


def state(rig):
    conversation = rig.app.conversation
    dialog = conversation.levels.top()
    return dialog.question, dialog.question.selection, bytes(rig.flash.image)


def pressing_again_is_meant(before, between, control):
    """The uses of a double press that the manual gives."""
    asked, asking = before["question"], between["question"]
    if asking == "peg":  # two taps
        return sum(between["scores"]) - sum(before["scores"]) == 1 and control.startswith("side")
    if asking in ("card", "six"):  # a pair, in a hand that is being entered
        laying = between["turn"] and asking == "card"
        return asked in ("starter", "card", "six") and not laying and not between["every_suit"]
    if asking == asked:  # the next value of a setting
        return asking in MENUS
    return asking == "setup" and control == "ok" and bool(between["winner"])


def presses(board):
    """Undo and the arrows are left out, since each press of those is a step."""
    controls = [each for each in board.controls() if each not in ("undo", "up", "down")]
    return (
        controls if SOAK else [each for each in controls if each not in ("side2", "A", *RANKS[2:])]
    )


@pytest.mark.parametrize("name", boardfile.shipped() if SOAK else ["pico", "keypad"])
def test_from_every_question_with_every_control(name):
    board, tried = boardfile.load(name), 0
    for place in places(board):
        rig = arrive(board, place)
        options = rig.status()["options"] or [3]
        for option in options if SOAK else options[:1]:
            for control in presses(board):
                rig = rig or arrive(board, place)
                rig.wait(600)
                rig.app.conversation.question.selection = option
                before, untouched = rig.status(), state(rig)
                rig.press(control)
                between, once = rig.status(), state(rig)
                if once[0] is untouched[0] and between["question"] != "self-test":
                    continue
                rig.press(control)
                if not pressing_again_is_meant(before, between, control):
                    assert state(rig) == once, (place, option, control)
                    tried += 1
                rig = None
    assert tried > 20


def test_a_second_key_picks_no_flush():
    play(rig := Direct("keypad"), LAID)
    rig.press("3", "3")
    assert (rig.status()["question"], rig.status()["selection"]) == ("count", "plain")
    rig.wait(500)
    rig.press("3")
    assert rig.status()["selection"] == "full-flush"


def test_a_second_key_does_not_say_yes_to_his_nobs():
    driver = play(rig := Direct("keypad"), LAID + " / play 1 3 / show 2 / show 1")
    enter(driver, "J 4 6")
    rig.press("2", "2")
    assert (rig.status()["question"], rig.status()["selection"]) == ("nobs", "no")


def test_a_second_push_does_not_skip_the_marking():
    driver = Driver(rig := Direct())
    driver.menu("coach")
    driver.choose("practice")
    rig.turn(4)
    rig.press("ok", "ok")
    assert rig.status()["question"] == "marked"


def test_a_second_press_adds_no_point_to_a_dialled_score():
    rig = Direct()
    rig.turn(8)
    rig.press("side1", "side1", "side2", "side2")
    assert rig.status()["scores"] == [8, 2]


def test_a_pair_is_still_two_quick_presses():
    rig = Direct("keypad")
    rig.press("ok", "5", "5", "5", "5", "K", "side1")
    assert rig.status()["scores"] == [28, 0]


def test_a_second_press_is_dated_by_its_key_however_late_the_board_reads_it():
    rig = Direct()
    rig.turn(8)
    rig.press("side1")
    pressed = rig.now + 100
    rig.app.step(pressed + 700, [("side1", 1, pressed), ("side1", 0, pressed + 50)])
    assert rig.game.scores() == [8, 0]


def test_a_second_push_on_back_does_not_enter_the_card_again():
    driver = Driver(rig := Direct("knob"))
    driver.press("ok")
    enter(driver, "K 2 4 6")
    driver.select("back")
    rig.press("ok", "ok")
    assert rig.app.conversation.question.cards == [13, 2, 4]
