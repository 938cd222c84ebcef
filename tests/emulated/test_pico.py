"""What `cribboard install` writes, on real CircuitPython. `make pico` runs these."""

import json
import os
import random

import pytest

from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.driving.rig import READY
from cribboard_sim.records import reader
from helpers import board_data, deepest_paths, enter, play, take_a_turn
from oracle import RandomGame

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
pytestmark = pytest.mark.skipif(not UF2, reason="needs CIRCUITPYTHON_UF2: see docs/testing.md")
either_form = pytest.mark.parametrize("source", [False, True], ids=["precompiled", "source"])

CODE = (sources.ROOT / "code.py").read_text(encoding="utf-8")
SLEEPY = "from cribboard import app\napp.DIM_AFTER_MS, app.SLEEP_AFTER_MS = 3500, 4500\n"
FILL_THE_HEAP = """
import gc
from cribboard.hardware.device import Device
device = Device()
gc.collect()
free = gc.mem_free()
while gc.mem_free() <= free:
    free = gc.mem_free()
    bytearray(500)
print("", free, "left over")
"""
# The heap is left in small gaps, and the table of names is filled until it cannot take another.
FILL_THE_NAMES = """
from cribboard import memory
memory.settle()
blocks, names = [None] * 100, 0
try:
    for at in range(100):
        blocks[at] = bytearray(3000)
except MemoryError:
    for at in range(0, 100, 2):
        blocks[at] = None
try:
    while True:
        hasattr(memory, "name%d" % names)
        names += 1
except MemoryError:
    print(memory.find("rules", "setup.Setup")().target, "holes")
"""
# Typing @ hangs it, ! enters safe mode, and / raises. After a digit, the next release of a button
# or typed command finds only that many 500s of bytes left on the heap.
SABOTEUR = """
import microcontroller
from cribboard.hardware.device import Device
device = Device()
typed, read, hoard, left = device.terminal.typed, device.controls.read, None, None
def starve():
    global hoard, left
    if left is not None:
        left = bytearray(500 * left)
        for size in (1024, 64, 1):
            try:
                while True:
                    hoard = hoard, bytearray(size)
            except MemoryError:
                pass
        left = None
def sabotaged_typing():
    global left
    text = typed()
    while text == b"@":
        pass
    if text == b"!":
        microcontroller.on_next_reset(microcontroller.RunMode.SAFE_MODE)
        microcontroller.reset()
    1 / (text != b"/")
    if text.isdigit():
        left = int(text)
        return b""
    if text:
        starve()
    return text
def sabotaged_controls(now):
    inputs = read(now)
    if inputs and not inputs[0][1]:
        starve()
    return inputs
device.terminal.typed, device.controls.read = sabotaged_typing, sabotaged_controls
from cribboard.loop import run
run(device)
"""


@pytest.fixture
def pico():
    from workshop.pico import Pico

    started = []

    def start(*arguments, faults=0, **options):
        board = Pico(UF2, *arguments, timed=False, **options)
        started.append((board, faults))
        board.ready().wait(2500 if options.get("source") else 1000)
        return board

    yield start
    for board, faults in started:
        board.__exit__()
        assert board.console.count("Traceback") == faults, board.console[-2000:]


def assert_alike(board, simulated):
    for rig in (board, simulated):
        rig.wait(1500)
    assert [board.lit(1), board.lit(2)] == [simulated.lit(1), simulated.lit(2)]


@pytest.mark.parametrize(
    ("build", "screen"), [("pico", 0x3C), ("pico", None), ("panel", 0x3C), ("duo", 0x3C)]
)
def test_it_pegs_a_dialled_score_and_counts_a_hand(pico, boot, build, screen):
    board, simulated = pico(build, screen=screen), boot(build)
    for rig in (board, simulated):
        play(rig, "game pegboard / peg 1 8 / peg 2 3 / count 2 4H 5H 6H JH KH")
    assert_alike(board, simulated)
    assert (board.front_peg(1), board.front_peg(2)) == (8, 18)
    assert board.screen_pixels() == (simulated.screen_pixels() if screen else bytes(1024))
    assert "problem:" not in board.console


def test_a_pegboard_game_and_then_a_refereed_deal_through_a_power_cut(pico):
    """Source files leave no room for `status` at every step, so the evening plays them instead."""
    board = pico()
    won = play(board, "game pegboard / peg 1 60 / count 2 5 5 5 J 5 nobs crib / peg 1 61")
    assert (won.status["scores"], won.status["wins"]) == ([121, 29], [1, 0, 0])
    game = RandomGame(random.Random(3), "two")
    end = next(at for at, line in enumerate(game.lines, 1) if line.startswith("crib"))
    driver = play(board, game.lines[0])
    began = board.now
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
    assert not board.times_of("erase")


def test_the_deepest_screens_fit_the_stack_and_the_official_heap(pico):
    board = pico("keypad", screen=0x3D)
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


def test_the_deepest_calls_leave_some_of_the_smallest_stack_over(pico):
    deepest_paths(pico(files={"settings.toml": f"CIRCUITPY_PYSTACK_SIZE = {1536 - 64}\n"}))


@either_form
def test_nearly_all_the_heap_can_fill_before_garbage_is_collected(source):
    from workshop.pico import Pico

    with Pico(UF2, files={"code.py": FILL_THE_HEAP}, source=source, timed=False) as board:
        board.wait_for("left over")
    assert int(board.console.split("left over")[0].split()[-1]) < 15_000


def test_code_loads_though_the_table_of_names_fills_before_a_quiet_moment():
    from workshop.pico import Pico

    with Pico(UF2, files={"code.py": FILL_THE_NAMES}, timed=False) as board:
        board.wait_for("Code done running")
    assert "121 holes" in board.console


def test_bad_settings_an_exception_a_hang_and_safe_mode(pico):
    settings = "CRIB_KNOB_DIVISOR = 3\r\nCRIB_KNOB_REVERSED = true\r\n".encode("utf-16")
    files = {"code.py": SABOTEUR, "settings.toml": settings}
    board = pico(files=files, faults=1)
    assert "CRIB_KNOB_DIVISOR\nmust be 1, 2 or 4" in board.screen()
    board.turn(-4)
    board.press("side1")
    for command, says in (("/", "ZeroDivisionError"), ("@", "watchdog restarted")):
        board.type(command)
        board.ready(board.wait_for(says))
        assert board.status()["scores"] == [4, 0]
    board.press("side2")
    boots, start = board.boots, len(board.console)
    board.type("!")
    board.ready(start)
    assert (board.boots, board.status()["scores"]) == (boots + 2, [4, 1])
    board.type("!")
    board.wait_for("safe mode", len(board.console))
    assert board.boots == boots + 3


@either_form
def test_running_out_of_memory_costs_only_a_restart_into_the_saved_game(source):
    from workshop.pico import Pico

    with Pico(UF2, files={"code.py": SABOTEUR}, source=source, timed=False) as board:
        board.ready().wait(3000)
        for left, control in [(0, "side1"), (2, "ok"), (0, "menu"), (0, "undo"), (2, "status")]:
            board.turn(3)
            board.press("side2")
            if control == "menu":  # The next press opens New game.
                board.hold("ok", 2500)
            before, start = board.status(), len(board.console)
            board.type(str(left))
            board.wait(100)
            if control == "status":
                board.type("status\r")
            else:
                board.hold({"menu": "ok"}.get(control, control), 200)
            board.ready(board.wait_for("Code done running", start)).wait(3000)
            after = board.status()
            assert "Red" in board.screen() and not after["problems"]
            made = after["moves"] - before["moves"]
            assert made in {"side1": (0, 1), "undo": (-1,)}.get(control, (0,))
            assert made or after["scores"] == before["scores"]
        assert board.boots == 1 and "keeps failing" not in board.console


def test_three_faults_stop_it_and_a_press_tries_again(pico):
    board = pico(files={"code.py": SABOTEUR}, faults=3)
    board.press("side1")
    for says in (READY, READY, "keeps failing"):
        board.type("/")
        board.wait_for(says, len(board.console))
        board.wait(300)
    assert "Stopped" in board.screen()
    start = len(board.console)
    board.press("side2")
    assert board.ready(start).status()["scores"] == [1, 0]


def test_the_buzzer_and_a_name_as_it_is_typed(pico):
    board = pico(
        "panel", files={"settings.toml": 'CRIB_BOARD="panel"\nCRIB_NAME_1="E\\u0301lise’s"'}
    )
    board.press("undo")
    levels = set()
    for _ in range(40):
        board.wait(0.7)
        levels.add(board.level("GP16"))
    assert levels == {False, True} and board.status()["names"][0] == "Élise's"


@pytest.mark.parametrize("chip", ["SSD1306", "SH1106"])
def test_either_screen_dims_sleeps_and_wakes_and_a_power_pin_cuts_the_strip(pico, chip):
    files = {
        "code.py": SLEEPY + CODE,
        "settings.toml": f'CRIB_SCREEN_DRIVER = "{chip}"',
        "boards/pico.json": json.dumps(board_data() | {"power_pin": "GP22"}),
    }
    board = pico(files=files, source=True)  # which leaves its constants open to change
    board.first_column = 2 * (chip == "SH1106")
    board.press("side1")
    _, bright = board.panel()
    board.wait(4000)
    on, dim = board.panel()
    assert on and 0 < dim < bright and board.level("GP22")
    board.wait(1000)
    assert not (board.panel()[0] or board.level("GP22") or board.lit(1))
    board.press("side1")
    board.wait(400)
    assert board.panel() == (True, bright) and board.level("GP22")
    assert board.front_peg(1) == 1 and "Red +1" in board.screen()


def test_every_other_setting_does_what_it_does_in_the_simulator(pico, boot):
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
    board, simulated = pico(files={"settings.toml": settings}), boot(settings=settings)
    for side in ("side1", "side2"):
        for rig in (board, simulated):
            rig.turn(3)
            rig.press(side)
        assert_alike(board, simulated)
        assert board.screen_pixels() == simulated.screen_pixels()
    status = board.status()
    assert (status["scores"], status["names"], status["problems"]) == ([6, 6], ["José", "Ann"], [])


def test_a_terminal_that_stops_reading_holds_nothing_up(pico):
    board = pico()
    board.type("status\r" * 5)
    board.stall_terminal(True)
    board.press(*["side1", "side2"] * 10)
    board.wait(9000)
    assert (board.front_peg(1), board.front_peg(2), board.boots) == (10, 10, 1)
    assert "peg 2" not in board.console
    board.stall_terminal(False)
    board.wait(300)
    assert board.status()["scores"] == [10, 10]


def test_a_whole_game_against_the_board_with_a_power_cut(pico):
    board = pico()
    driver = play(board, "game pegboard / peg 1 30")
    driver.play_the_board("best")
    while driver.status["moves"] < 16 or not driver.asks("lay"):
        take_a_turn(driver)
    board.power_cut()
    assert board.status() == driver.status
    while not driver.status["winner"]:
        take_a_turn(driver)
    driver.leave_the_board()
    assert (driver.status["scores"], driver.status["wins"]) == ([30, 0], [0, 0, 0])


def an_evening(heap, source=False):
    from workshop import evening
    from workshop.pico import Pico

    flash = evening.saved(evening.refereed_game(4))
    inputs, wins = evening.script(1, 121, flash)
    files = evening.files(inputs)
    with Pico(UF2, files=files, flash=flash, heap=heap, source=source, timed=False) as board:
        marks = evening.play(board)
        status = board.status()
    assert (status["wins"], status["solo"]) == (wins, False)
    return board.console, marks


def test_an_evening_of_everything_needs_no_restart_even_with_5_kb_less_heap():
    from workshop.pico import HEAP

    console, marks = an_evening(HEAP - 5 * 1024)
    assert "Traceback" not in console and max(mark.peak for mark in marks) <= 135


def test_from_source_an_evening_may_restart_but_is_played_to_its_end():
    """This has the image's own heap, of which the script's player takes a few KB."""
    console, _ = an_evening(None, source=True)
    assert console.count("Traceback") == console.count("MemoryError") <= 3
