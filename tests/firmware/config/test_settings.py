"""settings.toml and board files as the firmware itself reads them, and the self-test."""

import json

import pytest

from cribboard.config import built_in
from cribboard.config.checks import Checker
from cribboard.config.files import decode, read_settings
from cribboard.config.options import convert
from cribboard.config.parts import read_build
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from helpers import board_data, play

PICO = json.dumps(board_data())


def words(board):
    return " ".join(board.screen().split())


@pytest.mark.parametrize("spelling", ["1", '"1"', "true", "'True'", '"yes"  # at last'])
def test_a_setting_reads_the_same_however_it_is_written(spelling):
    settings = read_settings(f'WIFI = "x"\n crib_knob_reversed={spelling}', [])
    assert convert("knob_reversed", settings["knob_reversed"], 0) is True


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_files_saved_by_notepad_on_the_drive_are_read(boot, encoding):
    files = {
        "settings.toml": '# réglages\r\nCRIB_BOARD = "Mine"\r\nCRIB_KNOB_REVERSED = 1\r\n',
        "boards/mine.json": "// à moi\r\n" + PICO.replace('"knob"', '"Knob"'),
    }
    board = boot(files={name: text.encode(encoding) for name, text in files.items()})
    board.turn(-3)
    assert (board.status()["problems"], board.status()["selection"]) == ([], 3)


@pytest.mark.parametrize("file", ["settings.toml", "boards/pico.json"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252"])
def test_a_file_that_is_not_utf_8_is_told_so(boot, file, encoding):
    board = boot(files={file: "# réglages".encode(encoding)})
    assert board.status()["problems"] == [
        f"{file}: save the file as UTF-8, or run cribboard install"
    ]


def drive_with(settings, **others):
    """Return the files of a drive that `strip`'s zip has been dragged onto."""
    files = {f"boards/{name}.json": boardfile.load(name).text for name in ("strip", "traditional")}
    files |= {"mine.json": files["boards/traditional.json"], "settings.toml": settings}
    files |= {f"{name}.toml": text for name, text in others.items()}
    return {"boards/chosen.toml": 'CRIB_BOARD = "strip"'} | files


@pytest.mark.parametrize(
    ("settings", "hole", "problems"),
    [
        ("", 70, []),
        ('CRIB_BOARD = "Strip.json"', 70, []),
        ('CRIB_BOARD = "mine"', 10, []),
        (
            'CRIB_BOARD = "traditional"',
            10,
            [
                "settings.toml: CRIB_BOARD keeps this build traditional."
                " Delete it to use strip, or install traditional"
            ],
        ),
    ],
)
def test_a_zip_chooses_the_build_unless_the_settings_do(boot, settings, hole, problems):
    board = boot("strip", files=drive_with(settings))
    assert board.status()["problems"] == problems
    play(board, "game pegboard start=70,0")
    board.settle()
    assert board.front_peg(1) == hole


def test_the_settings_names_win_over_a_zips_and_a_mistake_names_its_file(boot):
    names = 'CRIB_NAME_1 = "Ann"\nCRIB_NAME_2 = "Bob"\nCRIB_NAME_3 = "?"'
    status = boot("strip", files=drive_with('CRIB_NAME_2 = "Cy"', names=names)).status()
    assert status["names"] == ["Ann", "Cy"]
    assert status["problems"][0].startswith("names.toml: CRIB_NAME_3 must be")


def test_a_chip_keeps_only_the_first_few_of_a_files_mistakes(boot):
    data = board_data() | {"tracks": [{"pin": "GP2", "runs": [{"pixels": "?"}] * 121}] * 2}
    board = boot(files={"boards/pico.json": json.dumps(data)})
    assert len(board.status()["problems"]) == 5
    assert play(board, "game pegboard / peg 1 8").status["scores"] == [8, 0]


@pytest.mark.parametrize(
    ("files", "complaint"),
    [
        (
            {"settings.toml": "CRIB_KNOB_DIVISOR = 3"},
            "settings.toml: CRIB_KNOB_DIVISOR must be 1, 2 or 4",
        ),
        (
            {"settings.toml": "CRIB_SUPPLY_MA = 0.5"},
            "CRIB_SUPPLY_MA must be a whole number from 322 to 20000",
        ),
        ({"settings.toml": 'CRIB_BOARD = "pcio"'}, "CRIB_BOARD must name a file in boards/: pico"),
        ({"settings.toml": "CRIB_COLOR_ORDER = 1"}, "CRIB_COLOR_ORDER is unknown"),
        ({"settings.toml": "CRIB_BOARD pico"}, "must read KEY = value"),
        ({"settings.toml": "[mine]\nCRIB_KNOB_DIVISOR = 2"}, "must come before any [table]"),
        (
            {"settings.toml": "CRIB_KNOB_DIVISOR = 4\nCRIB_KNOB_DIVISOR = 2"},
            "must be set only once",
        ),
        ({"settings.toml": "#" * 20_000}, "must be at most 16 KB"),
        ({"boards/pico.json": PICO[:-9]}, "boards/pico.json: the file must be valid JSON"),
        ({"boards/pico.json": PICO.replace("GP13", "GP31")}, "buttons.side1.pin must name a pin"),
        ({"boards/pico.json": PICO.replace("[0, 29]", "[0, 28]")}, "tracks[0] must have 121 holes"),
        ({"boards/pico.json": PICO.replace('"GRB"', "7")}, "colour_order must be R, G and B"),
    ],
)
def test_a_mistake_is_shown_everywhere_and_play_goes_on(boot, files, complaint):
    board = boot(files=files)
    assert complaint in board.console and complaint in words(board)
    warned = set()
    for _ in range(4):
        board.wait(250)
        warned.add(15 in board.lit(1))
    assert warned == {True, False}
    assert play(board, "game pegboard / peg 1 8").status["scores"] == [8, 0]
    board.settle()
    assert board.front_peg(1) == 8 and "Red +8" in board.screen()


@pytest.mark.parametrize(
    ("change", "key"),
    [
        ({"knob": {"a": "GP10", "b": "GP20"}}, "knob"),
        ({"screen": {"sda": "GP4", "scl": "GP8"}}, "screen"),
        ({"buttons": {"ok": {"pin": "GP26"}, "undo": {"pin": "A0"}}}, "buttons.undo.pin"),
        ({"power_pin": "GP13"}, "power_pin"),
        (
            {"tracks": [track | {"pin": "GP12"} for track in board_data()["tracks"]]},
            "buttons.ok.pin",
        ),
    ],
)
def test_a_part_on_pins_that_cannot_work_falls_back(boot, change, key):
    board = boot(files={"boards/pico.json": json.dumps(board_data() | change)})
    board.turn(4)
    board.press("side1")
    board.settle()
    assert board.status()["problems"][0].startswith(f"boards/pico.json: {key} must")
    assert board.front_peg(1) == 4 and "Red +4" in board.screen()


@pytest.mark.parametrize("name", ["pico", "feather"])
def test_the_built_in_wiring_is_the_shipped_builds(name):
    shipped = boardfile.load(name)
    build = read_build(
        shipped.build.file, built_in.board_data(name), Checker(shipped.controller.pins.get)
    )
    assert vars(build) == vars(shipped.build)


@pytest.mark.parametrize(
    "line", ["\ufeffCRIB_SUPPLY_MA = 2000", '"CRIB_SUPPLY_MA" = 2000', "CRIB_SUPPLY_MA\xa0= 2_000"]
)
def test_a_line_that_looks_like_ours_is_applied(line):
    problems = []
    settings = read_settings(decode(f"A = 1\n{line}".encode()), problems)
    assert (convert("supply_ma", settings["supply_ma"], 0), problems) == (2000, [])


@pytest.mark.parametrize(
    "text",
    [
        "export CRIB_BOARD=knob",
        "knob_reversed = 1",
        "CRIB-BOARD = 1",
        '{\\rtf1\\ansi\n\\f0 CRIB_BOARD = "knob"}',
        PICO,
        "PK\x03\x04 \x08=",
    ],
    ids=range(6),
)
def test_a_line_or_a_file_that_cannot_be_applied_is_reported(text):
    problems = []
    assert read_settings(text, problems) == {} and problems


def test_other_programs_settings_and_macos_files_are_left_alone(boot):
    settings = '# CRIB_X\nSUBSCRIBE_TOPIC = "a"\nCRIB_BOARD = "nope"\n[x]\n'
    board = boot(files={"settings.toml": settings, "boards/._pico.json": "x"})
    assert board.status()["problems"] == [
        "settings.toml: CRIB_BOARD must name a file in boards/: pico"
    ]


def test_an_escaped_backslash_before_a_comment_is_read(boot):
    text = PICO.replace('{"about": "', '{"about": "\\\\", // "a\n"controller": "')
    assert boot(files={"boards/pico.json": text}).status()["problems"] == []


def test_a_flipped_screen_is_the_same_picture_upside_down(boot):
    upright, flipped = boot(), boot(settings="CRIB_SCREEN_FLIPPED = 1")
    turned = bytes(int(f"{byte:08b}"[::-1], 2) for byte in reversed(flipped.screen_pixels()))
    assert turned == upright.screen_pixels()


def in_self_test(board, step):
    Driver(board).menu("test")
    while board.status()["selection"] != step:
        board.press("ok")
    board.wait(200)
    return board


def test_holding_ok_at_power_on_walks_every_hole_in_order(boot):
    board = boot("traditional", on=False)
    board.push("ok")
    board.machine.power_on()
    walked = {}
    board.circuit.on_frame = lambda: walked.update(
        {
            (track, hole): None
            for track in (1, 2)
            for hole, colour in board.lit(track).items()
            if colour == (36, 36, 36)
        }
    )
    board.wait(300)
    board.release("ok")
    board.wait(12_000)
    assert list(walked) == [(track, hole) for track in (1, 2) for hole in range(1, 62)]
    assert "boards/traditional.json" in board.console and "Self-test" in board.screen()


def test_the_self_test_finds_the_colour_order_that_mends_a_strip(boot):
    right = {1: 0, 3: 1, 4: 1, 6: 2, 7: 2, 8: 2}

    def looks_right(board):
        board.wait(200)
        return {hole: colour.index(max(colour)) for hole, colour in board.lit(1).items()} == right

    board = boot()
    board.circuit.colour_order = "BRG"
    assert not looks_right(in_self_test(board, "colours"))
    for _ in range(6):
        if not looks_right(board):
            board.turn(1)
    assert 'CRIB_COLOUR_ORDER = "BRG"' in words(board)
    mended = boot(settings='CRIB_COLOUR_ORDER = "BRG"')
    mended.circuit.colour_order = "BRG"
    assert looks_right(in_self_test(mended, "colours"))


@pytest.mark.parametrize(
    ("edges", "advice"),
    [
        (4, "The knob is right"),
        (2, "CRIB_KNOB_DIVISOR=2"),
        (-1, "DIVISOR=1 and CRIB_KNOB_REVERSED=1"),
        (0, "counted nothing"),
    ],
)
def test_the_self_test_names_the_setting_that_mends_a_knob(boot, edges, advice):
    board = in_self_test(boot(), "knob")
    board.circuit.edges_per_detent = edges
    board.turn(4)
    board.press("ok")
    board.wait(200)
    assert advice in words(board)


def test_the_self_test_echoes_each_control_and_leaves_the_game_alone(boot):
    board = in_self_test(boot("keypad"), "keys")
    for control in board.board.controls():
        board.press(control)
        assert f"self-test: {control} down" in board.console
    board.wait(300)
    assert (board.status()["question"], board.status()["moves"]) == ("peg", 0)


def test_a_board_files_null_is_no_name(boot):
    board = boot(files={"boards/pico.json": json.dumps(board_data() | {"name_1": None})})
    assert board.status()["names"] == ["Red", "Blue"] and "name_1" in board.status()["problems"][0]
