"""The simulator's parts are as strict as the real ones."""

import sys

import pytest

from cribboard_sim.machine.flash import Flash, PowerCut


def running(boot, code):
    board = boot(
        files={
            "code.py": "import board, busio, digitalio, keypad, microcontroller, rotaryio, time\n"
            + code
        },
        on=False,
    )
    board.machine.power_on()
    board.wait(100)
    return board


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("board.GP99", "AttributeError"),
        ("digitalio.DigitalInOut(board.GP26); digitalio.DigitalInOut(board.A0)", "GPIO26 in use"),
        ("rotaryio.IncrementalEncoder(board.GP1, board.GP3)", "sequential"),
        ("busio.I2C(board.GP4, board.GP5)", "Invalid pins"),
        ("busio.I2C(board.GP7, board.GP6)", "No pull up"),
        ("open('/saved.txt', 'w')", "Read-only"),
        ("microcontroller.nvm[0:4] = b'abc'", "different lengths"),
        ("import dataclasses", "no module named 'dataclasses'"),
    ],
)
def test_what_fails_on_a_board_fails_here(boot, code, error):
    assert error in running(boot, code).machine.tracebacks[0]


def test_a_cut_disconnects_the_flash_before_the_firmware_unwinds(boot):
    board = running(boot, "try:\n    time.sleep(9)\nfinally:\n    microcontroller.nvm[0] = 1")
    board.power_off()
    assert board.flash.writes == 0


def test_two_boards_share_nothing_and_nothing_global_is_patched(boot):
    first, second = boot(), boot()
    first.press("side1")
    assert second.status()["scores"] == [0, 0]
    assert not {"board", "displayio", "neopixel"} & sys.modules.keys()


def test_flash_erases_only_when_it_must_and_tears_as_nor_does():
    flash = Flash()
    flash[0:2], flash[2:4] = b"ab", b"cd"
    assert flash.erases == 0
    flash[0] = ord("a")
    assert (flash.erases, flash[0:5]) == (1, b"abcd\xff")

    flash.cut_power_after(2)
    with pytest.raises(PowerCut):
        flash[8:12] = bytes(4)
    assert flash[8:10] == bytes(2) and flash[11] == 255

    half_erased = Flash(bytes(4096))
    half_erased.cut_power_after(0)
    with pytest.raises(PowerCut):
        half_erased[0] = 1
    assert {0, 255} < set(half_erased.image)
