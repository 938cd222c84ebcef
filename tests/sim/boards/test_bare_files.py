"""Board files with no positions, and files with many mistakes."""

import re
from itertools import combinations

import pytest

from bare import folded_strip, parsed
from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import case, engraving
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import Circle, Text
from cribboard_sim.errors import InputError
from helpers import board_data

POSITIONS = ("from", "to", "path", "offset", "at", "hole_mm")


def without(keys, data):
    if isinstance(data, dict):
        return {key: without(keys, item) for key, item in data.items() if key not in keys}
    return [without(keys, item) for item in data] if isinstance(data, list) else data


def assert_same_holes(one, other):
    for found, wanted in zip(Face(one).holes, Face(other).holes, strict=True):
        assert sum(found, ()) == pytest.approx(sum(wanted, ()))


def assert_no_controls_overlap(face):
    for one, other in combinations(face.parts, 2):
        assert any(
            abs(one.at[axis] - other.at[axis]) >= (one.size[axis] + other.size[axis]) / 2
            for axis in (0, 1)
        )


@pytest.mark.parametrize("build", boardfile.shipped())
def test_every_build_is_laid_out_without_its_positions(build):
    shipped, face = Face(boardfile.load(build)), Face(parsed(without(POSITIONS, board_data(build))))
    assert [(part.name, part.switch) for part in face.parts] == [
        (part.name, part.switch) for part in shipped.parts
    ]
    assert_no_controls_overlap(face)
    case.LAYERS["face"](face, Choices(oled="2.42"))  # This refuses a control that is in the way.


@pytest.mark.parametrize("build", ["pico", "three-track"])
def test_runs_with_no_positions_become_the_usual_streets(build):
    assert_same_holes(parsed(without(("from", "to"), board_data(build))), boardfile.load(build))


def test_a_run_that_only_skips_a_pixel_goes_straight_on():
    data = folded_strip(120)
    data["tracks"][1]["runs"] = [{"pixels": [240, 191]}, {"pixels": [189, 120]}]
    assert_same_holes(parsed(data), parsed(folded_strip(120)))


@pytest.mark.parametrize("build", ["pico", "oval"])
def test_what_has_no_position_keeps_clear_of_what_has(build):
    data = board_data(build)
    data["tracks"][1], data["knob"] = without(POSITIONS[:-1], [data["tracks"][1], data["knob"]])
    face = Face(parsed(data | {"hole_mm": 4}))
    assert min(y for _, y in face.holes[1]) > max(y for _, y in face.holes[0]) + 13
    assert_no_controls_overlap(face)


@pytest.mark.parametrize(("holes", "rings"), [(121, 2), (120, 0), (60, 0)])
def test_only_a_finish_hole_is_ringed(holes, rings):
    shapes = engraving.engraving(Face(parsed(folded_strip(holes))))
    assert sum(isinstance(shape, Circle) for shape in shapes) == rings
    words = [shape.text for shape in shapes if isinstance(shape, Text)]
    assert "FINISH" in words and any(text.endswith("120") for text in words)


def test_all_of_a_files_mistakes_are_reported_at_once():
    data = board_data() | {"colour": 1, "supply": 2, "hold_ms": 1, "pitch_mm": 0, "buzzer": "GP16"}
    data["tracks"][0]["runs"][0] |= {"pixels": [0, 20], "to": "end"}
    data["tracks"][1]["runs"][1]["pixels"] = [1]
    data["tracks"][1]["runs"][2]["pixels"] = [1, 2000]
    data["knob"] = {"a": "GP10", "b": "GP20", "at": [1]}
    data["buttons"] |= {"undo": {"pin": "GP99"}, "side1": {"pin": "GP2"}, "side2": {"pin": "LED"}}
    with pytest.raises(InputError) as caught:
        parsed(data)
    assert re.findall(r"^mine.json: (.*?) (?:must|has)", str(caught.value), re.MULTILINE) == [
        *("the file", "the file", "tracks[1].runs[1].pixels", "tracks[1].runs[2].pixels"),
        *("tracks[0]", "knob", "buttons.undo.pin", "buttons.side1.pin", "buzzer", "hold_ms"),
        *("buttons.side2.pin", "pitch_mm", "tracks[0].runs[0].to", "knob.at"),
    ]


def test_an_unknown_controller_is_not_blamed_on_its_pins():
    with pytest.raises(InputError) as caught:
        parsed(board_data("feather") | {"controller": "fether", "hold_ms": 1})
    assert re.findall(r"mine.json: (\S+)", str(caught.value)) == ["controller", "hold_ms"]


def test_the_guides_board_file_is_the_four_metre_strip():
    guide = (sources.ROOT / "wiring.md").read_text(encoding="utf-8")
    (text,) = re.findall(r"```json\n(.*?)```", guide, re.DOTALL)
    build, wanted = parsed(text).build, parsed(folded_strip(120)).build
    assert (build.tracks, build.knobs, build.buttons) == (
        wanted.tracks,
        wanted.knobs,
        wanted.buttons,
    )


@pytest.mark.parametrize(("build", "unseen_ma"), [("strip", 300 - 242), ("panel", 100)])
def test_the_guides_builds_leave_room_for_a_whole_reel_or_the_large_screen(build, unseen_ma):
    assert boardfile.load(build).build.options["supply_ma"] + unseen_ma <= 500
