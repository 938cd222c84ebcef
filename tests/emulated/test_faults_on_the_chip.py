"""A full heap, a hang, a crash and safe mode, on real CircuitPython."""

import pytest

from cribboard_sim.driving.rig import READY
from workshop.ballast import PICO_HEAP

either_form = pytest.mark.parametrize("source", [False, True], ids=["precompiled", "source"])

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


def until_ready(board, start):
    board.wait_for(READY, start)
    board.machine.let_it_start(400)


@either_form
def test_nearly_all_a_picos_heap_can_fill_before_garbage_is_collected(chip, source):
    board = chip(program=FILL_THE_HEAP, heap=PICO_HEAP, source=source)
    board.wait_for("left over")
    assert int(board.console.split("left over")[0].split()[-1]) < 15_000


def test_code_loads_though_the_table_of_names_fills_before_a_quiet_moment(chip):
    board = chip(program=FILL_THE_NAMES, heap=PICO_HEAP)
    board.wait_for("Code done running")
    assert "121 holes" in board.console


def test_bad_settings_an_exception_a_hang_and_safe_mode(chip):
    settings = "CRIB_KNOB_DIVISOR = 3\r\nCRIB_KNOB_REVERSED = true\r\n".encode("utf-8-sig")
    board = chip(program=SABOTEUR, heap=None, files={"settings.toml": settings})
    assert "CRIB_KNOB_DIVISOR\nmust be 1, 2 or 4" in board.screen()
    board.turn(-4)
    board.press("side1")
    board.wait(300)
    for command, says in (("/", "ZeroDivisionError"), ("@", "watchdog restarted")):
        board.type(command)
        until_ready(board, board.wait_for(says))
        assert board.status()["scores"] == [4, 0]
    board.press("side2")
    board.wait(300)
    boots, start = board.boots, board.console_length()
    board.type("!")
    until_ready(board, start)
    assert (board.boots, board.status()["scores"]) == (boots + 2, [4, 1])
    board.type("!")
    board.wait_for("safe mode", board.console_length())
    assert (board.boots, len(board.tracebacks)) == (boots + 3, 1)


@either_form
def test_running_out_of_memory_costs_only_a_restart_into_the_saved_game(chip, boot, source):
    board = chip(program=SABOTEUR, source=source)

    def saved():
        """From source, a Pico may have no room left to answer `status`."""
        return boot(flash=board.flash.image, circuitpython=None).status()

    for left, control in [(0, "side1"), (2, "ok"), (0, "menu"), (0, "undo"), (2, "status")]:
        board.turn(3)
        board.press("side2")
        if control == "menu":  # The next press opens New game.
            board.hold("ok", 2500)
        before, start = saved(), board.console_length()
        board.type(str(left))
        board.wait(100)
        if control == "status":
            board.type("status\r")
        else:
            board.hold({"menu": "ok"}.get(control, control), 200)
        until_ready(board, board.wait_for("Code done running", start))
        after = saved()
        assert "Red" in board.screen() and "problem:" not in board.console
        assert board.front_peg(2) == after["scores"][1]
        made = after["moves"] - before["moves"]
        assert made in {"side1": (0, 1), "undo": (-1,)}.get(control, (0,))
        assert made or after["scores"] == before["scores"]
    assert all("MemoryError" in traceback for traceback in board.tracebacks)
    assert board.console.count("MemoryError") == board.console.count("Code done running")
    assert "watchdog" not in board.console and "keeps failing" not in board.console


def test_three_faults_stop_it_and_a_press_tries_again(chip):
    board = chip(program=SABOTEUR)
    board.press("side1")
    for says in (READY, READY, "keeps failing"):
        board.type("/")
        board.wait_for(says, board.console_length())
        board.wait(300)
    assert "Stopped" in board.screen()
    start = board.console_length()
    board.press("side2")
    until_ready(board, start)
    assert (board.status()["scores"], len(board.tracebacks)) == ([1, 0], 3)
