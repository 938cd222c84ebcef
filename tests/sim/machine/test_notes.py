"""The circuit says when a program does not suit the build's wiring."""

import pytest

from cribboard_sim import report

IMPORTS = "import board, digitalio, keypad, neopixel\n"
AS_IF_TO_3V3 = "GP13 is read as if its switch were wired to 3V3. This build wires its switches to"


@pytest.mark.parametrize(
    ("code", "note"),
    [
        (
            "neopixel.NeoPixel(board.GP0, 9).fill(1)",
            "Pixels were sent to GP0, which has no strip. This build's are on GP2.",
        ),
        (
            "p = neopixel.NeoPixel(board.GP2, 242); p.fill(0x101010); p.fill(0xFFFFFF); p.fill(0)",
            "A frame would draw 14822 mA, and this build's supply gives 500 mA.",
        ),
        ("digitalio.DigitalInOut(board.GP13).pull = digitalio.Pull.DOWN", AS_IF_TO_3V3),
        ("keypad.Keys([board.GP13], value_when_pressed=True)", AS_IF_TO_3V3),
    ],
)
def test_a_mistake_is_noted_once_until_the_power_goes(boot, code, note):
    board = boot(files={"code.py": IMPORTS + code})
    (noted,) = board.circuit.notes
    assert noted.startswith(note) and noted in report.state(board)
    board.power_off()
    assert board.circuit.notes == []


def test_what_suits_the_wiring_is_not_noted(boot):
    code = """
neopixel.NeoPixel(board.GP2, 242)[0] = 0xFFFFFF
digitalio.DigitalInOut(board.GP3).pull = digitalio.Pull.DOWN
digitalio.DigitalInOut(board.GP13).pull = digitalio.Pull.UP
"""
    assert boot(files={"code.py": IMPORTS + code}).circuit.notes == []
    assert boot().circuit.notes == []
