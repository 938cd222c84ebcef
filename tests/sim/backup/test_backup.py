"""`cribboard backup` and `restore`, through a pseudo-terminal to the simulated board."""

import errno
import os
import random
from datetime import date
from pathlib import Path
from types import SimpleNamespace

import pytest

from cable import Cable, Pulled
from cribboard.saving.slots import MAGIC, seal_header
from cribboard_sim import cli, sources
from cribboard_sim.backup import contents, files
from cribboard_sim.machine.flash import SECTOR
from helpers import SAVED, play
from stores import released

NAMES = 'CRIB_NAME_1 = "Zoë"\nCRIB_NAME_2 = "Bob"'
BEFORE = "cribboard-2031-02-03-before-restore.flash"
CHOKES_ON_A_SCORE_OF_1 = """
_step = App.step
def step(self, now, inputs):
    1 / (self.table.game.scores()[0] - 1)
    return _step(self, now, inputs)
App.step = step
"""


@pytest.fixture(autouse=True)
def today(monkeypatch):
    monkeypatch.setattr(files, "date", SimpleNamespace(today=lambda: date(2031, 2, 3)))


@pytest.fixture
def board(boot):
    board = boot(settings=NAMES)
    board.press("side1", "side2", "side1")
    return board


def on_disk():
    return {path.name: path.read_bytes() for path in Path().iterdir()}


def test_a_backup_moves_the_notebook_and_the_game_to_another_board(boot, board, run):
    old = boot(settings=NAMES)
    play(old, "game pegboard start=0,120 / peg 2 1")
    play(old, "game pegboard / peg 1 8 / peg 2 3")
    with Cable(old) as cable:
        assert run("backup", "--port", cable.port, "-o", "mine") == (
            "Saved the board to mine.\n  Wins: Zoë 0, Bob 1.\n  Game: Zoë 8, Bob 3.\n"
        )
    replaced = bytes(board.flash.image)
    with Cable(board) as cable:
        assert run("restore", "--port", cable.port, "mine") == (
            f"Saved what was on the board to {BEFORE}.\n"
            "  Wins: Zoë 0, Bob 0.\n  Game: Zoë 2, Bob 1.\n"
            "Restored mine.\n  Wins: Zoë 0, Bob 1.\n  Game: Zoë 8, Bob 3.\n"
        )
    assert on_disk() == {"mine": old.flash.image, BEFORE: replaced}
    assert board.flash.image == old.flash.image
    board.press("undo")
    assert (board.status()["scores"], board.status()["wins"]) == ([8, 0], [0, 1, 0])


def test_no_file_is_overwritten(board, run):
    Path("cribboard-2031-02-03.flash").write_bytes(b"mine")
    with Cable(board) as cable:
        assert "exists already" in run("backup", "-o", *on_disk(), "--port", cable.port, fails=True)
        run("backup", "--port", cable.port)
    assert on_disk() == {
        "cribboard-2031-02-03.flash": b"mine",
        "cribboard-2031-02-03-2.flash": board.flash.image,
    }


def test_a_version_1_image_restores(board, run):
    Path("old").write_bytes(released(1))
    with Cable(board) as cable:
        run("restore", "--port", cable.port, "old")
    assert board.record() == (SAVED / "version-1.crib").read_text(encoding="utf-8")


def test_a_half_typed_line_a_title_and_a_move_do_not_spoil_the_copy(board, run):
    moves = ["side2"]

    def interrupt(text):
        if "sector 2048 " in text and moves:
            board.press(moves.pop())
        return text.replace("sector 64 ", "\x1b]0;🐍code.py | 10.2.1\x1b\\sector 64 ")

    board.type("stat")
    with Cable(board, interrupt) as cable:
        assert "Game: Zoë 2, Bob 2." in run("backup", "--port", cable.port, "-o", "mine")
    assert on_disk() == {"mine": board.flash.image}


@pytest.mark.parametrize(
    "spoil",
    [lambda text: text.replace("ff\n", "fe\n"), lambda text: text.replace("sector 32 ", "")],
)
def test_a_copy_that_keeps_failing_its_check_is_not_saved(board, run, spoil):
    with Cable(board, spoil) as cable:
        assert "failed its check" in run("backup", "--port", cable.port, fails=True)
    assert not on_disk()


@pytest.mark.parametrize(
    ("at", "said"),
    [
        ("backup", "lost the connection"),
        ("sector 4064 ", "as it was"),
        ("restore", "restore again"),
    ],
)
def test_a_pulled_cable_leaves_the_board_as_it_was(board, run, at, said):
    def pull(text):
        if at in text:
            raise Pulled
        return text

    Path("new").write_bytes(released(2))
    before = bytes(board.flash.image)
    with Cable(board, incoming=pull) as cable:
        assert said in run("restore", "--port", cable.port, "new", fails=True)
    assert board.flash.image == before and board.status()["scores"] == [2, 1]
    assert on_disk().get(BEFORE) == (None if at == "backup" else before)


def test_an_image_that_is_spoilt_on_the_way_is_not_written(board, run):
    Path("new").write_bytes(released(2))
    before = bytes(board.flash.image)
    with Cable(board, incoming=lambda text: text.replace("4064 ff", "4064 fe")) as cable:
        assert "the board refused: " in run("restore", "--port", cable.port, "new", fails=True)
    assert board.flash.image == before


def test_nothing_is_sent_unless_what_was_there_is_on_the_disk(board, run, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    Path("new").write_bytes(released(2))
    monkeypatch.setattr(os, "fsync", full)
    with Cable(board) as cable:
        assert "No space left" in run("restore", "--port", cable.port, "new", fails=True)
    assert "sector" not in cable.typed and on_disk().keys() == {"new"}


def test_a_board_that_its_game_has_stopped_is_backed_up_and_restored(boot, board, run):
    app = (sources.FIRMWARE / "app.py").read_text(encoding="utf-8") + CHOKES_ON_A_SCORE_OF_1
    stopped = boot(files={"lib/cribboard/app.py": app}, settings=NAMES)
    stopped.press("side1")
    stopped.wait(1000)
    assert "Stopped" in stopped.screen() and stopped.tracebacks
    image = bytes(stopped.flash.image)
    Path("new").write_bytes(board.flash.image)
    with Cable(stopped) as cable:
        report = run("restore", "--port", cable.port, "new")
    assert "Game: Red 1, Blue 0.\nRestored" in report and report.endswith("Zoë 2, Bob 1.\n")
    assert on_disk()[BEFORE] == image and stopped.status()["scores"] == [2, 1]


def test_an_image_that_cannot_be_read_here_is_still_saved(board, run, monkeypatch):
    monkeypatch.setattr(contents, "Store", lambda journal: 1 / 0)
    with Cable(board) as cable:
        assert "fail with ZeroDivisionError" in run("backup", "--port", cable.port, "-o", "mine")
    assert on_disk() == {"mine": board.flash.image}


@pytest.mark.parametrize(
    ("image", "cause"),
    [
        (b"", "exactly 4096 bytes"),
        (released(2) + b"\n", "exactly 4096 bytes"),
        (b"\xff" * SECTOR, "holds no game"),
        (bytes(SECTOR), "holds no game"),
        (MAGIC + random.Random(0).randbytes(SECTOR - 3), "holds no game"),
        (seal_header(MAGIC + b"\x63\0").ljust(SECTOR, b"\xff"), "newer firmware"),
    ],
    ids=["empty", "long", "blank", "zeros", "noise", "newer"],
)
def test_a_file_that_is_no_saved_sector_is_refused_before_the_port_is_opened(run, image, cause):
    Path("bad").write_bytes(image)
    assert cause in run("restore", "--port", "missing", "bad", fails=True)
    assert on_disk().keys() == {"bad"}


def test_a_third_side_a_win_and_damage_are_reported(boot):
    board = boot("three-track")
    play(board, "game pegboard players=3 start=0,0,120 / peg 1 4 / peg 3 1")
    image = bytearray(board.flash.image)
    image[0] ^= 1
    standing, game, damage = contents.Contents(bytes(image)).describe(["Ann", "Bob"])
    assert standing == "Wins: Ann 0, Bob 0, White 1." and "damaged" in damage
    assert game == "Game: Ann 4, Bob 0, White 121, won by White."


def test_a_game_against_the_board_hides_neither_the_table_game_nor_a_name(boot, run):
    board = boot("three-track", settings=NAMES + '\nCRIB_NAME_3 = "Cy"')
    play(board, "game pegboard players=3 start=0,0,120 / peg 3 1")
    play(board, "game pegboard players=3 / peg 2 8").play_the_board()
    with Cable(board) as cable:
        assert run("backup", "--port", cable.port).splitlines()[1:] == [
            "  Wins: Zoë 0, Bob 0, Cy 1.",
            "  Game: Zoë 0, Bob 8, Cy 0.",
            "  Against the board: Zoë 0, Board 0.",
        ]


def test_a_backup_of_a_board_that_is_not_saving_is_kept_and_is_no_success(board, capsys, run):
    board.flash.worn = set(range(SECTOR))
    board.press("side2")
    with Cable(board) as cable:
        assert cli.main(["backup", "--port", cable.port, "-o", "mine"]) == 2
    out, error = capsys.readouterr()
    assert "The board says: Saving failed" in out and "lacks its latest moves" in error
    assert on_disk() == {"mine": board.flash.image}


def test_a_name_that_ends_in_a_slash_is_a_folder(board, run):
    with Cable(board) as cable:
        run("backup", "--port", cable.port, "-o", "newdir/")
    assert Path("newdir/cribboard-2031-02-03.flash").read_bytes() == board.flash.image


def test_a_move_during_a_restore_stops_it(board, run):
    def interrupt(text):
        if "sector 2048 " in text:
            board.press("side2")
        return text

    Path("new").write_bytes(released(2))
    with Cable(board, incoming=interrupt) as cable:
        assert "a move was made" in run("restore", "--port", cable.port, "new", fails=True)
    assert board.status()["scores"] == [2, 2]
