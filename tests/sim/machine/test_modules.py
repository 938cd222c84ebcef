"""The built-in modules give what CircuitPython 10.2's give, and refuse what they refuse."""

import pytest

from cribboard_sim.boards import boardfile

PICO = boardfile.load("pico")
IMPORTS = """
import analogio, board, busio, digitalio, keypad, microcontroller, neopixel, os, pwmio, random
import supervisor, sys, time, traceback
pixels = neopixel.NeoPixel(board.GP2, 4)
"""
SETTINGS = r"""
TEXT = "a\tb \u00e9 # c"  # a comment
NUMBER=0x3C # a comment
FLAG = true
FRACTION = 0.5
OPEN = "never closed
[table]
LATE = 1
"""


@pytest.fixture
def run(boot):
    return lambda code: boot(
        PICO, files={"boot.py": "", "code.py": IMPORTS + code}, settings=SETTINGS
    )


@pytest.mark.parametrize(
    ("code", "printed"),
    [
        (
            "print([os.getenv(key) for key in 'TEXT NUMBER FLAG OPEN LATE PATH'.split()])",
            ["a\tb é # c", "0x3C", "true", None, None, None],
        ),
        (
            "print([supervisor.get_setting(key, 7) for key in ('NUMBER', 'FLAG', 'LATE')])",
            [60, True, 7],
        ),
        ("time.sleep(0.25); print(time.monotonic(), time.monotonic_ns() // 10**6)", "0.25 250"),
        ("print(time.localtime()[:3], time.mktime(time.localtime()))", "(2000, 1, 1) 946684800"),
        ("random.seed(1); a = random.random(); random.seed(1); print(a == random.random())", True),
        ("print(round(analogio.AnalogIn(board.A3).value / 65535 * 3.3 * 3, 1))", 5.0),
        ("print(digitalio.DigitalInOut(board.GP13).value)", False),
        ("bus = board.STEMMA_I2C(); bus.try_lock(); print(bus.scan())", [0x3C]),
        ("with busio.I2C(board.GP5, board.GP4): pass\nprint(board.STEMMA_I2C().try_lock())", True),
        ("print({keypad.Event(1): 'one'}[keypad.Event(1, True, 5)])", "one"),
        ("pixels[0] = (1.9, 256 + 2, 3, 4); print(pixels[0])", (1, 2, 3)),
        ("pixels[::2] = range(6); print(tuple(pixels[1:3]))", ((0, 0, 0), (3, 4, 5))),
        ("p = neopixel.NeoPixel(board.GP3, 1, bpp=4); p.fill(0x050505); print(p)", [(0, 0, 0, 5)]),
        ("print('out', file=sys.stderr); sys.exit(); print('on')", "out"),
    ],
)
def test_what_works_on_a_board_works_here(run, code, printed):
    assert run(code).console == f"{printed}\nCode done running.\n"


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("supervisor.get_setting('FRACTION')", "ValueError: Invalid value"),
        ("supervisor.set_next_code_file('absent.py')", "File not found"),
        ("time.sleep(-1)", "ValueError"),
        ("time.strftime", "AttributeError"),
        ("random.shuffle", "AttributeError"),
        ("random.randint(0, 2.0)", "TypeError"),
        ("random.getrandbits(33)", "ValueError"),
        ("os.remove('code.py')", "Read-only"),
        ("os.listdir('absent')", "No such file"),
        ("analogio.AnalogIn(board.GP3)", "Invalid pin"),
        ("analogio.AnalogOut(board.A0)", "NotImplementedError"),
        ("digitalio.DigitalInOut(board.GP3).value = True", "Not an output"),
        ("digitalio.DigitalInOut(board.GP3).pull = True", "Not a Pull"),
        ("pwmio.PWMOut(board.GP16); pwmio.PWMOut(board.GP17, frequency=9)", "Invalid frequency"),
        ("pixels[4] = 0", "IndexError"),
        ("pixels[0:2] = [0]", "IndexError"),
        ("pixels.deinit(); pixels.show()", "deinitialized"),
        ("board.STEMMA_I2C().writeto(0x3C, b'')", "Function requires lock"),
        ("busio.UART(board.GP0, board.GP1)", "busio.UART, but the simulator lacks it"),
    ],
)
def test_what_a_board_refuses_is_refused_here(run, code, error):
    assert error in run(code).tracebacks[0].splitlines()[-1]


def test_brightness_is_in_256ths_rounded_down(run):
    assert run("pixels[0] = (255, 10, 11); pixels.brightness = 0.1").lit(1) == {1: (24, 0, 1)}


def test_the_next_code_file_runs_once_and_sees_why_the_last_one_ended(boot):
    files = {
        "code.py": """
import supervisor
if supervisor.get_previous_traceback():
    print(supervisor.get_previous_traceback().split()[-1])
else:
    supervisor.set_next_code_file("next.py", reload_on_error=True)
    supervisor.reload()
""",
        "next.py": "raise KeyError(17)",
    }
    board = boot(files=files)
    assert board.console.endswith("soft reboot\n17\nCode done running.\n")
    assert len(board.tracebacks) == 1


def test_a_reset_starts_the_chip_again_and_says_why(run):
    board = run("""
print(microcontroller.cpu.reset_reason, time.monotonic())
if microcontroller.cpu.reset_reason == microcontroller.ResetReason.POWER_ON:
    microcontroller.reset()
""")
    assert board.console.split()[:4] == ["POWER_ON", "0.0", "SOFTWARE", "0.0"]


@pytest.mark.parametrize(("ending", "boots"), [("pass", 1), ("1 / 0", 2)])
def test_only_a_crash_leaves_the_watchdog_armed(run, ending, boots):
    board = run("dog = microcontroller.watchdog; dog.timeout = 1; dog.mode = 'RESET'\n" + ending)
    board.wait(1000)
    assert (board.boots, len(board.tracebacks)) == (boots, 2 * (boots - 1))


def test_arming_the_watchdog_makes_a_software_reset_read_as_the_watchdogs(run):
    board = run("""
cpu, dog = microcontroller.cpu, microcontroller.watchdog
before, dog.timeout, dog.mode = cpu.reset_reason, 8, "RESET"
print(before, cpu.reset_reason)
if before == "POWER_ON":
    microcontroller.reset()
""")
    assert board.console.split()[:4] == ["POWER_ON", "POWER_ON", "SOFTWARE", "WATCHDOG"]


def test_ctrl_c_ends_a_program_and_its_watchdog_and_ctrl_d_starts_it_again(run):
    board = run("""
dog = microcontroller.watchdog; dog.timeout = 1; dog.mode = "RESET"
print(supervisor.runtime.run_reason)
time.sleep(60)
""")
    board.type("\x03")
    board.wait(5000)
    assert board.boots == 1 and board.tracebacks[0].endswith("KeyboardInterrupt\n")
    board.type("\x04")
    board.wait(100)
    assert board.console.endswith("soft reboot\nREPL_RELOAD\n")


@pytest.mark.parametrize("ending", ["pass", "1 / 0", "supervisor.reload()"])
def test_exit_handlers_run_last_first_while_the_pins_are_still_held(run, ending):
    board = run(
        "import atexit\natexit.register(pixels.fill, 1)\natexit.register(pixels.fill, 2)\n"
        f"time.sleep(0.38)\n{ending}"
    )
    assert board.lit(1)[1] == (0, 0, 1) and len(board.tracebacks) == (ending == "1 / 0")


def test_an_exit_handler_can_reset_the_chip_but_does_not_run_without_power(run):
    board = run("import atexit\natexit.register(microcontroller.reset)\ntime.sleep(1)")
    board.wait(1000)
    board.power_off()
    assert (board.boots, board.tracebacks) == (2, [])
