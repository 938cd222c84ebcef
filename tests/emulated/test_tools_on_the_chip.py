"""The zip and `cribboard backup`, against real CircuitPython."""

import io
import zipfile

import pytest

from cable import Cable
from cribboard_sim import cli
from cribboard_sim.backup import console
from cribboard_sim.exact import fat
from cribboard_sim.install.archive import zipped


def drag(board, archive):
    """Copy a zip's files onto the drive, each over any that is there, and switch on."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        files = {name: opened.read(name) for name in sorted(opened.namelist())}
    machine, drive = board.machine, slice(board.machine.drive_start, None)
    board.power_off()
    machine.files, machine.copied = dict, {}
    machine.memory[drive] = fat.changed(machine.memory[drive], files)
    start = board.console_length()
    board.power_on()
    board.wait_for("is ready", start)


def test_a_zip_pegs_a_game_and_a_newer_one_keeps_it(boot):
    board = boot("strip", on=False)
    drag(board, zipped("strip", {"name_1": "Zoë"}))
    board.turn(3)
    board.press("side2")
    drag(board, zipped("strip"))
    board.settle()
    assert board.front_peg(2) == 3
    board.turn(121)
    board.press("side1")
    status = board.status()
    assert (status["scores"], status["wins"]) == ([121, 3], [1, 0, 0])
    assert (status["names"], status["problems"]) == (["Zoë", "Blue"], [])


@pytest.fixture
def backup(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(console, "PATIENCE_S", 300)  # The emulator may be slower than life.

    def backup(board):
        with Cable(board) as cable:
            return cli.main(["backup", "--port", cable.port]), "".join(capsys.readouterr())

    return backup


@pytest.mark.parametrize("keys", ["\x03", "\x03\r", "\x03\r\x01"], ids=["ended", "REPL", "raw"])
def test_a_board_that_an_editor_has_stopped_is_started_and_backed_up(boot, backup, keys):
    board = boot()
    board.press("side2")
    for key in keys:
        board.type(key)
        board.wait(700)
    assert "KeyboardInterrupt" in board.tracebacks[0]
    status, said = backup(board)
    assert status == 0 and "Game: Red 0, Blue 1." in said


def test_firmware_that_circuitpython_refuses_is_named_as_the_trouble(boot, backup):
    board = boot(files={"lib/neopixel.mpy": b"C\x05\x00\x1f"}, on=False)
    board.machine.power_on()
    board.wait_for("Code done running")
    status, said = backup(board)
    assert status == 2 and "refuses the firmware: run `cribboard install`" in said
    assert "incompatible" in board.tracebacks[0]
