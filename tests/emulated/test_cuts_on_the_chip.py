"""The power cut at each erase and program of the flash, with real CircuitPython's own drive."""

from dataclasses import replace

import pytest

from cribboard.saving import tally
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim.driving.rig import READY
from cribboard_sim.exact import fat
from cribboard_sim.machine.flash import SECTOR, Flash
from cribboard_sim.sources import SPARE
from helpers import SOAK, nearly_full_flash


def with_203_wins():
    store = Store(Journal(flash := Flash(nearly_full_flash())))
    tally.set_wins(store, 0, 203)
    return bytes(flash.image)


def writes_of(board, act):
    """Return the flash as it was, and each erase and program that `act` causes."""
    machine = board.machine
    before, first = bytes(machine.memory), len(machine.events)
    act()
    return before, [event for event in machine.events[first:] if event.kind in ("erase", "program")]


def win_and_start_again(board):
    def start_again():
        board.press("ok")
        board.wait(600)

    for _ in range(2):
        board.turn(61)
        board.press("side1")
    board.wait(600)
    board.press("ok")
    board.wait(600)
    return writes_of(board, start_again)


def cuts_in(before, writes):
    """Yield the flash as a cut leaves it half-way through each write, and then after it."""
    memory = bytearray(before)
    for write in writes:
        for length in (len(write.data) // 2, len(write.data)):
            replace(write, data=write.data[:length]).apply_to(memory)
            yield write.kind, bytes(memory)


def other_files(board, memory):
    files = fat.read(memory[board.machine.drive_start :])
    assert files.pop(SPARE)
    return files


def wake_from(board, memory):
    board.power_off()
    start = board.machine.drive_start
    board.machine.memory[:], board.flash.image[:] = memory, memory[start - SECTOR : start]
    board.power_on()


def test_a_cut_at_any_write_of_a_new_game_keeps_the_wins_the_game_and_every_file(boot):
    board = boot(flash=with_203_wins())
    before, writes = win_and_start_again(board)
    nvm = board.machine.drive_start - SECTOR
    assert [write.address for write in writes if write.kind == "erase"].count(nvm) == 1
    files, outcomes = other_files(board, before), []
    for number, (kind, memory) in enumerate(cuts_in(before, writes)):
        assert other_files(board, memory) == files
        if SOAK or (kind == "erase" and number % 2):
            wake_from(board, memory)
            status = board.status()
            assert (status["wins"], status["problems"]) == ([204, 0, 0], []), number
            outcomes.append(status["scores"][0])
    assert outcomes == sorted(outcomes, reverse=True) and set(outcomes) == {121, 0}


@pytest.mark.parametrize("free_space", ["in one piece", "in gaps"])
def test_neither_the_spare_nor_the_programs_end_erases_any_other_file(boot, free_space):
    board = boot(flash=with_203_wins(), on=False)
    if free_space == "in gaps":
        drive = slice(board.machine.drive_start, None)
        small = {f"old/{number}": b"x" * 700 for number in range(120)}
        filled = fat.changed(board.machine.memory[drive], small)
        board.machine.memory[drive] = fat.changed(filled, {}, removed=list(small)[::2])
    board.power_on()
    as_installed = len(board.machine.drive_files()[SPARE]) == 3 * SECTOR
    assert as_installed == (free_space == "in one piece")
    before, writes = win_and_start_again(board)
    files = other_files(board, before)
    assert all(other_files(board, memory) == files for _, memory in cuts_in(before, writes))

    def interrupt():
        start = board.console_length()
        board.type("\x03")
        board.wait_for(READY, start)

    assert writes_of(board, interrupt)[1] == [] and "KeyboardInterrupt" in board.tracebacks[0]
    assert board.status()["wins"] == [204, 0, 0]


def test_ctrl_c_darkens_the_board_and_ctrl_d_starts_it(boot):
    board = boot()
    board.press("side1")
    board.wait(300)
    board.type("\x03")
    board.wait(1000)
    assert (board.lit(1), board.lit(2), board.screen().strip()) == ({}, {}, "")
    assert "press Ctrl-D" in board.console and "KeyboardInterrupt" in board.tracebacks[0]
    start = board.console_length()
    board.type("\x04")
    board.wait_for(READY, start)
    assert board.status()["scores"] == [1, 0]
