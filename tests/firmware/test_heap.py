"""What is loaded. The emulated Pico weighs it; without one, its compiled size stands guard."""

import ast

import pytest

from cribboard_sim.driving.driver import Driver
from helpers import enter, firmware_sources, play, precompiled, take_a_turn
from tour import tour

# In bytes of .mpy, the console's own commands included. See docs/performance.md.
PEAK = 77_000
SLOW_OPPONENT = """
import time
def choose_card(*given, **known):
    print("thinking")
    while True:
        time.sleep(0.02)
        yield
"""


def loaded(board):
    return {name for name in board.machine.run.loader.modules if name.startswith("cribboard.")}


def size(modules):
    return sum(len(precompiled().get(f"lib/{name.replace('.', '/')}.mpy", "")) for name in modules)


@pytest.mark.parametrize("build", ["pico", "keypad"])
def test_the_code_on_the_heap_stays_under_its_peak(boot, build):
    board, sizes = boot(build), []
    status = board.status

    def weigh_and_ask():
        sizes.append(size(loaded(board)))
        return status()

    board.status = weigh_and_ask
    tour(board)
    assert max(sizes) <= PEAK


@pytest.mark.parametrize(
    "game", ["pegboard", "referee / starter 5 / play 2 K / play 1 Q / play 2 J"]
)
def test_a_half_made_entry_leaves_the_heap_under_a_menu_and_comes_back(boot, game):
    board = boot()
    driver = play(board, "game " + game)
    if driver.asks("peg"):
        driver.press("ok")
    driver.choose("4")
    board.turn(1)
    before = board.status()
    assert "cribboard.ui.flows.hands" in loaded(board)
    Driver(board).menu("notebook")
    assert "cribboard.ui.flows.hands" not in loaded(board)
    board.hold("ok")
    assert board.status() == before
    board.press("undo")
    assert board.status()["moves"] == before["moves"]


def test_no_attribute_is_deleted_since_a_board_would_keep_its_value_on_the_heap():
    assert not [
        (path, node.lineno)
        for path, text in firmware_sources().items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Del)
    ]


def test_whatever_is_opened_is_dropped_after(boot):
    def files():
        board.wait(400)
        return {name for name in loaded(board) if size([name])}

    board = boot()
    before = files()
    assert not any("config" in name or "referee" in name or "menu" in name for name in before)
    for item, choices in (("notebook", "totals"), ("coach", "practice"), ("new", "")):
        driver = Driver(board)
        driver.menu(item)
        enter(driver, choices)
        assert len(files() - before) > 1
        board.hold("ok")
        assert files() == before


def test_a_game_is_started_with_no_menu_on_the_heap(boot):
    board, during = boot(), []
    driver = play(board, "game pegboard / peg 1 121")
    enter(driver, "winner")
    board.flash.on_write = lambda _: during.extend(loaded(board))
    enter(driver, "start")
    assert "cribboard.saving.games" in during and "cribboard.ui.items" not in during


def test_the_menu_is_loaded_during_its_hold_and_a_slow_tap_costs_only_time(boot):
    board = boot()
    board.turn(5)
    board.hold("ok", 900)
    assert "cribboard.ui.flows.menu" in loaded(board)
    board.press("side2")
    assert "cribboard.ui.flows.menu" not in loaded(board)
    assert board.status()["scores"] == [0, 5]


def test_no_page_is_on_the_heap_while_the_opponent_thinks_yet_the_screen_keeps_up(boot):
    board, pages_loaded = boot(on=False), []
    board.files["lib/cribboard/coach/laying.py"] = SLOW_OPPONENT
    board.power_on()
    driver = Driver(board)
    driver.play_the_board("best")
    while "thinking" not in board.console:
        take_a_turn(driver)
    for _ in range(3):
        board.turn(1)
        board.wait(300)
        pages_loaded += [name for name in loaded(board) if name.endswith(("_pages", "words"))]
        assert "The board's turn" in board.screen()
    assert not pages_loaded
    board.hold("ok")
    board.wait(300)
    assert "Learn and play" in board.screen()


@pytest.mark.parametrize(
    ("build", "game"),
    [
        ("pico", "pegboard"),
        ("knob", "referee"),
        ("keypad", "pegboard / peg 1 121"),
        ("duo", "referee"),
    ],
)
def test_a_board_at_rest_loads_nothing_again_and_again(boot, build, game):
    board = boot(build)
    play(board, "game " + game)
    board.wait(9000)
    before = dict(board.machine.run.loader.modules)
    board.wait(2000)
    assert board.machine.run.loader.modules == before
