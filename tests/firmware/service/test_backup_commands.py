"""The console's side of a backup."""

import json
from binascii import crc32

import pytest

from cribboard_sim.machine.flash import SECTOR
from drives import put
from helpers import board_data, play


def send(board, image):
    for at in range(0, SECTOR, 32):
        assert board.ask(f"sector {at} {image[at : at + 32].hex()}") == "ok\n"


def test_the_sector_comes_off_whole_and_its_code_then_leaves_the_heap(boot):
    board = boot()
    play(board, "game pegboard / peg 1 8")
    *lines, end = board.ask("backup", "# end of backup").splitlines()
    assert bytes.fromhex("".join(line.split()[2] for line in lines)) == board.flash.image
    assert end == f"# end of backup {crc32(board.flash.image):08x}"
    board.wait(61_000)
    assert "cribboard.service.backup" not in board.machine.run.loader.modules


def test_nothing_is_written_until_all_of_it_has_arrived(boot):
    other, board = boot(), boot()
    play(other, "game pegboard / peg 2 121")
    image, before = bytes(other.flash.image), bytes(board.flash.image)
    send(board, image[:32] + bytes(32) + image[64:])
    assert board.ask(f"restore {crc32(image):08x}").startswith("refused: ")
    assert board.flash.image == before
    send(board, image)
    assert board.ask(f"restore {crc32(image):08x}").startswith("restored\n")
    board.settle()
    assert (board.flash.image, board.status()["wins"]) == (image, [0, 1, 0])


@pytest.mark.parametrize("moved", ["after the safety copy", "after the last line"])
def test_a_move_stops_a_restore(boot, moved):
    image, board = bytes(boot().flash.image), boot()
    board.ask("backup", "# end of backup")
    if moved == "after the safety copy":
        board.press("side1")
    send(board, image)
    if moved == "after the last line":
        board.press("side1")
    assert board.ask(f"restore {crc32(image):08x}").startswith("refused: a move was made")
    assert board.status()["scores"] == [1, 0]


def test_a_restore_ends_the_note_that_is_sounding(boot, tmp_path):
    put(tmp_path, {"loud.json": json.dumps(board_data() | {"buzzer": {"pin": "GP20"}})})
    board = boot(tmp_path / "loud.json")
    image = bytes(board.flash.image)
    send(board, image)
    board.push("undo")
    board.wait(20)
    heard = board.tones
    board.wait(1)
    assert board.tones != heard
    assert board.ask(f"restore {crc32(image):08x}").startswith("restored")
    board.settle()
    assert board.tones[-1][2] < 500


@pytest.mark.parametrize(
    "line", ["sector", "sector 4095 0000", "sector -1 00", "sector 0 0", "restore", "restore x"]
)
def test_a_mistyped_line_is_refused(boot, line):
    assert boot().ask(line).startswith("refused: ")
