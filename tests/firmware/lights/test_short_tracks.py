"""Tracks that go twice round, and tracks with no finish hole."""

import random

import pytest

from bare import folded_strip, parsed
from direct import Direct
from helpers import play
from oracle import RandomGame


def brightest(lit):
    most = max(map(sum, lit.values()))
    return sorted(hole for hole, colour in lit.items() if sum(colour) == most)


@pytest.mark.parametrize("holes", [120, 60])
def test_with_no_finish_hole_the_last_five_show_the_win(boot, holes):
    board, last_five = boot(parsed(folded_strip(holes))), list(range(holes - 4, holes + 1))
    play(board, "game pegboard / peg 2 100 / peg 1 110 / peg 1 10")
    board.settle()
    assert brightest(board.lit(1)) == [holes]
    before = board.lit(1)
    board.turn(1)
    board.wait(100)
    assert [hole for hole in last_five if board.lit(1)[hole] != before.get(hole)] == last_five[:4]
    board.press("side1")
    board.wait(6000)
    assert brightest(board.lit(1)) == last_five and brightest(board.lit(2)) == [100 % holes]
    board.power_cut()
    board.wait(1000)
    assert brightest(board.lit(1)) == last_five and board.status()["winner"] == 1
    assert not board.machine.tracebacks


@pytest.mark.parametrize(
    ("holes", "form", "target"), [(120, "two", 121), (60, "three", 121), (60, "two", 61)]
)
def test_a_refereed_game_stays_on_the_tracks(holes, form, target):
    game = RandomGame(random.Random(holes), form, target)
    board = Direct(parsed(folded_strip(holes)))
    assert play(board, game.text).status["scores"] == game.scores
    for _ in range(100):
        board.wait(100)


@pytest.mark.parametrize("holes", [61, 60])
@pytest.mark.parametrize("side", [1, 2, 3])
def test_no_sides_72_looks_like_12(boot, holes, side):
    board, pictures = boot(parsed(folded_strip(holes))), []
    for score in (12, 72):
        scores = [score if number == side else 40 for number in (1, 2, 3)]
        play(board, "game pegboard players=3 start={},{},{}".format(*scores))
        board.settle()
        pictures.append({track: board.lit(track) for track in (1, 2)})
    for track in (1, 2) if side == 3 else (side,):
        first_lap, second_lap = (picture[track] for picture in pictures)
        fives = set(range(3 if side == 3 else 5, 61, 5))
        assert fives <= second_lap.keys() and len(fives & first_lap.keys()) < 5
        assert first_lap[12] == second_lap[12]


def test_a_figure_of_the_results_shows_its_lap(boot):
    board = boot(parsed(folded_strip(60)))
    driver = play(board, "game pegboard / peg 1 84 / peg 2 12")
    driver.menu("results")
    driver.select("margin")
    board.settle()
    assert {12, *range(5, 56, 5)} <= board.lit(1).keys() and 25 not in board.lit(2)
