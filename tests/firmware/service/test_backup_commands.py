"""The console's side of a backup."""

from binascii import crc32

import pytest

from cribboard_sim.machine.flash import SECTOR
from helpers import play


def send(board, image):
    for at in range(0, SECTOR, 32):
        assert board.ask(f"sector {at} {image[at : at + 32].hex()}") == "ok\n"


def test_the_sector_comes_off_whole_and_its_code_leaves_the_heap(boot):
    board = boot()
    play(board, "game pegboard / peg 1 8")
    *lines, end = board.ask("backup", "# end of backup").splitlines()
    assert bytes.fromhex("".join(line.split()[2] for line in lines)) == board.flash.image
    assert end == f"# end of backup {crc32(board.flash.image):08x}"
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


@pytest.mark.parametrize(
    "line", ["sector", "sector 4095 0000", "sector -1 00", "sector 0 0", "restore", "restore x"]
)
def test_a_mistyped_line_is_refused(boot, line):
    assert boot().ask(line).startswith("refused: ")
