"""`cribboard count`, `play`, `boards` and `template`."""

import io
import json
import sys

import pytest
from PIL import Image

from cribboard_sim import sources
from cribboard_sim.cli import main
from direct import Direct
from helpers import play

RECORD = """# Zoë's game
game referee players=2 dealer=1 start=10,20
starter 5H
play 2 10C
play 1 5D
"""
DEAL = "game referee / starter 5H / play 2 KC / play 1 9D / play 2 6S /"
SHOW = DEAL + "go 1 / go 2 / play 1 8H / play 2 QH / play 1 KD / play 2 7C / play 1 9S /"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*words, stdin=b"", **files):
        for name, content in files.items():
            (tmp_path / name).write_bytes(
                content if isinstance(content, bytes) else content.encode()
            )
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin), encoding="utf-8"))
        status = main(list(words))
        out, error = capsys.readouterr()
        if status:
            assert status == 2 and error.count("\n") == 1
            return error
        return [json.loads(line) for line in out.splitlines()] if "--json" in words else out

    return run


@pytest.mark.parametrize(
    ("typed", "points"),
    [
        ("5H 5C 5S JD 5D", 29),
        ("5♥, 5♣️, 5♠, j♦, 5♦", 29),
        ("5 5 5 J 5", 28),
        ("5 5 5 J 5 nobs", 29),
        ("2h 4h 6h 10h KS", 4),
        ("--crib 2h 4h 6h th KS", 0),
        ("2h 4h 9h Kh", 6),
        ("--play 4 6 5", 5),
        ("--play 5 5 5", 8),
    ],
)
def test_count_takes_cards_as_people_type_them(run, typed, points):
    answer = run("count", "--json", *typed.split())
    assert answer[0]["points"] == points == sum(item["points"] for item in answer[0]["items"])


def test_the_version_is_the_firmwares(boot, capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == boot().status()["version"] + "\n"


def test_count_itemises(run):
    assert run("count", "4S", "5H", "6D", "JC", "9C") == (
        "  2  fifteen         4S 5H 6D\n  2  fifteen         5H JC\n  2  fifteen         6D 9C\n"
        "  3  run             4S 5H 6D\n  1  nobs            JC\n 10  in all\n"
    )


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("count 5H 5H 6C 7C 8C", "5H is already out"),
        ("count 10h 9h 2h", "not 3 in all"),
        ("count 5 5 5 5 5", "all four 5s are out"),
        ("count 5X 2 3 4 6", "'5x' is not a card"),
        ("count 2 2 3 4 6 flush", "cannot have flush"),
        ("count --play K K K 2", "make 32, past 31"),
        ("count --crib --play 2", "not allowed with"),
        ("play missing.crib", "missing.crib: No such file"),
        ("play --board pcio x", "no board 'pcio'"),
        ("play --picture x.doc x", "must end in .png"),
        ("template --pitch 0 -o x.svg", "4 to 50 mm"),
        ("template -o no/where.svg", "where.svg: No such file"),
        ("sim --port 99999", "--port must be"),
        ("frobnicate", "invalid choice"),
    ],
)
def test_bad_input_gets_one_line_with_the_cause(run, typed, cause):
    assert cause in run(*typed.split())


def test_count_reads_lines_and_names_a_bad_one(run):
    hands = "A 2 3 4 5\r\n\r\n# none\r\n2 4 6 8 K\r\n"
    assert [hand["points"] for hand in run("count", "--json", stdin=hands.encode("utf-16"))] == [
        7,
        0,
    ]
    assert "line 5: 'x' is not a card" in run("count", stdin=(hands + "x").encode())


def test_play_reports_what_the_firmware_scored(run):
    first, second = run(
        "play", "--json", "a", "b", a=RECORD + "power-cut", b="game pegboard\npeg 1 121"
    )
    assert (
        first.items() >= {"scores": [12, 20], "winner": None, "skunks": [0, 0], "boots": 2}.items()
    )
    assert second == {
        "scores": [121, 0],
        "winner": 1,
        "skunks": [0, 2],
        "presses": 1,
        "detents": 121,
        "boots": 1,
    }


@pytest.mark.parametrize(
    "saved",
    [
        RECORD.encode("utf-8-sig"),
        RECORD.encode("utf-16"),
        RECORD.encode("utf-16-be"),
        RECORD.encode("cp1252"),
        RECORD.replace("\n", "\r\n\r\n"),
        RECORD.replace("\n", "\r"),
        RECORD.upper(),
        RECORD.replace(" ", "\t"),
        RECORD.replace(" ", "\u00a0"),
        RECORD.replace(" ", ", ").replace("=", " = ").replace("10,20", "10, 20"),
    ],
    ids=range(10),
)
def test_a_record_reads_the_same_however_it_was_saved(run, saved):
    assert run("play", "--json", "a", a=saved)[0]["scores"] == [12, 20]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_board_file_reads_the_same_however_it_was_saved(run, encoding):
    text = (
        (sources.BOARDS / "pico.json")
        .read_text(encoding="utf-8")
        .upper()
        .replace("\n", "\r\n")
        .replace("]}\r", "]},\r")
    )
    assert run("play", "--json", "--board", "b", "a", a=RECORD, b=f"// é\n{text}".encode(encoding))[
        0
    ]["scores"] == [12, 20]


def test_files_past_their_limits_are_refused(run):
    assert "limit of 256 KB" in run("play", "a", a=RECORD + "#" * 300_000)
    assert "limit of 16 KB" in run("play", "--board", "b", "a", b=" " * 20_000)
    assert "line 2: not valid JSON" in run("play", "--board", "b", "a", b='{\n"a" 1}')


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("peg 1 2", "a record starts with"),
        ("game pegboard players=5", "players must be from 2 to 4"),
        ("game pegboard start=1", "a score for each of the 2 sides"),
        ("game pegboard target=61 target=121", "given twice"),
        ("game referee players=3 form=five-card", "for two players"),
        ("game pegboard / pgg 1 2", "'pgg' is not one of"),
        ("game pegboard / peg 3 2", "the side must be from 1 to 2"),
        ("game pegboard / peg 1 1,000", "write `peg SIDE POINTS`"),
        ("game pegboard / undo", "nothing to undo"),
        ("game pegboard / starter 5", "this is a pegboard game"),
        ("game pegboard / count 1 2 3 4 5", "a hand in this game has 4 cards"),
        ("game pegboard / count 1 2 3 4 5 6 7", "a hand in this game has 4 cards"),
        ("game pegboard / count 1 2 crib nobs flush", "a crib in this game has 4 cards"),
        ("game pegboard / claim 4", "no hand follows"),
        ("game pegboard / peg 1 121 / peg 2 1", "the game is over"),
        ("game referee / peg 1 2 crib", "the referee is scoring"),
        ("game referee / play 2 5", "the starter comes first"),
        ("game referee / starter 5H / play 1 4", "it is player 2's turn"),
        ("game referee / starter 5H / play 2 5H", "5H is already out"),
        ("game referee / starter 5H / play 2 K / go 1", "any card fits"),
        (DEAL + "play 2 9", "9 makes 34, past 31"),
        (DEAL + "go 1 / go 2 / play 1 3", "renege: player 1 said go at 25"),
        (DEAL + "show 2", "the play is not over"),
        (SHOW + "show 1", "player 2's hand is counted next"),
        (SHOW + "crib A 2 3 4", "player 2's hand is counted next"),
        (SHOW + "show 2 KC 6S QH 7D", "laid 7C, which this hand lacks"),
        (SHOW.replace("KC", "K") + "show 2 KD 6 Q 7", "KD is already out"),
        (SHOW + "show 2 flush", "cannot have flush"),
        (SHOW + "show 2 / show 1 / crib A 2 3 KD", "KD is already out"),
        (SHOW + "show 2 / starter 4", "this deal has its starter"),
    ],
)
def test_a_line_that_breaks_the_rules_is_reported_with_its_number(run, text, cause):
    error = run("play", "a", a=text.replace("/", "\n"))
    assert f"a: line {text.count('/') + 1}: " in error and cause in error


@pytest.mark.parametrize(
    ("text", "scores"),
    [
        (DEAL + "go 1 / go 2 / undo", [0, 0]),
        (DEAL + "go 1 / go 2 / play 1 8 / undo", [0, 1]),
        (SHOW + "go 2 / show 2 / undo / show 2 / show 1 / crib 5C 5D 5S J / go 1 / undo", [6, 8]),
        ("game referee start=119,0 / starter J / go 2 / power-cut / undo", [119, 0]),
        ("game pegboard / peg 1 1 / peg 1 1 / peg 2 0 / undo / undo", [1, 0]),
        ("game pegboard form=five-card dealer=2 start=4,4", [7, 4]),
    ],
)
def test_undo_and_spare_goes_in_a_record(run, text, scores):
    assert run("play", "--json", "a", a=text.replace("/", "\n"))[0]["scores"] == scores


def test_play_saves_a_picture_with_the_peg_lit(run, tmp_path):
    for name, points in (("a", 5), ("b", 6)):
        run("play", "--picture", name + ".png", "r", r=f"game pegboard\npeg 1 {points}")
    first, second = Image.open(tmp_path / "a.png"), Image.open(tmp_path / "b.png")
    assert first.size == second.size > (1000, 400) and first.tobytes() != second.tobytes()


def test_boards_and_template(run, tmp_path):
    assert [line.split()[0] for line in run("boards").splitlines()][:2] == ["pico", "buttons"]
    run("template", "--board", "knob", "--leds-per-metre", "144", "-o", "face.svg")
    assert "every 6.94 mm" in (tmp_path / "face.svg").read_text(encoding="utf-8")


def test_a_counted_hand_may_be_written_as_players_do(run):
    record = "game pegboard\ncount 1 7-8-9-9 6"
    assert run("play", "--json", "a", a=record)[0]["scores"] == [16, 0]


def test_a_new_record_does_not_keep_an_unplayed_head_start():
    rig = Direct()
    play(rig, "game pegboard start=50,20")
    assert play(rig, "game pegboard").status["scores"] == [0, 0]
