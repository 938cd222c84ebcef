"""`cribboard restore`, and the backup that it begins with, on real CircuitPython."""

import os

import pytest

from cable import Cable
from cribboard_sim import cli
from cribboard_sim.backup import console
from helpers import play

UF2 = os.environ.get("CIRCUITPYTHON_UF2")
pytestmark = pytest.mark.skipif(not UF2, reason="needs CIRCUITPYTHON_UF2: see docs/testing.md")


def test_the_simulators_game_replaces_the_picos_which_is_saved_first(
    boot, tmp_path, monkeypatch, capsys
):
    from workshop.pico import Pico

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(console, "PATIENCE_S", 300)  # The emulator is much slower than life.
    simulated = boot()
    play(simulated, "game pegboard start=120,0 / peg 1 1")
    play(simulated, "game pegboard / peg 2 8")
    (tmp_path / "mine").write_bytes(simulated.flash.image)
    with Pico(UF2, timed=False) as board:
        board.ready().wait(1000)
        board.press("side1")
        replaced = board.flash()
        with Cable(board) as cable:
            assert cli.main(["restore", "--port", cable.port, "mine"]) == 0
        assert board.flash() == simulated.flash.image
        assert (board.status()["scores"], board.status()["wins"]) == ([0, 8], [1, 0, 0])
        assert "Traceback" not in board.console
    assert [path.read_bytes() for path in tmp_path.glob("*.flash")] == [replaced]
    assert capsys.readouterr().out.endswith("Wins: Red 1, Blue 0.\n  Game: Red 0, Blue 8.\n")
