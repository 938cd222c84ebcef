"""The largest build does not run out of memory, however long it is played."""

import pytest

from cribboard_sim.driving.driver import Driver
from cribboard_sim.driving.rig import READY
from workshop import evening
from workshop.ballast import PICO_HEAP


@pytest.fixture
def sit(chip, is_pico):
    """Plays a script, on a Pico with 5 KB less heap than the official 10.3 gives it."""

    def sit(script, heap=is_pico and PICO_HEAP - 5 * 1024, restarts=0, **options):
        board = chip(**script.for_a_bench(), program=evening.PLAYER, heap=heap, **options)
        evening.play(board, restarts)
        status = board.status()
        assert (status["wins"], status["solo"]) == (script.wins, False)
        return board

    return sit


def test_an_evening_of_everything_needs_no_restart(sit):
    assert sit(evening.everything()).console.count(READY) == 1


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_game_against_the_board_needs_no_restart(sit, seed):
    assert sit(evening.a_game_against_the_board(), seed=seed).console.count(READY) == 1


def test_from_source_only_a_pico_may_restart_and_the_evening_is_played_to_its_end(sit, is_pico):
    """This has the image's own heap, of which the script's player takes a few KB."""
    board = sit(evening.everything(), heap=None, source=True, restarts=3 if is_pico else 0)
    assert all("MemoryError" in traceback for traceback in board.tracebacks)


def test_only_a_pico_loads_code_a_second_time(chip, is_pico):
    board = chip()
    for _ in range(2):
        began = board.machine.now
        Driver(board).menu("notebook")
        board.hold("ok")
        board.wait(600)
    assert (board.machine.drive_read_at > began) == is_pico
