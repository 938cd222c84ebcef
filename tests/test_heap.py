"""What stays loaded. The emulated Pico weighs it; without one, its compiled size stands guard."""

import ast

import pytest

from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.install import precompile
from helpers import enter, needs, play, take_a_turn

# In bytes of .mpy. Each takes about 1.7 of the Pico's heap: see docs/performance.md.
BUDGETS = {"pegboard": 69_500, "referee": 72_000, "solo": 74_000}


def loaded(board):
    names = (name.replace(".", "/") for name in board.machine.run.loader.modules)
    files = sources.firmware_files()
    return {name: files[f"lib/{name}.py"] for name in names if f"lib/{name}.py" in files}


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
    size = sum(len(precompile.compiled(path.read_bytes(), name)) for name, path in resident.items())
    assert BUDGETS[way] - 3000 < size <= BUDGETS[way]
    # A module that one of them imports would stay on the heap unseen, and be loaded a second time.
    for path in resident.values():
        for node in ast.parse(path.read_text()).body:
            if isinstance(node, ast.ImportFrom) and node.module.startswith("cribboard"):
                names = {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
                files = {name.replace(".", "/") for name in names}
                assert {
                    f for f in files if f"lib/{f}.py" in sources.firmware_files()
                } <= resident.keys()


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
