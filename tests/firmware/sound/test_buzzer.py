"""The optional piezo."""

import json

import pytest

from cribboard_sim.driving.driver import Driver
from helpers import board_data, play


@pytest.fixture
def board(boot, tmp_path):
    path = tmp_path / "buzzing.json"
    path.write_text(json.dumps(board_data() | {"buzzer": {"pin": "GP16"}}), encoding="utf-8")
    return boot(path)


def heard(board, act):
    before = len(board.tones)
    act()
    board.settle()
    return board.tones[before:]


def test_a_tick_a_hole_a_low_note_for_a_refusal_and_a_tune_for_a_win(board):
    ((_, low, length),) = heard(board, lambda: board.press("undo"))
    assert 500 <= low < 1000 and 150 < length < 300
    ticks = heard(board, lambda: play(board, "game pegboard / peg 1 8"))
    assert len(ticks) == 8 and all(hertz > low and ms < 40 for _, hertz, ms in ticks)
    tune = heard(board, lambda: Driver(board).choose(121, 1))
    assert len({hertz for _, hertz, _ in tune}) == 4 and sum(ms for *_, ms in tune) < 1000


def test_the_menu_silences_it_for_good(board):
    Driver(board).menu("sound")
    board.power_cut()
    board.press("undo", "side1")
    board.settle()
    assert (board.tones, board.status()["scores"]) == ([], [1, 0])


def test_it_delays_no_frame_and_a_build_without_one_loads_nothing(board, boot):
    plain, times = boot(), []
    for each in (board, plain):
        times.append([])
        each.circuit.on_frame = lambda each=each: times[-1].append(each.machine.now)
        play(each, "game pegboard / peg 1 20")
        each.settle()
    assert times[0] == pytest.approx(times[1], abs=4) and len(times[0]) > 40
    assert not any("sound" in name or "buzzer" in name for name in plain.machine.run.loader.modules)
