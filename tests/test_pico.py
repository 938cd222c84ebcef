"""What `cribboard install` writes, on real CircuitPython. `make pico` runs these."""

import os
import random

import pytest

from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.records import reader
from helpers import enter, play
from oracle import RandomGame

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
pytestmark = pytest.mark.skipif(not UF2, reason="needs CIRCUITPYTHON_UF2: see docs/testing.md")

# Leaves the heap of an official Pico image, if this one was built with fewer modules.
OFFICIAL_HEAP = (
    "import gc\nballast = [bytearray(1000) for _ in range((gc.mem_free() - 171_000) // 1024)]\n"
)
FAULTS = """
_answer = Console._answer
def answer(self, command):
    while command == "hang":
        pass
    1 / (command != "fail")
    _answer(self, command)
Console._answer = answer
"""


@pytest.fixture
def pico():
    from workshop.pico import Pico

    started = []

    def start(*arguments, **options):
        started.append(Pico(UF2, *arguments, **options).ready())
        started[-1].wait(2500)
        return started[-1]

    yield start
    for board in started:
        board.__exit__()


@pytest.mark.parametrize("screen", [0x3C, None], ids=["with the OLED", "without"])
def test_it_pegs_a_dialled_score_and_counts_a_hand(pico, boot, screen):
    board, simulated = pico(screen=screen), boot()
    for rig in (board, simulated):
        play(rig, "game pegboard / peg 1 8 / count 2 4H 5H 6H JH KH")
        rig.wait(1500)
    assert (board.front_peg(1), board.front_peg(2)) == (8, 15)
    assert [board.lit(1), board.lit(2)] == [simulated.lit(1), simulated.lit(2)]
    assert board.screen_pixels() == (simulated.screen_pixels() if screen else bytes(1024))
    assert "Traceback" not in board.console and "problem:" not in board.console


def test_a_refereed_deal_survives_a_power_cycle_with_no_erase_and_undo_still_works(pico):
    board = pico()
    game = RandomGame(random.Random(3), "two")
    end = next(at for at, line in enumerate(game.lines, 1) if line.startswith("crib"))
    play(board, game.lines[0])
    began = board.now
    driver = Driver(board)
    steps = reader.parse("\n".join(game.lines[:end])).steps
    for step in steps[:6]:
        driver.perform(step)
    assert not board.times_of("erase", began)
    board.power_cut()
    assert board.status() == driver.status
    for step in steps[6:]:
        driver.perform(step)
    assert driver.status["scores"] == game.scores_after[end]
    driver.press("undo")
    assert driver.status["scores"] == game.scores_after[end - 1]
    assert not board.times_of("erase") and "Traceback" not in board.console


def test_the_deepest_screens_fit_the_stack_and_the_official_heap(pico):
    board = pico(
        "keypad",
        screen=0x3D,
        files={"code.py": OFFICIAL_HEAP + (sources.ROOT / "code.py").read_text()},
    )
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
    assert "Traceback" not in board.console


def test_bad_settings_an_exception_and_a_hang(pico):
    faulty = (sources.FIRMWARE / "service/console.py").read_text() + FAULTS
    settings = "CRIB_KNOB_DIVISOR = 3\r\nCRIB_KNOB_REVERSED = true\r\n".encode("utf-16")
    board = pico(files={"lib/cribboard/service/console.py": faulty, "settings.toml": settings})
    assert "CRIB_KNOB_DIVISOR\nmust be 1, 2 or 4" in board.screen()
    board.turn(-4)
    board.press("side1")
    for command, says in (("fail", "ZeroDivisionError"), ("hang", "watchdog restarted")):
        board.type(command + "\r")
        board.ready(board.wait_for(says))
        assert board.status()["scores"] == [4, 0]
