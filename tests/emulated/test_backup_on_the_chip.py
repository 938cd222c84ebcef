"""`cribboard restore`, and the backup that it begins with, on real CircuitPython."""

from cable import Cable
from cribboard_sim import cli
from cribboard_sim.backup import console
from helpers import play


def test_the_simulators_game_replaces_the_chips_which_is_saved_first(
    boot, chip, tmp_path, monkeypatch, capsys
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(console, "PATIENCE_S", 300)  # The emulator may be slower than life.
    simulated = boot(circuitpython=None)
    play(simulated, "game pegboard start=120,0 / peg 1 1")
    play(simulated, "game pegboard / peg 2 8")
    (tmp_path / "mine").write_bytes(simulated.flash.image)
    board = chip()
    board.press("side1")
    replaced = bytes(board.flash.image)
    with Cable(board) as cable:
        assert cli.main(["restore", "--port", cable.port, "mine"]) == 0
    assert board.flash.image == simulated.flash.image
    assert (board.status()["scores"], board.status()["wins"]) == ([0, 8], [1, 0, 0])
    assert [path.read_bytes() for path in tmp_path.glob("*.flash")] == [replaced]
    assert capsys.readouterr().out.endswith("Wins: Red 1, Blue 0.\n  Game: Red 0, Blue 8.\n")
