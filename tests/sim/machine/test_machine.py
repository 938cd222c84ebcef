"""The quick machine's parts, and the mistakes that it catches."""

import ast
import importlib.util
import json
import re
import sys
import threading
from pathlib import Path

import pytest

from cribboard_sim.boards import boardfile
from cribboard_sim.machine.flash import Flash, PowerCut
from cribboard_sim.machine.panel import Panel
from helpers import board_data


def running(boot, code):
    board = boot(
        files={
            "boot.py": "",
            "code.py": "import board, busio, digitalio, keypad, microcontroller, rotaryio, time\n"
            + code,
        },
        on=False,
    )
    board.machine.power_on()
    board.wait(100)
    return board


@pytest.mark.parametrize(
    ("code", "error"),
    [
        ("board.GP99", "AttributeError"),
        ("digitalio.DigitalInOut(board.GP26); digitalio.DigitalInOut(board.A0)", "GPIO26 in use"),
        ("rotaryio.IncrementalEncoder(board.GP1, board.GP3)", "sequential"),
        ("busio.I2C(board.GP4, board.GP5)", "Invalid pins"),
        ("busio.I2C(board.GP7, board.GP6)", "No pull up"),
        ("open('/saved.txt', 'w')", "Read-only"),
        ("microcontroller.nvm[0:4] = b'abc'", "different lengths"),
        (
            "import i2cdisplaybus\n"
            "i2cdisplaybus.I2CDisplayBus(busio.I2C(board.GP5, board.GP4), device_address=60)"
            ".send(0xAE, [])",
            "TypeError",
        ),
        ("import pwmio; pwmio.PWMOut(board.GP16).frequency = 440", "variable_frequency"),
        ("import pwmio; pwmio.PWMOut(board.GP16).duty_cycle = 65536", "must be 0-65535"),
        ("import pwmio; pwmio.PWMOut(board.GP16, frequency=440.5)", "TypeError"),
        ("import pwmio; pwmio.PWMOut(board.GP16); pwmio.PWMOut(board.GP0)", "resource(s) in use"),
        ("import pwmio; p = pwmio.PWMOut(board.GP16); p.deinit(); p.frequency", "deinitialized"),
        ("import dataclasses", "no module named 'dataclasses'"),
    ],
)
def test_what_fails_on_a_board_fails_here(boot, code, error):
    assert error in running(boot, code).tracebacks[0]


def test_a_cut_disconnects_the_flash_before_the_firmware_unwinds(boot):
    board = running(boot, "try:\n    time.sleep(9)\nfinally:\n    microcontroller.nvm[0] = 1")
    board.power_off()
    assert board.flash.writes == 0


def test_powering_on_a_board_that_is_on_changes_nothing(boot):
    board = boot()
    began = board.machine.now
    board.power_on()
    assert (board.boots, board.machine.now) == (1, began)


def test_two_boards_share_nothing_and_nothing_global_is_patched(boot):
    first, second = boot(), boot()
    first.press("side1")
    assert second.status()["scores"] == [0, 0]
    assert not {"board", "displayio", "neopixel"} & sys.modules.keys()


def test_a_game_runs_on_blinka_and_adafruits_pixel_buffer(boot):
    called = set()
    threading.setprofile(lambda frame, *_: called.add(frame.f_code.co_filename))
    try:
        boot().press("side1")
    finally:
        threading.setprofile(None)
    for name in ("digitalio", "busio", "neopixel_write", "adafruit_pixelbuf"):
        assert importlib.util.find_spec(name).origin in called


def test_flash_erases_only_when_it_must_and_tears_as_nor_does():
    flash = Flash()
    flash[0:2], flash[2:4] = b"ab", b"cd"
    assert flash.erases == 0
    flash[0] = ord("a")
    assert (flash.erases, flash[0:5]) == (1, b"abcd\xff")

    flash.cut_power_after(2)
    with pytest.raises(PowerCut):
        flash[8:12] = bytes(4)
    assert flash[8:10] == bytes(2) and flash[11] == 255

    half_erased = Flash(bytes(4096))
    half_erased.cut_power_after(0)
    with pytest.raises(PowerCut):
        half_erased[0] = 1
    assert {0, 255} < set(half_erased.image)


def test_print_waits_for_a_terminal_that_is_not_reading(boot):
    board = running(boot, "time.sleep(1)\nprint('x' * 300)\nmicrocontroller.nvm[0] = 1")
    board.machine.terminal = "stalled"
    board.wait(5000)
    assert board.flash.writes == 0
    board.machine.terminal = "reading"
    board.wait(10)
    assert board.flash.writes == 1


@pytest.mark.parametrize("chip", ["SSD1306", "SH1106"])
def test_our_screen_registers_are_those_that_adafruits_driver_sets(boot, chip, monkeypatch):
    board = boot(on=False, settings=f'CRIB_SCREEN_DRIVER = "{chip}"')
    board.circuit.panel, ours = Panel(chip), bytearray()
    monkeypatch.setattr(board.circuit.panel, "_command_byte", ours.append)
    board.power_on()
    name = f"adafruit_displayio_{chip.lower()}"
    theirs = importlib.util.find_spec(name).origin
    sequence = ast.literal_eval(
        re.search(r"_INIT_SEQUENCE = (\(.*?\n\))", Path(theirs).read_text(encoding="utf-8"), re.S)[
            1
        ]
    )
    settings = []
    while sequence:
        settings.append(sequence[:1] + sequence[2 : 2 + sequence[1]])
        sequence = sequence[2 + sequence[1] :]
    # Contrast is set later, and an SH1106 has no addressing mode.
    left_out = [setting[:1] for setting in settings if setting not in ours]
    assert len(settings) > 10 and set(left_out) <= {b"\x81", b"\x20" * (chip == "SH1106")}


@pytest.mark.parametrize("chip", ["SSD1306", "SH1106"])
def test_displayio_draws_on_either_panel(boot, chip):
    name = f"adafruit_displayio_{chip.lower()}"
    offset = ", colstart=2" * (chip == "SH1106")
    code = f"""
import board, busio, displayio, i2cdisplaybus, time, {name}
bus = i2cdisplaybus.I2CDisplayBus(busio.I2C(board.GP5, board.GP4), device_address=60)
display = {name}.{chip}(bus, width=128, height=64, auto_refresh=False{offset})
dot, inks = displayio.Bitmap(1, 1, 2), displayio.Palette(2)
dot[0, 0], inks[1] = 1, 0xFFFFFF
display.root_group = displayio.Group()
display.root_group.append(displayio.TileGrid(dot, pixel_shader=inks, x=100, y=10))
display.refresh()
time.sleep(9)
"""
    driver = Path(importlib.util.find_spec(name).origin).read_text(encoding="utf-8")
    board = boot(on=False, files={"code.py": code, f"lib/{name}.py": driver})
    board.circuit.panel = Panel(chip)
    board.machine.power_on()
    board.wait(1000)
    assert not board.machine.tracebacks
    assert {at: byte for at, byte in enumerate(board.screen_pixels()) if byte} == {128 + 100: 4}


def test_a_display_refreshes_by_itself_and_has_a_font(boot):
    name = "adafruit_displayio_ssd1306"
    code = f"""
import board, displayio, i2cdisplaybus, terminalio, {name}
bus = i2cdisplaybus.I2CDisplayBus(board.STEMMA_I2C(), device_address=60)
display = {name}.SSD1306(bus, width=128, height=64)
inks = displayio.Palette(2)
inks[1] = 0xFFFFFF
display.root_group = displayio.Group()
letter = terminalio.FONT.get_glyph(ord("A")).bitmap
display.root_group.append(displayio.TileGrid(letter, pixel_shader=inks))
while True:
    pass
"""
    driver = Path(importlib.util.find_spec(name).origin).read_bytes()
    assert any(boot(files={"code.py": code, f"lib/{name}.py": driver}).screen_pixels()[:6])


def test_a_reload_starts_a_fresh_interpreter_on_a_chip_that_runs_on(boot):
    code = """
import neopixel, supervisor, watchdog
pixels = neopixel.NeoPixel(board.GP2, 1, auto_write=False)
print(supervisor.runtime.run_reason, supervisor.ticks_ms(), hasattr(neopixel, "seen"))
if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP:
    neopixel.seen, pixels[0] = True, (9, 0, 0)
    pixels.show()
    microcontroller.watchdog.timeout = 1
    microcontroller.watchdog.mode = watchdog.WatchDogMode.RESET
    try:
        supervisor.reload()
    except Exception:
        print("caught")
time.sleep(9)
"""
    board = running(boot, code)
    board.wait(3000)
    first, _, _, second = (line.split() for line in board.console.splitlines())
    assert (second[0], second[2]) == ("SUPERVISOR_RELOAD", "False")
    assert int(second[1]) > int(first[1])
    assert (board.boots, board.lit(1)) == (1, {1: (9, 0, 0)})


def test_a_reload_loop_lets_time_pass(boot):
    board = running(boot, "import supervisor\nsupervisor.reload()")
    assert board.console.count("soft reboot") == 2


def test_tones_are_the_stretches_of_one_frequency_on_the_buzzers_pin(boot):
    code = """
import board, pwmio, time
time.sleep(0.2)
elsewhere = pwmio.PWMOut(board.GP18, duty_cycle=100)
piezo = pwmio.PWMOut(board.GP16, variable_frequency=True)
for hertz, duty in ((440, 100), (440, 200), (880, 100), (880, 0), (220, 100)):
    piezo.duty_cycle, piezo.frequency = duty, hertz
    time.sleep(0.05)
time.sleep(9)
"""
    wiring = json.dumps(board_data() | {"buzzer": {"pin": "GP16"}})
    board = boot(boardfile.parse("piezo", wiring, "piezo"), files={"code.py": code})
    board.wait(100)
    assert board.tones == [(200, 440, 100), (300, 880, 50), (400, 220, 100)]
    board.power_off()
    board.wait(400)
    assert board.tones[2:] == [(400, 220, 100)]
