"""`cribboard install --names`."""

import tomllib

import pytest

from cribboard_sim import cli
from drives import circuitpy_drive, contents, put, settings_of


def install(drive, names):
    return cli.main(["install", "--source", "--names", names, str(drive)])


def test_the_board_shows_the_names(boot, tmp_path):
    assert install(circuitpy_drive(tmp_path), "Zoe\u0308, D’Arcy") == 0
    status = boot(files={"settings.toml": settings_of(tmp_path)}).status()
    assert (status["names"], status["problems"]) == (["Zoë", "D'Arcy"], [])


def test_names_are_written_in_their_plain_form(tmp_path, small):
    assert install(tmp_path, " E\u0301milie ,O’Neil,Jo\u00a0& Al") == 0
    assert tomllib.loads(settings_of(tmp_path)) == {
        "CRIB_BOARD": "pico",
        "CRIB_NAME_1": "Émilie",
        "CRIB_NAME_2": "O'Neil",
        "CRIB_NAME_3": "Jo & Al",
    }


def test_only_the_names_that_are_given_are_replaced(tmp_path, small):
    others = 'CRIB_BOARD = "knob"\nCRIB_NAME_3 = "Cy"\n[wifi]\n'
    put(tmp_path, {"settings.toml": f"crib_name_1 = Old\n{others}CRIB_NAME_2 = 'Old'"})
    for _ in range(2):
        assert install(tmp_path, "Ann,Bob") == 0
        assert settings_of(tmp_path) == f'CRIB_NAME_1 = "Ann"\nCRIB_NAME_2 = "Bob"\n{others}'


def test_it_says_whose_wins_a_new_or_swapped_name_takes_over(tmp_path, small, capsys):
    said = []
    for names in ("Ann,Bob", "Ann,Bob", "Bob,Ann,Cy"):
        install(tmp_path, names)
        said.append([line for line in capsys.readouterr().out.splitlines() if "takes over" in line])
    assert said == [
        ["Ann takes over any wins of side 1.", "Bob takes over any wins of side 2."],
        [],
        [
            "Bob takes over Ann's wins, on side 1.",
            "Ann takes over Bob's wins, on side 2.",
            "Cy takes over any wins of side 3.",
        ],
    ]


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("", "two or three names"),
        ("Ann", "two or three names"),
        ("Ann,", "Put quotes round them"),
        ("A,B,C,D", "two or three names"),
        ("Ann,Bartholomew", "'Bartholomew' must be at most 8"),
        ("Ann,Łukasz", "'Łukasz' must be"),
        ('Ann,B"\nx=1', "must be"),
    ],
)
def test_what_the_board_would_refuse_is_refused_first(tmp_path, capsys, names, cause):
    assert install(tmp_path, names) == 2
    error = capsys.readouterr().err
    assert cause in error and error.count("\n") == 1 and not contents(tmp_path)
