"""Other people's programs on real CircuitPython, and whether the emulated chip is true."""

import json
import math
import random
import struct

import pytest

from cribboard_sim.install import precompile

# The operands come from a file, so that the chip works each sum out and the compiler does not.
SUMS = """
import json, math, struct
for source, a, b in json.load(open("sums.json")):
    print(json.dumps(eval(source, {"a": a, "b": b, "math": math, "struct": struct})))
print("all summed")
"""
WHOLE = "a+b a-b a*b a//b a%b a&b a|b a^b a<<b%70 a>>b%70 a<b pow(a%999,b%99) hex(a) int(str(a))"
REAL = (
    "a+b a-b a*b a/b a%b a<b abs(a)**(b%3) round(a) int(a) float(int(a*999)) math.floor(a) "
    "math.ceil(a) math.sqrt(abs(a)) math.sin(a%6) math.atan2(a,b) math.exp(a%9) math.log(abs(a)) "
    "struct.unpack('d',struct.pack('d',a))[0] float('%.4f'%a)"
)
RESETS = """
import microcontroller, supervisor, sys, time, watchdog
print("reason", microcontroller.cpu.reset_reason)
if sys.stdin.read(1) == "r":
    microcontroller.reset()
microcontroller.watchdog.timeout = 2
microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
time.sleep(9)
"""
SWITCH = """
import board, countio, digitalio
with countio.Counter(board.GP13, edge=countio.Edge.FALL, pull=digitalio.Pull.UP) as presses:
    input()
    print("counted", presses.count)
"""


def running(boot, program, **options):
    return boot(files={"code.py": program, **options.pop("files", {})}, **options)


def test_the_chip_does_its_sums_as_this_computer_does(boot):
    chance = random.Random(1)

    def whole():
        return chance.choice((-1, 1)) * (chance.getrandbits(chance.choice((9, 31, 64, 130))) + 1)

    def real():
        return chance.choice((-1, 1)) * chance.randrange(1, 1 << chance.choice((6, 18))) / 16

    sums = [(source, whole(), whole()) for source in WHOLE.split() * 8]
    sums += [(source, real(), real()) for source in REAL.split() * 8]
    board = running(boot, SUMS, files={"sums.json": json.dumps(sums)})
    board.wait_for("all summed")
    answers = board.console.partition("all summed")[0].splitlines()
    for (source, a, b), answer in zip(sums, answers, strict=True):
        right = eval(source, {"a": a, "b": b, "math": math, "struct": struct})
        right = pytest.approx(right, rel=2e-5) if isinstance(right, float) else right
        assert json.loads(answer) == right, (source, a, b)


def test_the_dialect_and_the_repl_are_the_real_ones(boot):
    board = running(boot, "print('first')\n'7'.zfill(2)")
    assert board.console.startswith("first\n")
    assert board.tracebacks[0].endswith("AttributeError: 'str' object has no attribute 'zfill'\n")
    board.type("\r")
    board.wait_for(">>> ")
    board.type(f"len('{'x' * 600}')\r")
    board.wait_for("\n600\n")


def test_a_program_that_fails_before_usb_is_up_has_its_whole_traceback(boot):
    board = running(boot, "\n[*range(2), 3]")
    (traceback,) = board.tracebacks
    assert '"code.py", line 2' in traceback and "SyntaxError" in traceback
    assert board.console.startswith(traceback + "\nCode done running.\n")


def test_power_on_waits_for_a_silent_programs_imports_and_no_longer(boot):
    program = "import asyncio, board, neopixel, time\n"
    program += "neopixel.NeoPixel(board.GP2, 1).fill(9)\ntime.sleep(5)"
    board = running(boot, program)
    assert (board.lit(1), board.console) == ({1: (0, 0, 9)}, "")


def test_a_folder_has_its_own_mpy_library_and_keeps_what_the_program_writes(boot, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/neopixel.mpy").write_bytes(precompile.compiled(b"mark = 'x'", "neopixel.py"))
    (tmp_path / "boot.py").write_bytes(b"import storage\nstorage.remount('/', readonly=False)")
    program = b"import neopixel\nwith open('log', 'a') as log: log.write(neopixel.mark)"
    (tmp_path / "main.py").write_bytes(program)
    board = boot(drive=tmp_path)
    board.power_cut()
    assert board.machine.drive_files()["log"] == b"xx"
    (tmp_path / "main.py").write_bytes(b"print('edited', open('log').read())")
    board.wait_for("edited xx")


def test_each_kind_of_reset_gives_its_own_reason_and_the_watchdog_keeps_time(boot):
    board = running(boot, RESETS)
    board.type("r")
    board.wait_for("SOFTWARE")
    board.type("w")
    armed = board.machine.now
    board.wait_for("WATCHDOG")
    fired = [event.ms for event in board.machine.events if event.kind == "reset"][-1]
    assert fired - armed == pytest.approx(2000, abs=20)
    board.power_cut()
    reasons = [line.split(".")[-1] for line in board.console.splitlines() if "reason" in line]
    assert (reasons, board.boots) == (["POWER_ON", "SOFTWARE", "WATCHDOG", "POWER_ON"], 4)


def test_a_switch_reaches_the_chips_counter(boot):
    board = running(boot, SWITCH)
    board.press(*["side1"] * 3)
    board.type("\r")
    board.wait_for("counted 3\n", limit_ms=100)


def test_the_notes_tell_of_wrong_wiring_and_only_of_that(boot):
    program = "import board, digitalio, neopixel\n"
    program += "digitalio.DigitalInOut(board.GP13).pull = digitalio.Pull.DOWN\n"
    program += "neopixel.NeoPixel(board.GP7, 1).show()\ninput()"
    notes = sorted(running(boot, program).circuit.notes)
    assert len(notes) == 2 and "GP13 is read as if" in notes[0] and "GP7" in notes[1]
    assert boot().circuit.notes == []


def test_a_seed_gives_the_same_run_every_time(boot):
    program = "import os, time\nprint(os.urandom(8), time.monotonic_ns())"
    first, again, other = (running(boot, program, seed=seed).console for seed in (1, 1, 2))
    assert first == again != other
