"""A board file can name any RP2040 or RP2350 controller."""

import json

import pytest

from cribboard_sim.boards.controllers import BY_BOARD_ID, controller_named
from cribboard_sim.errors import InputError
from helpers import board_data


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("pico", "Raspberry Pi Pico or Pico 2"),
        ("feather_prop_maker", "Adafruit Feather RP2040 Prop-Maker"),
        ("pico2", "Raspberry Pi Pico 2"),
        ("Pico 2 W", "Raspberry Pi Pico 2 W"),
        ("rp2040-zero", "Waveshare RP2040-Zero"),
        ("qt-py", "Adafruit QT Py RP2040"),
        ("qtpy", "Adafruit QT Py RP2040"),
        ("yd-rp2040", "VCC-GND Studio YD RP2040"),
        ("feather-rp2040", "Adafruit Feather RP2040"),
        ("RP2350", "RP2350 board"),
    ],
)
def test_a_controller_goes_by_its_everyday_name(name, title):
    assert controller_named(name, "b.json").title == title


def test_every_board_with_the_memory_goes_by_its_board_id():
    for board_id, controller in BY_BOARD_ID.items():
        if controller.has_enough_memory():
            assert controller_named(board_id, "b.json") is controller


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("pico-w", "Pico W has too little memory"),
        ("xiao", "could be seeeduino_xiao_rp2040, seeeduino_xiao_rp2350"),
        ("feather", "could be adafruit_feather_rp2040, .* and more"),
        ("esp32", "or just the chip: rp2040 or rp2350"),
        ("", "controller must be pico"),
    ],
)
def test_any_other_name_is_explained(name, cause):
    with pytest.raises(InputError, match=cause):
        controller_named(name, "b.json")


@pytest.mark.parametrize(
    ("controller", "pins"),
    [
        ("rp2040-zero", {"GP2": "GP29"}),
        ("rp2350", {"GP2": "GP47"}),
        (
            "qt-py",
            {"GP2": "MOSI", "GP4": "SDA", "GP5": "SCL", "GP10": "A0", "GP11": "A1"}
            | {"GP12": "A2", "GP13": "TX", "GP14": "RX", "GP15": "SCK"},
        ),
    ],
)
def test_the_simulator_plays_on_that_controllers_pins(boot, tmp_path, controller, pins):
    text = json.dumps(board_data() | {"controller": controller})
    for old, new in pins.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    (tmp_path / "mine.json").write_text(text, encoding="utf-8")
    board = boot(str(tmp_path / "mine.json"))
    board.turn(4)
    board.press("side2")
    board.wait(2000)
    assert (board.status()["scores"], board.status()["problems"]) == ([0, 4], [])
    assert board.front_peg(2) == 4 and board.screen()
