"""What `cribboard install` writes, played on real CircuitPython."""

import json
import random

import pytest

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.driving.rig import READY
from cribboard_sim.records import reader
from helpers import board_data, deepest_paths, enter, play, take_a_turn
from oracle import RandomGame

SMALLEST_STACK = 1536  # bytes
OUR_PROGRAM = (sources.ROOT / "code.py").read_text(encoding="utf-8")
SLEEPY = "from cribboard import app\napp.DIM_AFTER_MS, app.SLEEP_AFTER_MS = 3500, 4500\n"


def assert_alike(board, simulated):
    for rig in (board, simulated):
        rig.wait(1500)
    assert [board.lit(1), board.lit(2)] == [simulated.lit(1), simulated.lit(2)]


@pytest.mark.parametrize(
    ("build", "screen"), [("pico", True), ("pico", False), ("panel", True), ("duo", True)]
)
def test_it_pegs_a_dialled_score_and_counts_a_hand(chip, boot, build, screen):
    board, simulated = chip(build, on=False), boot(build, circuitpython=None)
    board.plug_screen(screen)
    board.power_on()
    for rig in (board, simulated):
        play(rig, "game pegboard / peg 1 8 / peg 2 3 / count 2 4H 5H 6H JH KH")
    assert_alike(board, simulated)
    assert (board.front_peg(1), board.front_peg(2)) == (8, 18)
    assert board.screen_pixels() == (simulated.screen_pixels() if screen else bytes(1024))
    assert "problem:" not in board.console


def test_a_pegboard_game_and_then_a_refereed_deal_through_a_power_cut(chip):
    """Source files leave no room for `status` at every step, so the evening plays them instead."""
    board = chip()
    won = play(board, "game pegboard / peg 1 60 / count 2 5 5 5 J 5 nobs crib / peg 1 61")
    assert (won.status["scores"], won.status["wins"]) == ([121, 29], [1, 0, 0])
    game = RandomGame(random.Random(3), "two")
    end = next(at for at, line in enumerate(game.lines, 1) if line.startswith("crib"))
    driver = play(board, game.lines[0])
    erases = board.flash.erases
    steps = reader.parse("\n".join(game.lines[:end])).steps
    for step in steps[:6]:
        driver.perform(step)
    board.power_cut()
    assert board.status() == driver.status | {"too_soon": []}
    for step in steps[6:]:
        driver.perform(step)
    assert driver.status["scores"] == game.scores_after[end]
    driver.press("undo")
    assert driver.status["scores"] == game.scores_after[end - 1]
    assert board.flash.erases == erases


def test_the_deepest_screens_fit_the_smallest_stack(boot):
    board = boot("keypad", settings=f"CIRCUITPY_PYSTACK_SIZE = {SMALLEST_STACK}", on=False)
    board.circuit.panel.address = 0x3D
    board.power_on()
    driver = Driver(board)
    driver.set_preference("suits", True)
    play(board, "game pegboard players=3 start=100,0,0 / claim 25 3 / count 1 5H 5C 5S JD 5D")
    board.wait(1500)
    assert "Red wins!" in board.screen()
    driver = Driver(board)
    driver.press("ok")
    enter(driver, "dealer start")
    while not driver.asks("peg"):
        driver.press("ok")
    assert board.record().startswith("game pegboard players=3")
    board.plug_screen(False)
    board.press("7", "side1")
    board.wait(100)
    assert board.console.endswith("peg 1 7\n")  # no write to the missing screen has held it up
    Driver(board).menu("test")
    board.press("ok", "ok")
    board.plug_screen(True)
    board.wait(1500)
    assert "Press each control" in board.screen() and not board.status()["problems"]


def test_the_deepest_calls_leave_some_of_the_smallest_stack_over(boot):
    deepest_paths(boot(settings=f"CIRCUITPY_PYSTACK_SIZE = {SMALLEST_STACK - 64}"))


def test_the_buzzer_and_a_name_as_it_is_typed(chip, boot):
    board = chip("panel", settings='CRIB_NAME_1="E\\u0301lise’s"')
    simulated = boot("panel", circuitpython=None)
    for rig in (board, simulated):
        rig.press("undo")
        rig.wait(600)
    heard, meant = ([hertz for _, hertz, _ in rig.tones] for rig in (board, simulated))
    assert heard and heard == pytest.approx(meant, rel=0.01)  # The divider rounds.
    assert board.status()["names"][0] == "Élise's"


@pytest.mark.parametrize("driver", ["SSD1306", "SH1106"])
def test_either_screen_dims_sleeps_and_wakes_and_a_power_pin_cuts_the_strip(chip, driver):
    data = board_data() | {"power_pin": "GP22", "screen_driver": driver}
    build = boardfile.parse("powered", json.dumps(data), "the test's build")
    board = chip(build, program=SLEEPY + OUR_PROGRAM, source=True)  # so constants can be changed
    panel, strip_powered = board.circuit.panel, board.circuit.strip_powered
    board.press("side1")
    bright = panel.contrast
    board.wait(4000)
    assert panel.on and 0 < panel.contrast < bright and strip_powered()
    board.wait(1000)
    assert not (panel.on or strip_powered() or board.lit(1))
    board.press("side1")
    board.wait(400)
    assert (panel.on, panel.contrast) == (True, bright) and strip_powered()
    assert board.front_peg(1) == 1 and "Red +1" in board.screen()


def test_every_other_setting_does_what_it_does_in_the_simulator(chip, boot):
    settings = """
        CRIB_SUPPLY_MA = 400
        CRIB_COLOUR_ORDER = "BRG"
        CRIB_KNOB_DIVISOR = 2
        CRIB_SCREEN_DRIVER = "SSD1309"
        CRIB_SCREEN_FLIPPED = 1
        CRIB_SCREEN_FOLLOWS = 1
        CRIB_NAME_1 = "José"
        CRIB_NAME_2 = "Ann"
    """
    board, simulated = chip(settings=settings), boot(settings=settings, circuitpython=None)
    for side in ("side1", "side2"):
        for rig in (board, simulated):
            rig.turn(3)
            rig.press(side)
        assert_alike(board, simulated)
        assert board.screen_pixels() == simulated.screen_pixels()
    status = board.status()
    assert (status["scores"], status["names"], status["problems"]) == ([6, 6], ["José", "Ann"], [])


def test_a_terminal_that_stops_reading_holds_nothing_up(chip):
    board = chip()
    board.type("status\r" * 5)
    board.machine.terminal = "stalled"
    board.press(*["side1", "side2"] * 10)
    board.wait(9000)
    assert (board.front_peg(1), board.front_peg(2), board.boots) == (10, 10, 1)
    assert "peg 2" not in board.console
    board.machine.terminal = "reading"
    board.wait(300)
    assert board.status()["scores"] == [10, 10]


def test_a_whole_game_against_the_board_with_a_power_cut(chip):
    board = chip()
    driver = play(board, "game pegboard / peg 1 30")
    driver.play_the_board("best")
    while driver.status["moves"] < 16 or not driver.asks("lay"):
        take_a_turn(driver)
    board.power_cut()
    assert board.status() == driver.status | {"too_soon": []}
    while not driver.status["winner"]:
        take_a_turn(driver)
    driver.leave_the_board()
    assert (driver.status["scores"], driver.status["wins"]) == ([30, 0], [0, 0, 0])
    assert board.console.count(READY) == 2
