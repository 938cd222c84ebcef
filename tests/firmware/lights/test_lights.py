import itertools

import pytest

from cribboard.lights.inks import FRONT, HUES, TRACK
from cribboard.lights.output import PEAKS, Output
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.records import reader
from direct import Chain
from helpers import enter, play


def film(board, track, ms):
    frames = []
    board.circuit.on_frame = lambda: frames.append(board.lit(track))
    board.wait(ms)
    board.circuit.on_frame = lambda: None
    return frames


def runner(frames, still):
    moving = [
        {hole: sum(colour) for hole, colour in frame.items() if hole not in still}
        for frame in frames
    ]
    return [max(frame, key=frame.get) for frame in moving if frame]


def test_the_back_peg_runs_past_the_front_one_and_undo_runs_it_back(boot):
    board = boot()
    play(board, "game pegboard / peg 1 5 / peg 1 5")
    board.settle()
    board.turn(8)
    board.press("side1")
    frames = film(board, 1, 1400)
    path = runner(frames, {10, 60, 90})
    assert path == sorted(path) and set(path) >= set(range(6, 19)) - {10}
    assert any(12 in frame and 13 in frame for frame in frames)  # it fades from hole to hole
    assert not film(board, 1, 2000)

    board.push("undo")
    path = runner(film(board, 1, 1400), {10, 60, 90})
    assert path == sorted(path, reverse=True) and (path[0], path[-1]) == (18, 5)
    assert board.front_peg(1) == 10


def test_the_longest_move_is_at_rest_in_time_and_input_never_waits_for_it(boot):
    board = boot()
    board.turn(119)
    board.press("side1", "side2")
    assert board.status()["scores"] == [119, 1]
    board.wait(1300)
    assert board.front_peg(1) == 119
    assert not film(board, 1, 1000)


def test_a_win_a_skunk_a_double_skunk_and_a_29_each_look_their_own_way(boot):
    films = set()
    for game in (
        "start=100,100 / peg 1 29",
        "start=100,80 / peg 1 29",
        "start=100,50 / peg 1 29",
        "/ count 1 5 5 5 J 5 nobs",
    ):
        board = boot()
        play(board, "game pegboard " + game)
        board.settle()
        frames = film(board, 2, 4000)
        assert len(frames) > 20 and not film(board, 2, 1000)
        assert board.circuit.peak_ma <= 500
        films.add(
            frozenset(colour for frame in frames for colour in frame.values()) | {len(frames[5])}
        )
    assert len(films) == 4


def test_at_the_lowest_brightness_pegs_ghosts_and_marks_still_differ(boot):
    board = boot()
    driver = play(board, "game pegboard players=3 start=10,20,30 / peg 1 2 / peg 2 2 / peg 3 2")
    driver.menu("brightness")
    enter(driver, "brightness brightness back")
    board.turn(3)
    board.settle()
    for track, start in ((1, 10), (2, 20), (1, 30)):
        front, ghost, back, mark = (
            sum(board.lit(track)[hole]) for hole in (start + 2, start + 5, start, 90)
        )
        assert front >= 1.8 * ghost and ghost >= 1.4 * back and back >= 2 * mark > 0


def test_the_third_side_stays_in_sight_when_it_shares_a_hole(boot):
    board = boot()
    play(board, "game pegboard players=3 start=20,20,20")
    seen = set()
    for _ in range(8):
        board.wait(250)
        seen.add((board.lit(1)[20], board.lit(2)[20]))
    red, blue, white = (104, 8, 0), (0, 23, 104), (36, 36, 36)
    assert seen == {(red, white), (white, blue)}


def test_the_match_the_crib_and_the_turn_are_on_the_lights(boot, recorded):
    board, setup = boot(), reader.parse("game pegboard players=3").setup
    setup.match_length = 5
    driver = Driver(board)
    driver.start(setup)
    driver.choose(70, side=0)
    driver.choose(80, side=1)
    driver.choose(121)
    enter(driver, "3 winner mode start 4")
    board.settle()
    recorded(board, "the third side leads 2-0-0, side 1 deals, side 2 is to play")
    assert sum(board.lit(1)[69]) > 3 * sum(board.lit(1)[70]) > 0


def test_the_traditional_board_shows_its_lap(boot, recorded):
    board = boot("traditional")
    play(board, "game pegboard / peg 1 58 / peg 2 58 / peg 1 9")
    board.settle()
    recorded(board, "side 1 is on its second lap")
    assert (board.front_peg(1), board.front_peg(2)) == (7, 58)
    play(board, "game pegboard target=61 / peg 2 61")
    board.settle()
    assert board.front_peg(2) == 61


def test_with_no_screen_the_lights_ask_the_questions(boot, recorded):
    def note(caption):
        board.wait(1000 - board.machine.now % 1000 + 300)
        recorded(board, caption)

    board = boot("knob")
    driver = play(board, "game pegboard / peg 1 20")
    driver.press("ok")
    enter(driver, "K 6 7")
    driver.select("9")
    note("the starter and two cards, with a nine on the dial")
    enter(driver, "8 9")
    note("the count: 8")
    driver.press("ok")
    driver.select("2")
    note("for side 2")
    driver.press("ok")
    driver.menu("new")
    driver.select("form")
    note("setting up")


def test_left_alone_it_dims_then_sleeps_and_waking_it_pegs_nothing(boot):
    board = boot()
    app = board.machine.run.loader.modules["cribboard.app"]
    assert (app.DIM_AFTER_MS, app.SLEEP_AFTER_MS) == (180_000, 900_000)
    app.DIM_AFTER_MS, app.SLEEP_AFTER_MS = 3000, 6000
    board.press("side1")
    board.settle()
    bright = sum(board.lit(1)[1])
    board.wait(2000)
    assert 0 < sum(board.lit(1)[1]) < bright / 2 and board.circuit.panel.contrast < 20
    board.press("side1")
    assert board.status()["scores"] == [2, 0]
    for wake in (
        lambda: board.press("side1"),
        lambda: board.hold("side2"),
        lambda: board.press("undo"),
        lambda: board.turn(1),
    ):
        board.wait(6500)
        assert (board.lit(1), board.lit(2), board.circuit.panel.on) == ({}, {}, False)
        wake()
        board.wait(300)
        assert (board.status()["moves"], board.status()["selection"]) == (2, 0)
        assert board.front_peg(1) == 2 and "Red" in board.screen()


@pytest.mark.parametrize("supply", [322, 500, 2000])
def test_no_frame_passes_the_budget_however_much_is_lit(supply):
    build, chain = boardfile.load("pico").build, Chain(242)
    build.options["supply_ma"] = supply
    output = Output(build, lambda *_: chain)
    for hue, holes, peak in itertools.product(range(len(HUES)), (1, 3, 40, 121), PEAKS):
        output.show(
            {
                track * TRACK + 1 + hole: hue << 8 | FRONT
                for track in (0, 1)
                for hole in range(holes)
            },
            peak,
        )
        assert 302 + chain.load * 20 / 255 <= supply
        assert chain.load or holes > 3


def test_the_budget_holds_between_one_chains_frame_and_the_next():
    build, chains, loads = boardfile.load("three-track").build, [], []

    class Watched(Chain):
        def show(self):
            super().show()
            loads.append(sum(chain.load for chain in chains))

    output = Output(build, lambda _, length, __: chains.append(Watched(length)) or chains[-1])
    for track in (2, 0, 1, 0, 2, 1):
        output.show({track * TRACK + hole: FRONT for hole in range(1, 20)}, PEAKS[-1])
    assert 490 < build.dark_ma() + max(loads) * 20 / 255 <= 500


def test_pegs_only_leaves_the_pegs_and_the_ghosts(boot):
    board = boot()
    Driver(board).menu("lights")
    board.power_cut()
    play(board, "game referee / starter J")
    board.turn(5)
    board.settle()
    assert (set(board.lit(1)), board.lit(2)) == ({2}, {})
    board.press("undo")
    play(board, "game pegboard / peg 1 2")
    board.turn(5)
    board.settle()
    assert (set(board.lit(1)), set(board.lit(2))) == ({2, 7}, {5})
