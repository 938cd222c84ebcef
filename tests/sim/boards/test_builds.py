"""The shipped builds, and a maker's own."""

import json
import random
import re
from itertools import chain

import pytest

from cribboard.config.built_in import SHIPPED
from cribboard.config.checks import suits_encoder, suits_i2c
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.errors import InputError
from helpers import board_data, play
from oracle import RandomGame

BUILDS = boardfile.shipped()


def own(tmp_path, data):
    path = tmp_path / "mine.json"
    path.write_text(json.dumps(data), encoding="utf-8")
    return path


def test_the_firmware_knows_the_shipped_builds():
    assert SHIPPED.split() == BUILDS


@pytest.mark.parametrize("build", BUILDS)
def test_every_build_plays_a_pegboard_game_and_a_refereed_one(boot, build):
    board = boot(build)
    pegboard = """game pegboard / peg 1 2 / peg 2 14 / peg 2 -3 / dealer 2 / peg 1 9 / undo
        count 1 4H 5H 6H JH KH / power-cut / peg 2 20 / peg 1 110"""
    assert play(board, pegboard).status["scores"] == [121, 31]
    expected = RandomGame(random.Random(build), "three" if build == "three-track" else "two", 61)
    assert play(board, expected.text).status["scores"] == expected.scores
    board.wait(5000)
    for track, score in enumerate(expected.scores, 1):
        assert board.front_peg(track) == score
    assert board.circuit.peak_ma <= 500 and not board.machine.tracebacks


@pytest.mark.parametrize("build", BUILDS)
def test_every_pin_is_real_free_and_fit_for_its_job(build):
    board = boardfile.load(build)
    names = re.findall(r'"([A-Z][A-Z_]*\d*)"', board.text.replace('"GRB"', ""))
    gpios = {board.controller.pins[name] for name in names}
    repeated = {name for name in names if names.count(name) > 1}
    assert len(gpios) == len(set(names)) and repeated <= set(board.build.chains)
    assert not gpios & board.controller.inside
    assert all(suits_encoder(*map(board.gpio, knob)) for knob in board.build.knobs)
    assert not board.build.screen or suits_i2c(*map(board.gpio, board.build.screen))


def test_the_reference_is_wired_as_designed():
    build = boardfile.load("pico").build
    assert [(pin, list(pixels)) for pin, pixels in build.tracks] == [
        ("GP2", [hole - 1 for hole in range(1, 122)]),
        ("GP2", [242 - hole for hole in range(1, 122)]),
    ]
    assert (build.screen, build.knobs) == (["GP4", "GP5"], [["GP10", "GP11"]])
    assert build.buttons == {"ok": "GP12", "side1": "GP13", "side2": "GP14", "undo": "GP15"}


def test_a_makers_own_layout_is_only_data(boot, tmp_path):
    data = board_data() | {"colour_order": "grbw", "knob_divisor": 2, "screen_driver": "SH1106"}
    data["tracks"] = [
        {"pin": "GP0", "runs": [{"pixels": [122, 2], "from": [0, 0], "to": [120, 0]}]},
        {
            "pin": "gp1",
            "runs": [
                {"pixels": [0, 59], "from": [0, 1], "to": [59, 1]},
                {"pixels": [63, 123], "from": [60, 1], "to": [120, 1]},
            ],
        },
    ]
    board = boot(own(tmp_path, data))
    play(board, "game pegboard / peg 1 3 / peg 2 61")
    board.settle()
    assert board.circuit.wire[0][4 * 120 :][:4] == bytes([8, 104, 0, 0])
    assert board.circuit.wire[1][4 * 63 :][:4] == bytes([23, 0, 104, 0])
    assert board.screen().split("\n")[2].split() == ["3", "61"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"knob": {"a": "GP10", "b": "GP17", "at": [0, 0]}}, "neighbouring GPIO"),
        ({"screen": {"sda": "GP5", "scl": "GP4", "at": [0, 0]}}, "screen.sda must be an even"),
        ({"power_pin": "GP99"}, "power_pin must name a pin of this controller, not GP99"),
        ({"power_pin": "GP2"}, "tracks[0].pin has GP2"),
        ({"power_pin": "LED"}, "free for wiring"),
        ({"supply_ma": 300}, "supply_ma must be a whole number from 322 to 20000"),
        ({"colour_order": "RGG"}, "colour_order must be R, G and B"),
        ({"color_order": "RGB"}, "unknown key color_order"),
        ({"controller": "esp32"}, "controller must be pico or feather-prop-maker"),
        ({"tracks": []}, "tracks must be a list of 2 to 3"),
        ({"tracks": board_data()["tracks"][:1] * 2}, "must not overlap"),
        (
            {
                "tracks": [
                    board_data()["tracks"][0],
                    board_data("traditional")["tracks"][1] | {"pin": "GP3"},
                ]
            },
            "not 61",
        ),
        ({"knob": None}, "knob is needed"),
        ({"knob": {"a": "GP10", "b": "GP11", "at": 3}}, "knob.at must be [x, y]"),
        ({"buttons": {}}, "must include ok"),
    ],
)
def test_a_mistake_in_a_board_file_is_named(tmp_path, change, complaint):
    with pytest.raises(InputError, match=re.escape(complaint)) as caught:
        boardfile.load(own(tmp_path, board_data() | change))
    assert "mine.json" in str(caught.value)


def test_no_wrong_value_anywhere_in_a_board_file_gets_past_as_a_crash():
    def places(node):
        for key in node if isinstance(node, dict) else [-1]:
            yield node, key
            if isinstance(node[key], dict | list):
                yield from places(node[key])

    refused = 0
    for name, keys in (
        ("traditional", list(board_data())),
        ("keypad", ["keypad"]),
        ("panel", ["matrix", "pitch_mm"]),
        ("oval", ["tracks", "hole_mm"]),
    ):
        data = board_data(name)
        inside = [places(data[key]) for key in keys if isinstance(data[key], dict | list)]
        for node, key in chain([(data, key) for key in keys], *inside):
            right = node[key]
            for node[key] in (None, True, -1, 1.5, 1e400, "", "x", [], [[]], {}, {"a": []}):
                try:
                    Face(boardfile.parse("mine", json.dumps(data), "mine.json"))
                except InputError:
                    refused += 1
            node[key] = right
    assert refused > 600
