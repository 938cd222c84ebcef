"""Panels, paths, and board files as people write them."""

import json
import math
import re
import time
from itertools import pairwise

import pytest

from bare import parsed
from cribboard.config.files import LARGEST_FILE, parse_json
from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from cribboard_sim.drawing import engraving, picture
from cribboard_sim.drawing.shapes import Text
from cribboard_sim.errors import InputError
from helpers import board_data

PICO = (sources.BOARDS / "pico.json").read_text(encoding="utf-8")


def panel(**changes):
    data = board_data("panel")
    return data | {"matrix": data["matrix"] | changes}


def with_run(build, **changes):
    data = board_data(build)
    data["tracks"][0]["runs"][0] |= changes
    return data


def in_two_runs(first, second, first_holes=60):
    data = board_data("oval")
    for track, start, offset in zip(data["tracks"], (0, 121), (-5.5, 5.5), strict=True):
        track["runs"] = [
            {"pixels": [start, start + first_holes - 1], "path": first, "offset": offset},
            {"pixels": [start + first_holes, start + 120], "path": second, "offset": offset},
        ]
    return data


@pytest.mark.parametrize(
    ("changes", "first_three", "finish"),
    [
        ({}, [15, 16, 31], 7),
        ({"order": "columns"}, [8, 16, 24], 7),
        ({"order": "zigzag rows"}, [1, 2, 3], 255),
        ({"order": "Serpentine-rows"}, [1, 2, 3], 255),
        ({"order": "Rows", "first": "top-right"}, [30, 29, 28], 255),
        ({"first": "bottom right"}, [247, 232, 231], 255),
        ({"columns": 16, "rows": 16, "order": "rows", "first": "bottom left"}, [241, 242, 243], 0),
    ],
)
def test_a_matrix_is_chained_as_it_says(changes, first_three, finish):
    build = parsed(panel(**changes)).build
    (_, one), (_, two) = build.tracks
    assert (list(one[:3]), one[120]) == (first_three, finish)
    assert len({*one, *two}) == 242 and build.chains == {"GP2": 256}


@pytest.mark.parametrize("pitch", [None, 8])
def test_the_panels_holes_lie_over_the_leds_that_light_them(pitch):
    board = boardfile.load("panel")
    face, step = Face(board, pitch), pitch or 10
    left, top = face.holes[0][120][0], face.holes[0][0][1]
    for (_, pixels), holes in zip(board.build.tracks, face.holes, strict=True):
        for pixel, hole in zip(pixels, holes, strict=True):
            column, along = divmod(pixel, 8)
            row = 7 - along if column % 2 else along
            assert hole == pytest.approx((left + step * column, top + step * row))


def test_a_path_spreads_its_holes_evenly_and_is_not_stretched():
    data = board_data("oval")
    for track in data["tracks"]:
        track["runs"][0]["path"] = "M -50 0 A 200 200 0 1 1 150 200"
    face = Face(parsed(data))
    x, y = next(part.at for part in face.parts if part.kind == "screen")
    for holes, radius in zip(face.holes, (205.5, 194.5), strict=True):
        assert [math.dist(hole, (x + 5, y)) for hole in holes] == pytest.approx(
            [radius] * 121, abs=0.1
        )
        step = 2 * radius * math.sin(1.5 * math.pi / 240)
        assert [math.dist(*pair) for pair in pairwise(holes)] == pytest.approx(
            [step] * 120, abs=0.15
        )
    assert face.hole_diameter == 5


def test_holes_may_be_just_as_close_as_the_complaint_says():
    assert Face(parsed(panel() | {"pitch_mm": 4.1, "hole_mm": 3.6})).pitch == 4.1


def test_a_closed_path_pasted_with_its_line_breaks_stops_short_of_its_start():
    text = (sources.BOARDS / "oval.json").read_text(encoding="utf-8")
    board = parsed(text.replace(" H 14", "\r\n\tz").replace(" H 290", "\n\t\tH 290"))
    assert parse_json(board.text) == board.data
    for holes in Face(board).holes:
        assert math.dist(holes[0], holes[-1]) == pytest.approx(28, abs=0.1)


def test_paths_that_meet_are_one_lane_and_share_no_hole():
    face = Face(parsed(in_two_runs("M 0 -99 H 600", "M 600 -99 H 1210")))
    assert len(face.lanes) == 2
    assert [math.dist(*pair) for pair in pairwise(face.holes[0][:62])] == pytest.approx(
        [10] * 60 + [610 / 60]
    )


@pytest.mark.parametrize("second", ["M 0 99 H 600", "M 600 99 H 0"])
def test_no_lane_or_mark_crosses_the_gap_between_two_pieces(second):
    face = Face(parsed(in_two_runs("M 0 -99 H 600", second)))
    shapes = engraving.engraving(face)[1:]  # The first is the border.
    top, bottom = face.holes[0][0][1] + 30, face.holes[0][-1][1] - 30
    for line in (one for one in [*shapes, *engraving.stains(face)] if hasattr(one, "points")):
        downs = [y for _, y in line.points]
        assert max(downs) < top or min(downs) > bottom
    words = {shape.text: shape.at for shape in shapes if isinstance(shape, Text)}
    assert math.dist(words["TO 61"], face.holes[0][59]) < 12
    assert math.dist(words["FROM 60"], face.holes[0][60]) < 12
    tail, tip = next(one.points for one in shapes if getattr(one, "role", "") == "onward")
    assert math.dist(tail, face.holes[0][60]) - math.dist(tip, face.holes[0][60]) > 7.5


def test_a_finish_hole_may_stand_alone():
    data = in_two_runs("M 0 -99 H 1200", "M 50 99 H 60", first_holes=120)
    assert [len(piece) for piece in Face(parsed(data)).pieces[0]] == [477, 1]
    assert len(engraving.stains(Face(parsed(data)))) == 4


@pytest.mark.parametrize(("pitch", "row"), [(1000 / 60, 1000 / 60), (1000 / 144, 13)])
def test_a_released_board_file_keeps_its_meaning(pitch, row):
    face = Face(boardfile.load("pico"), pitch)
    (x, y), knob = face.holes[0][0], next(part.at for part in face.parts if part.kind == "knob")
    assert face.holes[1][120] == pytest.approx((x - pitch, y + 8.1 * row))
    assert knob == pytest.approx((x + 29 * pitch + 50, y + 4.55 * row + 23))


@pytest.mark.parametrize(
    ("build", "knobs"), [("pico", {"knob": "ok"}), ("duo", {"knob": "side1", "knob2": "side2"})]
)
def test_each_knob_says_what_pushing_it_does(build, knobs):
    parts = Face(boardfile.load(build)).parts
    assert {part.name: part.switch for part in parts if part.kind == "knob"} == knobs


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (with_run("pico", **{"from": [300, 370]}), "largest is 2440 by 1220. A run's from and to"),
        (with_run("oval", path="M 0 0 H 9000"), "are in millimetres, not pixels"),
        (with_run("oval", path="M 0 0 H 1e300"), "path must be in millimetres"),
        (with_run("oval", path="M 0 0 A 1e200 1e200 0 1 1 9 9"), "path must be"),
        (with_run("oval", path="M 0 0 H 1e999"), "path must be"),
        (with_run("oval", path="M 0 0 H 300"), "hole 1 of track 1 and hole 2 of track 1 collide"),
        (with_run("oval", offset=2), "hole 1 of track 1 and hole 1 of track 2 collide"),
        (board_data("oval") | {"hole_mm": 12}, "12 mm holes need 12.5"),
        (with_run("oval", path="M 0 0 H 900 M 0 9 H 900"), "one unbroken line"),
        (with_run("oval", path="M 0 0 L 5"), "the d of an SVG path"),
        (with_run("oval", path='<path d="M 0 0 H 900"/>'), "the d of an SVG path"),
        (with_run("oval", path="M 4 4"), "a line of some length"),
        (with_run("oval", to=[1, 1]), "either from and to, or a path"),
        (panel(rows=7), "matrix must have room"),
        (panel(columns=200), "at most 1000 LEDs. Tiled panels need runs"),
        (panel(rows=0), "matrix.rows must be a whole number"),
        (panel() | {"pitch_mm": 4.46, "hole_mm": 4}, "4.46 mm apart, and 4 mm holes need 4.5"),
        (PICO.replace("The def", "\\q"), "line 2: not valid JSON: Invalid \\X escape sequence"),
        (panel(first="middle"), "matrix.first must be one of"),
        (panel() | {"tracks": board_data()["tracks"]}, "in place of tracks"),
        (PICO.replace('"supply_ma":', '"supply_ma"'), "line 4: not valid JSON"),
        (PICO.replace('"about"', '"Supply_mA": 900, "about"'), "supply_ma is given twice"),
        (PICO.replace('"about"', '/* "about"'), "not valid JSON"),
        ("\n", "the file is empty"),
        ("[" * 9000, "not valid JSON"),
    ],
    ids=lambda given: given[:30] if isinstance(given, str) else "",
)
def test_a_mistake_is_refused_with_its_cause(data, complaint):
    with pytest.raises(InputError, match=f"^mine.json: .*{re.escape(complaint)}") as caught:
        parsed(data)
    assert "%" not in str(caught.value)


@pytest.mark.parametrize(
    ("text", "about"),
    [
        (r'"about": "C:\\", // a "comment"', "C:\\"),
        (r'"ABOUT": "a # b // c, ]", # one', "a # b // c, ]"),
        ('"about": "доска", "about": "доска", /* two\nlines */', "доска"),
        ('"about": "' + "é" * 7700 + '",', "é" * 7700),
    ],
    ids=["backslash", "marks in a string", "twice", "nearly too large"],
)
def test_what_the_desktop_reads_the_firmware_reads_too(text, about):
    board = parsed(re.sub(r'"about".*', lambda _: text, PICO).replace("57]}\n", "57]},\n"))
    assert board.data == board_data() | {"about": about} == parse_json(board.text)
    assert len(board.text.encode()) <= LARGEST_FILE


def test_a_makers_comments_reach_the_drive():
    text = "// mine\n" + PICO.replace('"knob"', '"Knob"')
    assert parsed(text).text == text


def test_escaped_quotes_take_no_longer_than_other_letters():
    started = time.process_time()
    with pytest.raises(InputError, match="line 1"):
        parsed('{"about": "' + r"\"" * 8000)
    assert parsed(board_data() | {"about": '"' * 7000}).data["about"] == '"' * 7000
    assert time.process_time() - started < 1


def test_any_file_name_gives_a_distinct_ascii_one(tmp_path, boot):
    stems = ["доска", "столик", "板", "café", "cafè", "My Board"]
    for stem in stems:
        (tmp_path / f"{stem}.json").write_text(
            json.dumps(board_data("traditional")), encoding="utf-8"
        )
    names = [boardfile.load(tmp_path / f"{stem}.json").name for stem in stems]
    assert all(re.fullmatch(r"[a-z][a-z0-9-]+", name) for name in names)
    assert len(set(names)) == len(stems) and names[-1] == "my-board"
    bench = boot(tmp_path / "доска.json")
    assert f"boards/{names[0]}.json" in bench.files and "must" not in bench.console


def test_the_largest_board_is_drawn_in_bounded_memory(monkeypatch):
    monkeypatch.setattr(picture, "MOST_PIXELS", 500_000)
    board = parsed(with_run("oval", path="M -1000 -600 H 1400 V 600"))
    width, height = picture.wood(Face(board), 14).size
    assert 490_000 < width * height <= 500_000
    width, height = picture.draw(board, [{1: (9, 0, 0)}, {}], b"").size
    assert width * height < 130_000


def test_the_oleds_memory_becomes_a_picture():
    memory = bytearray(1024)
    memory[0], memory[3 * 128 + 127] = 0b1, 0b1000_0010
    image = picture.oled(bytes(memory), 1).convert("L")
    lit = {(at % 128, at // 128) for at, level in enumerate(image.tobytes()) if level > 128}
    assert lit == {(0, 0), (127, 25), (127, 31)}


def test_faint_lights_show_and_keep_their_order():
    strengths = [picture.as_seen((level, 0, 0))[1] for level in (1, 5, 28, 104, 255)]
    assert strengths == sorted(set(strengths)) and strengths[0] > 0.35 and strengths[-1] == 1
