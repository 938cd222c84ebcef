"""Anyone's code.py: its folder, its imports and its loops."""

import pytest

from cribboard_sim import sources
from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.errors import InputError
from drives import link

BUTTON = """
import board, digitalio, keypad, neopixel, rotaryio, supervisor, time, usb_cdc
pixels = neopixel.NeoPixel(board.GP2, 242, auto_write=False)
button = digitalio.DigitalInOut(board.GP13)
button.pull = digitalio.Pull.UP
"""


@pytest.fixture
def folder(tmp_path):
    def folder(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path

    return folder


def test_modules_import_as_on_a_board(boot, folder):
    files = {
        "code.py": "import both, plain.inner, time\nfrom kit import part\n"
        "print(both.where, plain.inner.__file__, part.where, __file__, hasattr(time, 'sleep'))",
        "both.py": "where = 'root'",
        "time.py": "",
        "lib/both.py": "where = 'lib'",
        "lib/plain/inner.py": "",
        "lib/kit/__init__.py": "where = __file__",
        "lib/kit/part.py": "from . import where\ndef typed(x: Missing) -> Absent: ...",
        "lib/kit/part.mpy": "",
    }
    printed = boot(drive=folder(files)).console.split()
    assert printed[:5] == [
        "root",
        "/lib/plain/inner.py",
        "/lib/kit/__init__.py",
        "/code.py",
        "True",
    ]


@pytest.mark.parametrize(
    ("name", "complaint"),
    [
        ("packed", "/lib/packed.mpy is precompiled, and the simulator needs the .py"),
        ("bundle.part", "/lib/bundle/__init__.mpy is precompiled"),
        ("usb_hid", "has 'usb_hid', but the simulator lacks it. `pytest --circuitpython"),
        ("ulab.numpy", "CircuitPython has 'ulab', but the simulator lacks it"),
        ("desktop", "no module named 'threading'"),
        ("pytest", "no module named 'pytest'"),
        ("cribboard", "no module named 'cribboard'"),
    ],
)
def test_an_import_that_fails_says_why(boot, folder, name, complaint):
    files = {"lib/packed.mpy": "", "lib/bundle/__init__.mpy": "", "desktop.py": "import threading"}
    assert complaint in boot(drive=folder(files | {"code.py": f"import {name}"})).tracebacks[0]


def test_the_folders_own_neopixel_comes_before_ours(boot, folder):
    drive = folder({"main.py": "import neopixel\nprint(hasattr(neopixel, 'GRB'))"})
    assert boot(drive=drive).console.startswith("True")
    assert boot(drive=folder({"lib/neopixel.py": ""})).console.startswith("False")


def test_our_copy_of_a_library_serves_for_its_mpy(boot, folder):
    packed = ["neopixel", "lib/adafruit_ticks", "lib/asyncio/__init__", "lib/asyncio/event"]
    code = "import adafruit_ticks, asyncio, neopixel\nprint(neopixel.GRB, asyncio.Event().is_set())"
    drive = folder({f"{name}.mpy": "" for name in packed} | {"code.py": code})
    assert boot(drive=drive).console.startswith("GRB False")


def test_links_are_followed_unless_they_loop_or_lead_nowhere(boot, folder):
    code = "import os\nprint(*(os.listdir(name) for name in ('', 'a', 'a/b')))"
    drive = folder({"drive/code.py": code, "drive/a/one": "", "b/two": ""}) / "drive"
    links = {"self": ".", "up": "..", "knot": "knot", "a/b": "../../b", "../b/a": "../drive/a"}
    for name, target in links.items():
        link(drive / name, target)
    listed = "['a', 'code.py', 'settings.toml'] ['b', 'one'] ['two']\n"
    assert boot(drive=drive).console.startswith(listed)


def test_asyncio_runs_on_the_virtual_clock(boot):
    tasks = """
import asyncio
async def tick():
    while True:
        await asyncio.sleep(10)
        print(round(time.monotonic()))
async def watch():
    while button.value:
        await asyncio.sleep(0)
    print("pressed", await asyncio.StreamReader(usb_cdc.console).read(2))
async def main():
    await asyncio.gather(tick(), watch())
asyncio.run(main())
"""
    board = boot(files={"code.py": BUTTON + tasks})
    board.press("side1")
    board.type("hi")
    board.wait(25_000)
    assert board.console.splitlines() == ["pressed b'hi'", "10", "20"]


def test_a_task_is_abandoned_with_its_program(boot):
    code = """
import asyncio, supervisor
async def task():
    try:
        await asyncio.sleep(1)
    finally:
        print("never on a board")
supervisor.runtime.left = task()
asyncio.create_task(supervisor.runtime.left)
async def main():
    await asyncio.sleep(0.1)
asyncio.run(main())
"""
    board = boot(files={"code.py": code})
    board.machine.run.runtime.left.close()  # as Python does when it collects one
    assert board.console == "Code done running.\n"


def test_the_drive_holds_the_folder_less_what_only_a_desktop_needs(boot, folder):
    code = """
import os
print(os.listdir(), os.stat("art")[0], os.stat("/art/a.txt")[6], open("./art/a.txt").read())
print(os.getenv("A"), os.getenv("B"))
"""
    clutter = dict.fromkeys([".git/x", "._code.py", "__pycache__/x", "venv/pyvenv.cfg"], "")
    drive = folder({"code.py": code, "art/a.txt": "abc", "settings.toml": "A=1\nB=2"} | clutter)
    assert boot(drive=drive, settings="B = 3").console.splitlines()[:2] == [
        "['art', 'code.py', 'settings.toml'] 16384 3 abc",
        "1 3",
    ]


def test_a_folder_that_cannot_run_is_refused(boot, tmp_path):
    with pytest.raises(InputError, match=r"has no code\.py"):
        boot(drive=tmp_path)
    with pytest.raises(InputError, match="is not a folder"):
        boot(drive=tmp_path / "absent")


def test_saving_a_file_restarts_it_once(boot, folder):
    board = boot(drive=folder({"code.py": "import word", "word.py": "print('one')"}))
    folder({"pytest.log": "A test's own output is no edit."})
    board.wait(1000)
    folder({"word.py": "print('three')"})
    board.wait(200)
    board.wait(1000)
    assert "three" in board.console and board.boots == 2


def test_what_needs_our_firmware_says_so_at_once(boot):
    board = boot(files={"code.py": "print(input())"})
    before = board.machine.now
    for question in (board.status, board.record):
        with pytest.raises(NoAnswer, match="needs cribboard's firmware"):
            question()
    assert board.machine.now == before
    board.type("héllo\r")
    board.wait(10)
    assert board.console.splitlines()[:2] == ["héllo", "héllo"]


def test_our_firmware_still_answers_from_a_folder_or_behind_a_slow_start(boot, folder):
    files = {name: path.read_bytes() for name, path in sources.firmware_files().items()}
    code = "import time\ntime.sleep(2)\n" + (sources.ROOT / "code.py").read_text(encoding="utf-8")
    drive = folder({"code.py": code, "lib/cribboard/__init__.py": ""})
    board = boot("keypad", drive=drive, files=files)
    board.press("7", "side1")
    assert board.status()["scores"] == [7, 0]


def test_a_polled_button_lights_a_hole(boot):
    loop = "while button.value: pass\npixels[4] = 9\npixels.show()\nwhile True:\n    pass"
    board = boot(files={"code.py": BUTTON + loop})
    assert board.lit(1) == {}
    board.press("side1")
    assert board.lit(1) == {5: (0, 0, 9)} and "done" not in board.console


@pytest.mark.parametrize(
    "step",
    [
        "button.value",
        "time.monotonic()",
        "time.monotonic_ns()",
        "supervisor.ticks_ms()",
        "keys.events.get()",
        "bool(keys.events)",
        "knob.position",
        "usb_cdc.console.in_waiting",
        "supervisor.runtime.serial_connected",
        "pixels.show()",
        "print()",
        "try: button.value\n    except: pass",
    ],
)
def test_a_loop_that_never_sleeps_keeps_to_the_clock_and_stops_with_the_power(boot, step):
    parts = """
keys = keypad.Keys([board.GP14], value_when_pressed=False)
knob = rotaryio.IncrementalEncoder(board.GP10, board.GP11)
"""
    board = boot(files={"code.py": f"{BUTTON}{parts}while True:\n    {step}"})
    board.wait(3)
    assert board.machine.now == pytest.approx(403) and not board.machine.run.finished
    board.power_off()


def test_a_knob_and_a_keypad_can_be_read_as_plain_pins(boot):
    code = """
import board, digitalio
a, b, row, column = (digitalio.DigitalInOut(getattr(board, name)) for name in {})
a.pull = b.pull = column.pull = digitalio.Pull.UP
row.switch_to_output(False)
was = True, True
while True:
    now = a.value, column.value
    if was[0] and not now[0]:
        print("up" if b.value else "down")
    if was[1] and not now[1]:
        print("key")
    was = now
"""
    knob = boot(files={"code.py": code.format(["GP10", "GP11", "GP0", "GP1"])})
    knob.turn(2)
    knob.turn(-1)
    assert knob.console.split() == ["up", "up", "down"]
    rows, columns = boot("keypad", on=False).board.build.keypad
    keypad = boot("keypad", files={"code.py": code.format(["GP0", "GP1", rows[0], columns[1]])})
    keypad.press("A", "2", "6")
    assert keypad.console.split() == ["key"]
