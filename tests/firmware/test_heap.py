"""What stays loaded. The emulated Pico weighs it; without one, its compiled size stands guard."""

import ast
from functools import cache

import pytest

from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.install import precompile
from helpers import enter, needs, play, precompiled, take_a_turn

FILES = sources.firmware_files()
# In bytes of .mpy. Each takes about 1.7 of the Pico's heap: see docs/performance.md.
BUDGETS = {"pegboard": 66_500, "referee": 69_000, "solo": 67_500}
MOST_WITH_ANYTHING_OPEN = 78_000


def loaded(board):
    names = (name.replace(".", "/") for name in board.machine.run.loader.modules)
    return {name: FILES[f"lib/{name}.py"] for name in names if f"lib/{name}.py" in FILES}


def size(modules):
    return sum(len(precompiled()[f"lib/{name}.mpy"]) for name in modules)


@cache
def imports_of(path):
    names = set()
    for node in ast.parse(path.read_text()).body:
        if isinstance(node, ast.ImportFrom):
            names |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    files = {name.replace(".", "/") for name in names}
    return {name for name in files if f"lib/{name}.py" in FILES}


def assert_whole(modules):
    """A module that one of them imports would stay on the heap unseen, and be loaded again."""
    for name, path in modules.items():
        assert imports_of(path) <= modules.keys(), name


def at_rest(board):
    board.ask("memory")
    board.wait(1500)
    board.ask("memory")
    return loaded(board)


def in_play(boot, way, build="pico"):
    board = boot(build)
    driver = play(
        board, "game referee / starter 5" if way == "referee" else "game pegboard / peg 1 5"
    )
    if way == "solo":
        driver.play_the_board()
        while not driver.asks("lay"):
            take_a_turn(driver)
    return board


@pytest.mark.parametrize("way", BUDGETS)
def test_what_stays_loaded_is_within_its_budget_and_whole(boot, way):
    needs(precompile.available(), "mpy-cross")
    resident = at_rest(in_play(boot, way))
    assert BUDGETS[way] - 3000 < size(resident) <= BUDGETS[way]
    assert_whole(resident)


@pytest.mark.parametrize("build", ["pico", "keypad", "knob"])
def test_players_who_never_pause_do_not_pile_the_heap_up(boot, build):
    needs(precompile.available(), "mpy-cross")
    board, sizes = boot(build), []
    press = board.press

    def press_and_weigh(*controls):
        press(*controls)
        assert_whole(loaded(board))
        sizes.append(size(loaded(board)))

    board.press = press_and_weigh
    driver = play(board, "game referee start=119,0 / starter J")
    for item, choices in (("notebook", "totals"), ("results", ""), ("test", ""), ("new", "")):
        driver.menu(item)
        enter(driver, choices)
        board.hold("ok")
        driver = Driver(board)
    driver = play(board, "game pegboard / count 1 5 5 5 J 5 nobs / peg 2 121 / undo")
    if board.board.build.screen:
        driver.menu("coach")
        enter(driver, "throw mine 2 3 4 5 6 7")
        board.hold("ok")
        driver = Driver(board)
        driver.play_the_board()
        while driver.status["moves"] < 14:
            take_a_turn(driver)
    assert max(sizes) <= MOST_WITH_ANYTHING_OPEN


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
    assert "cribboard/ui/flows/hands" in loaded(board)
    Driver(board).menu("notebook")
    assert "cribboard/ui/flows/hands" not in loaded(board)
    board.hold("ok")
    assert board.status() == before
    board.press("undo")
    assert board.status()["moves"] == before["moves"] and not board.machine.tracebacks


def test_no_file_is_too_large_to_compile_when_it_is_opened(boot):
    """From source, that takes over three times the file's size in heap."""
    always = at_rest(in_play(boot, "pegboard")).keys() & at_rest(in_play(boot, "solo")).keys()
    for name, path in FILES.items():
        later = name.endswith(".py") and name[4:-3] not in always
        assert not later or path.stat().st_size <= (8500 if "rules/deal" in name else 6500), name


def test_whatever_is_opened_is_dropped_after(boot):
    board = in_play(boot, "pegboard")
    before = at_rest(board)
    assert not any("config" in name or "referee" in name or "menu" in name for name in before)
    for item, choices in (("notebook", "totals"), ("coach", "practice"), ("new", ""), ("test", "")):
        driver = Driver(board)
        driver.menu(item)
        enter(driver, choices)
        assert len(loaded(board).keys() - before.keys()) > 1
        board.hold("ok")
    play(board, "game referee start=119,0 / starter J / undo / mode pegboard")
    assert at_rest(board).keys() == before.keys()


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
