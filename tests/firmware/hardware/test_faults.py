"""Loose wires, bad switches and failing firmware."""

import pytest

from cribboard.rules.setup import Setup
from cribboard.saving import codec
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim import sources
from cribboard_sim.driving.rig import READY
from cribboard_sim.machine.panel import Panel
from helpers import nearly_full_flash, play


def sabotaged(boot, fault):
    """A board whose firmware does `fault` whenever 13 is dialled."""
    source = (sources.FIRMWARE / "ui/question.py").read_text(encoding="utf-8")
    source += f"""
_step = Number.step
def step(self, detents):
    _step(self, detents)
    if self.selection == 13:
        {fault}
    return ""
Number.step = step
"""
    board = boot(files={"lib/cribboard/ui/question.py": source})
    board.press("side2")
    return board


def is_stopped(board):
    return "Stopped" in board.screen() and set(board.lit(1)) == {2, 4, 6, 8, 10}


def test_an_exception_prints_its_traceback_and_restarts_into_the_saved_game(boot):
    board = sabotaged(boot, "raise KeyError('oops')")
    board.turn(13)
    board.wait(500)
    assert "question.py" in board.console and "KeyError: 'oops'" in board.console
    assert len(board.tracebacks) == 1
    board.press("side1")
    assert board.status()["scores"] == [1, 1]


@pytest.mark.parametrize(
    ("fault", "takes_ms"),
    [("1 / 0", 500), ("import time; time.sleep(99)", 9000)],
    ids=["exception", "hang"],
)
def test_a_fault_that_keeps_recurring_stops_with_a_signal_and_a_way_on(boot, fault, takes_ms):
    board = sabotaged(boot, fault)
    for _ in range(3):
        assert board.status()["scores"] == [0, 1]
        board.turn(13)
        board.wait(takes_ms)
    assert is_stopped(board) and len(board.tracebacks) == 3 * (fault == "1 / 0")
    board.press("side1")
    board.wait(500)
    assert board.status()["scores"] == [0, 1]


def test_a_fault_is_followed_by_a_fresh_interpreter(boot):
    board = sabotaged(boot, "raise MemoryError")
    failed = board.machine.run.loader.modules["cribboard.loop"]
    board.turn(13)
    board.wait(1000)
    assert board.machine.run.loader.modules["cribboard.loop"] is not failed
    assert (board.status()["scores"], board.boots, len(board.tracebacks)) == ([0, 1], 1, 1)


def test_it_restarts_even_with_no_memory_to_print_the_traceback(boot):
    board = sabotaged(boot, "raise MemoryError")
    board.machine.run.loader.modules["traceback"].format_exception = lambda _: bytes(1 << 62)
    board.turn(13)
    board.wait(1000)
    assert board.status()["scores"] == [0, 1]


@pytest.mark.parametrize("between", ["a minute", "a move"])
def test_faults_with_a_minute_or_a_move_between_them_never_stop_it(boot, between):
    board = sabotaged(boot, "1 / 0")
    for fault in range(4):
        board.turn(13)
        board.wait(61_000 if between == "a minute" and fault == 1 else 1000)
        assert not is_stopped(board)
        if between == "a move":
            board.press("side1")
    assert len(board.tracebacks) == 4


def test_a_fault_is_counted_even_in_a_full_log(boot):
    board = sabotaged(boot, "1 / 0")
    board.power_off()
    store = Store(Journal(board.flash))
    while store.journal.free():
        store.save(bytes((codec.GUESTS,)))
    board.power_on()
    for stops in (False, False, True):
        board.turn(13)
        board.wait(1000)
        assert is_stopped(board) == stops
    assert len(board.tracebacks) == 3


def test_from_the_stop_a_long_hold_drops_a_game_that_the_firmware_chokes_on(boot):
    source = (sources.FIRMWARE / "lights/signs.py").read_text(encoding="utf-8")
    choking = source.replace(
        "    scores = game.scores()\n", "    scores = game.scores()\n    1 / (scores[0] - 13)\n"
    )
    board = boot(files={"lib/cribboard/lights/signs.py": choking})
    play(board, "game pegboard / peg 2 121")
    board.press("ok", "ok")
    board.turn(13)
    board.press("side1")
    board.wait(500)
    assert is_stopped(board) and "ZeroDivisionError" in board.tracebacks[-1]
    board.hold("ok", 5200)
    board.wait(500)
    assert (board.status()["scores"], board.status()["wins"]) == ([0, 0], [0, 1, 0])


def test_a_fault_in_the_stop_itself_ends_the_program_rather_than_looping(boot):
    board = boot(
        files={"lib/cribboard/app.py": "1 / 0", "lib/cribboard/service/stopped.py": "1 / 0"},
        flash=nearly_full_flash(),
        on=False,
    )
    board.machine.power_on()
    board.wait(30_000)
    assert (board.boots, len(board.tracebacks)) == (1, 4)


def test_a_loop_that_never_sleeps_does_not_hang_the_simulator(boot):
    board = sabotaged(boot, "while self.selection: pass")
    board.machine.hang_seconds = 0.2
    board.turn(13)
    board.machine.hang_seconds = 5
    board.wait(9000)
    assert "question.py" in board.tracebacks[0] and "never sleeps" in board.tracebacks[0]
    assert "watchdog restarted" in board.console and board.status()["scores"] == [0, 1]


def test_a_screen_at_the_other_address_is_found(boot):
    board = boot(on=False)
    board.circuit.panel.address = 0x3D
    board.power_on()
    assert "Red" in board.screen()


@pytest.mark.parametrize("at_power_on", [True, False])
def test_without_its_screen_the_game_goes_on_and_the_screen_can_come_back(boot, at_power_on):
    board = boot(on=not at_power_on)
    board.plug_screen(False)
    if at_power_on:
        board.power_on()
    driver = play(board, "game pegboard / peg 1 8 / count 2 6 7 8 8 K")
    board.settle()
    assert (board.front_peg(1), board.front_peg(2)) == (8, 12)
    driver.press("ok")
    assert set(range(1, 14)) <= set(board.lit(1))  # the rank dial has moved to the lights
    board.plug_screen(True)
    board.settle()
    assert "Same starter?" in board.screen() and board.front_peg(1) == 8
    assert not board.tracebacks


def test_a_screen_that_takes_the_pull_ups_with_it_stalls_only_once(boot):
    board = boot()
    board.circuit.panel.holds_pull_ups = True
    board.plug_screen(False)
    board.wait(2000)
    for _ in range(40):
        before = board.machine.now
        board.wait(50)
        assert board.machine.now - before < 60
    board.plug_screen(True)
    board.wait(1000)
    assert "Red" in board.screen()


@pytest.mark.parametrize("control", ["side1", "ok", "undo"])
def test_a_key_held_at_power_on_or_stuck_since_pegs_nothing(boot, control):
    board = boot()
    play(board, "game pegboard / peg 1 5")
    board.power_off()
    board.push(control)
    board.power_on()
    board.wait(3000)
    if control == "ok":
        board.hold("side2")  # out of the self-test
        board.wait(300)
    board.turn(4)
    board.press("side2")
    board.release(control)
    board.wait(300)
    assert board.status()["scores"] == [5, 4]


@pytest.mark.parametrize(
    ("build", "control"), [("pico", "side1"), ("pico", "ok"), ("buttons", "up"), ("keypad", "7")]
)
def test_a_button_that_sticks_in_play_pegs_nothing(boot, build, control):
    board = boot(build)
    board.hold(control, 20_000)
    assert board.status()["scores"] == [0, 0]


@pytest.mark.parametrize("chatter_ms", [1, 3, 9, 14, 20])
def test_a_bouncing_press_counts_once(boot, chatter_ms):
    board = boot()
    for closed_ms in [chatter_ms] * 3 + [80] + [chatter_ms] * 3:
        board.push("side1")
        board.wait(closed_ms)
        board.release("side1")
        board.wait(chatter_ms)
    board.wait(100)
    assert board.status()["scores"] == [1, 0]


def test_a_wild_spin_pegs_nothing(boot):
    board = boot()
    board.machine.turn(5000)
    board.wait(100)
    assert (board.status()["selection"], board.status()["scores"]) == (121, [0, 0])


def test_a_full_key_queue_is_dropped_whole(boot):
    board = boot()
    (scanner,) = board.machine.run.scanners
    event = board.machine.run.loader.modules["keypad"].Event
    for number in range(70):
        scanner.events.record(event(2, number % 2 == 0, number * 50))
    board.press("side2")
    assert board.status()["scores"] == [0, 1]


def test_a_hand_flat_on_the_buttons_pegs_nothing(boot):
    board = boot("three-track")
    play(board, "game pegboard players=3")
    for act in (board.push, board.release):
        for control in ("ok", "side1", "side2", "side3"):
            act(control)
        board.wait(100)
    assert board.status()["moves"] == 0


def test_a_knob_turned_during_an_erase_is_brought_back_into_step(boot):
    board = boot(flash=nearly_full_flash())
    driver = play(board, "game pegboard / peg 1 5")
    spend = board.flash.on_write
    board.flash.on_write = lambda ms: (board.machine.run.encoders[0].edges([10, 11], 6), spend(ms))
    driver.start(Setup())
    board.wait(1000)
    before = board.status()["selection"]
    board.turn(-1)
    assert board.status()["selection"] == before - 1


def test_the_tick_counters_wrap_changes_nothing(boot):
    board = boot()
    run = board.machine.run
    board.wait(65_536 - 700 - (board.machine.now - run.started))
    board.turn(9)
    board.press("side1")
    board.press("side2")
    board.wait(500)
    board.press("side2")
    assert run.ticks_at(board.machine.now) < 1000
    board.settle()
    assert (board.front_peg(1), board.front_peg(2), board.status()["moves"]) == (9, 2, 2)


def test_a_computer_touching_the_drive_cannot_restart_it(boot):
    board = boot()
    assert board.machine.run.runtime.autoreload is False
    assert board.console.count(READY) == 1


def test_noise_on_the_console_gets_the_list_of_commands(boot):
    board = boot()
    board.type("é" * 500 + "x" * 500 + "\r")
    board.wait(50)
    assert board.console.endswith("commands: status, log, notebook, memory\n")
    assert board.ask("STATUS").startswith("{")


def test_what_a_stuck_up_dialled_is_dropped(boot):
    board = boot("buttons")
    for stuck_ms in (3000, 17_000):
        board.push("up")
        board.wait(stuck_ms)
        board.press("side1")
        board.release("up")
        board.wait(1100)
    assert board.status()["scores"] == [2, 0]


def test_the_dial_belongs_to_the_button_that_went_down_first(boot):
    board = boot()
    board.turn(8)
    board.push("side2")
    board.wait(50)
    board.press("side1")
    board.release("side2")
    board.wait(50)
    assert board.status()["scores"] == [1, 8]


def test_keys_from_two_scanners_keep_their_order_through_a_stall(boot):
    board = boot("keypad")
    run = board.machine.run
    for control in ("7", "side1"):
        for act in (board.push, board.release):
            act(control)
            run.spend(50)  # as when a write to the screen times out
    board.wait(50)
    assert board.status()["scores"] == [7, 0]


def test_a_press_does_not_overtake_the_detents_before_it_in_a_stall(boot):
    source = (sources.FIRMWARE / "hardware/opening.py").read_text(encoding="utf-8")
    source += """
import time
class Stalling:
    def __init__(self, knob):
        self.knob = knob
    @property
    def position(self):
        position = self.knob.position
        time.sleep(0.025)  # as when garbage is collected
        return position
_open_knobs = open_knobs
def open_knobs(build):
    return map(Stalling, _open_knobs(build))
"""
    board = boot(files={"lib/cribboard/hardware/opening.py": source})
    for delay in range(0, 30, 5):
        board.turn(3)
        board.press("side1")
        board.wait(1000 + delay)
    assert board.record().splitlines()[1:] == ["peg 1 3"] * 6


def test_a_terminal_that_stops_reading_holds_nothing_up(boot):
    board = boot()
    board.machine.terminal = "stalled"
    for _ in range(30):
        board.type("status\rlog\r")
        board.press("side1", "side2")
    board.wait(9000)
    assert (board.front_peg(1), board.boots) == (30, 1)
    board.machine.terminal = "reading"
    board.wait(100)
    assert board.status()["scores"] == [30, 30]


def test_a_move_made_during_a_slow_log_stays_out_of_it(boot):
    board = boot()
    play(board, "game pegboard" + "/ peg 1 3" * 40)
    record, start = board.record(), len(board.console)
    board.machine.terminal = "stalled"
    board.type("log\r")
    board.press("undo")
    board.machine.terminal = "reading"
    board.wait(200)
    assert board.console[start:] == f"log\n{record}# end of log\nundo\n"


@pytest.mark.parametrize("chip", ["SSD1306", "SH1106"])
def test_either_screen_sleeps_and_wakes_and_a_power_pin_cuts_the_strip(boot, chip):
    board = boot("feather", on=False, settings=f'CRIB_SCREEN_DRIVER = "{chip}"')
    board.circuit.panel = Panel(chip)
    board.power_on()
    board.machine.run.loader.modules["cribboard.app"].SLEEP_AFTER_MS = 2000
    board.machine.run.loader.modules["cribboard.app"].DIM_AFTER_MS = 1000
    board.press("side1")
    board.wait(2500)
    assert (board.circuit.panel.on, board.circuit.current_ma()) == (False, 60)
    board.press("side1")
    board.wait(300)
    assert board.front_peg(1) == 1 and "Red +1" in board.screen() and not board.tracebacks


def test_every_column_of_an_sh1106s_memory_is_cleared(boot):
    board = boot(on=False, settings='CRIB_SCREEN_DRIVER = "SH1106"')
    board.circuit.panel = panel = Panel("SH1106")
    for page in panel._memory:
        page[:] = b"\xaa" * 132
    board.power_on()
    assert {bytes(page[:2] + page[130:]) for page in panel._memory} == {bytes(4)}


def test_safemode_py_restarts_once_for_each_stretch_of_play(boot):
    board = boot()
    game = board.files.copy()
    safemode = (sources.ROOT / "safemode.py").read_text(encoding="utf-8")
    reset = "import microcontroller\nmicrocontroller.reset = lambda: print('reset')\n"

    def restarts():
        board.power_off()
        board.files["code.py"], start = reset + safemode, len(board.console)
        board.machine.power_on()
        board.wait(100)
        board.power_off()
        board.files = game.copy()
        board.power_on()
        return "reset" in board.console[start:]

    assert [restarts(), restarts()] == [True, False]
    board.press("side1")
    assert restarts() and board.status()["scores"] == [1, 0]


def test_a_software_reset_is_no_hang_and_no_fault(boot):
    board = sabotaged(boot, "import microcontroller; microcontroller.reset()")
    for _ in range(4):
        board.turn(13)
        board.wait(1500)
    assert board.boots == 5 and "hung" not in board.console and not is_stopped(board)


def test_ctrl_c_darkens_the_board_and_says_how_to_go_on(boot):
    board = boot()
    board.press("side1")
    board.type("\x03")
    board.wait(20_000)
    assert (board.lit(1), board.lit(2), board.screen().strip(), board.boots) == ({}, {}, "", 1)
    assert "press Ctrl-D" in board.console and "KeyboardInterrupt" in board.tracebacks[0]
    board.type("\x04")
    board.settle()
    assert board.front_peg(1) == 1


@pytest.mark.parametrize("ending", ["Ctrl-C", "a fault"])
def test_once_the_spare_is_written_the_chip_resets_rather_than_close_it(boot, ending):
    board = sabotaged(boot, "1 / 0")
    board.power_off()
    board.flash.image[:] = nearly_full_flash()
    board.power_on()
    play(board, "game pegboard / peg 1 5")
    play(board, "game pegboard / peg 2 3")
    board.type("\x03") if ending == "Ctrl-C" else board.turn(13)
    board.wait(2000)
    assert (board.boots, board.status()["scores"], len(board.tracebacks)) == (3, [0, 3], 1)
    for _ in range(2):
        board.turn(13)
        board.wait(1000)
    assert is_stopped(board) == (ending == "a fault") and board.tracebacks


def test_a_fault_in_the_middle_of_a_second_erase_spoils_nothing(boot):
    source = (sources.FIRMWARE / "saving/spare.py").read_text(encoding="utf-8")
    failing = source.replace(
        "    check = crc32(journal", "    1 / (not drive.written)\n    check = crc32(journal"
    )
    board = boot(files={"lib/cribboard/saving/spare.py": failing}, flash=nearly_full_flash())
    while not board.tracebacks:
        play(board, "game pegboard" + "/ peg 1 1 / peg 2 1" * 30 + "/ peg 1 121")
        wins = board.status()["wins"]
        board.press("ok", "ok")
        board.wait(2000)
    assert (board.status()["wins"], board.status()["problems"]) == (wins, [])
    assert board.flash.erases == 1


def test_source_files_that_hide_a_zips_are_reported(boot):
    board = boot(files={"lib/cribboard/__init__.mpy": b"C"})
    assert "Delete lib/cribboard" in board.status()["problems"][0]


def test_files_that_circuitpython_refuses_are_explained(boot):
    refusal = {"lib/cribboard/__init__.py": "raise ValueError('incompatible .mpy file')"}
    board = boot(files=refusal, on=False)
    board.machine.power_on()
    board.wait(100)
    assert "Run `cribboard install` again" in board.console
    assert "incompatible" in board.tracebacks[0]
