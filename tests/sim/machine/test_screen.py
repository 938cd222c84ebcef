"""What the panel shows of other people's drawing, and how `screen()` reads it."""

import pytest

from cribboard_sim import sources
from cribboard_sim.machine.panel import Panel

UPRIGHT = [0xA1, 0xC8]
START = """
import board, displayio, i2cdisplaybus, terminalio, time, vectorio
from adafruit_display_text.label import Label
from adafruit_displayio_ssd1306 import SSD1306
bus = i2cdisplaybus.I2CDisplayBus(board.STEMMA_I2C(), device_address=60)
group = SSD1306(bus, width=128, height=64).root_group = displayio.Group()
white = displayio.Palette(1)
white[0] = 0xFFFFFF
def say(text, x, y, **how):
    group.append(Label(terminalio.FONT, text=text, x=x, y=y, **how))
def box(x, y, width, height):
    group.append(vectorio.Rectangle(pixel_shader=white, x=x, y=y, width=width, height=height))
"""


def lit_after(before, after, chip="SSD1306"):
    """Where the first pixel of the panel's visible memory is seen, and how many are lit."""
    panel = Panel(chip)
    panel.receive(bytes([0, 0xAF, 2 * (chip == "SH1106"), *before]))
    panel.receive(b"\x40\x01")
    panel.receive(bytes([0, *after]))
    pages = panel.pages()
    return {(x, y) for x in range(128) for y in range(64) if pages[y // 8 * 128 + x] >> y % 8 & 1}


@pytest.mark.parametrize("chip", ["SSD1306", "SH1106"])
@pytest.mark.parametrize(
    ("before", "after", "place"),
    [
        (UPRIGHT, [], (0, 0)),
        ([], [], (127, 63)),
        ([0xA0, 0xC8], [], (127, 0)),
        (UPRIGHT, [0xA0], (0, 0)),
        (UPRIGHT, [0xC0], (0, 63)),
        (UPRIGHT, [0x40 | 10], (0, 54)),
        (UPRIGHT, [0xD3, 10, 0xC0], (0, 9)),
    ],
)
def test_the_panel_flips_and_shifts(chip, before, after, place):
    assert lit_after(before, after, chip) == {place}


def test_the_panel_inverts_and_lights_everything():
    everything = lit_after(UPRIGHT, [0xA5])
    assert len(everything) == 128 * 64
    assert lit_after(UPRIGHT, [0xA7]) == everything - {(0, 0)}
    assert lit_after(UPRIGHT, [0xA7, 0xA6, 0x29, 0, 0, 0, 7, 0x41]) == {(0, 0)}


@pytest.fixture
def drawn(boot):
    """The screen that some drawing gives."""
    labels = sources.installed_file("adafruit-circuitpython-display-text", "adafruit_display_text")
    paths = [*labels.glob("*.py"), labels.with_name("adafruit_displayio_ssd1306.py")]
    files = {
        "lib/" + each.relative_to(labels.parent).as_posix(): each.read_bytes() for each in paths
    }
    return lambda code: boot(files=files | {"code.py": f"{START}{code}\ntime.sleep(9)"}).screen()


def test_every_character_is_read_back(drawn):
    letters = "".join(map(chr, range(33, 127))) + "éÑ°"
    lines = [letters[at : at + 20] for at in range(0, len(letters), 20)]
    screen = drawn(f"for n, line in enumerate({lines}): say(line, 3, 6 + 12 * n)")
    assert screen.split() == lines


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("say('Score 12', 0, 4); say('7', 123, 59)", {0: "Score 12", 7: " " * 20 + "7"}),
        ("say('Red: 5', 13, 21); say('go - 1', 70, 22)", {2: "  Red: 5   go - 1"}),
        ("say('jumpy', 0, 4); say('Tall 1', 0, 14)", {0: "jumpy", 1: "Tall 1"}),
        ("say('12 - 9', 7, 31, scale=3)", {4: " 12 - 9"}),
        ("say('--', 60, 28)", {3: " " * 10 + "--"}),
    ],
)
def test_text_is_read_wherever_it_is_placed(drawn, code, lines):
    assert {row: line for row, line in enumerate(drawn(code).split("\n")) if line} == lines


def test_dark_text_and_text_in_a_frame_are_read(drawn):
    screen = drawn(
        "box(0, 0, 128, 15); say('New game', 9, 7, color=0)\n"
        "box(0, 15, 1, 49); box(0, 36, 128, 1); say('Undo it', 2, 30)"
    )
    assert "New game" in screen and "Undo it" in screen


def test_a_drawing_is_not_taken_for_text(drawn):
    screen = drawn(
        "box(3, 3, 1, 40); box(3, 50, 90, 1); box(20, 9, 9, 9); box(100, 5, 1, 1)\n"
        "group.append(vectorio.Circle(pixel_shader=white, radius=11, x=60, y=25))"
    )
    assert set(screen) <= set("▒█─▔ \n")
