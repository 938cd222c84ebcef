"""The parts of wiring.md that come from the board files: pin tables, figures and diagrams."""

import re
from itertools import pairwise
from pathlib import Path
from typing import Any

import schemdraw
from schemdraw import elements

from cribboard.build import KEYPAD_KEYS
from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face

GUIDE = sources.ROOT / "wiring.md"
_BLOCK = re.compile(r"(<!-- from the board files: ([a-z -]+) -->\n).*?(<!-- end -->)", re.DOTALL)
_BANK_MAH_AT_5V = 10_000 * 3.7 * 0.85 / 5
_PLAY_MA = 35  # pegs and signs at the default brightness
_SHIFTER_GATES = ((2, 3), (5, 6), (9, 8))  # a 74AHCT125's input and output legs
_RIGHT = 4.5  # the controller's edge in the diagram


def _has_own_shifter(board: BoardFile) -> bool:
    return "EXTERNAL_NEOPIXELS" in board.build.chains


def _pin(board: BoardFile, pin: str) -> str:
    """With the number of its leg, on a Pico."""
    legs = [leg for leg in range(1, 35) if leg % 5 != 3 and leg != 30]
    gpios = [*range(23), 26, 27, 28]
    if pin.startswith("GP"):
        return f"{pin} (pin {dict(zip(gpios, legs, strict=False))[board.gpio(pin)]})"
    return pin


def pin_table(board: BoardFile) -> str:
    build = board.build
    rows = []
    for gate, (pin, pixels) in enumerate(build.chains.items()):
        shifter = "shifter legs {} and {}, then ".format(*_SHIFTER_GATES[gate])
        through = ("" if _has_own_shifter(board) else shifter) + "330 Ω"
        rows.append((pin, f"DIN of a chain of {pixels} LEDs, through {through}"))
    rows += [(build.power_pin, "Nothing: it switches the 5V terminal")] * bool(build.power_pin)
    rows += zip(build.screen, ("OLED SDA", "OLED SCL"), strict=False)
    for number, pins in enumerate(build.knobs):
        rows += [
            (pin, f"{_encoder(board, number)} {leg}") for pin, leg in zip(pins, "AB", strict=True)
        ]
    for name, pin in build.buttons.items():
        rows.append(
            (
                pin,
                f"Encoder's push switch ({LABELS[name]})"
                if _is_knob_switch(board, name)
                else f"{LABELS[name]} button",
            )
        )
    if build.keypad:
        for line, (row, column) in enumerate(zip(*build.keypad, strict=True)):
            for pin, kind, keys in (
                (row, "row", KEYPAD_KEYS[4 * line : 4 * line + 4]),
                (column, "column", KEYPAD_KEYS[line::4]),
            ):
                names = " ".join(LABELS.get(key, key) for key in keys)
                rows.append((pin, f"Keypad {kind} {line + 1}: {names}"))
    rows.sort(key=lambda row: board.gpio(row[0]))
    return _table(("Pin", "Goes to"), [(_pin(board, pin), part) for pin, part in rows])


def cuts_table(board: BoardFile) -> str:
    rows = []
    for number, track in enumerate(board.data["tracks"], 1):
        hole = 1
        for run in track["runs"]:
            first, last = run["pixels"]
            holes = [hole, hole + abs(last - first)][:: 1 if first < last else -1]
            rightwards = (run["to"][0] > run["from"][0]) == (first < last)
            hole += abs(last - first) + 1
            way = "towards the controls" if rightwards else "away from the controls"
            rows.append(
                (min(first, last), abs(last - first) + 1, number, "{} to {}".format(*holes), way)
            )
    pieces = [(piece, *row[1:]) for piece, row in enumerate(sorted(rows), 1)]
    return _table(("Piece", "LEDs", "Side", "Holes, from DIN", "Arrows point"), pieces)


def sizes_table() -> str:
    rows = []
    for board in map(boardfile.load, boardfile.shipped()):
        if Face(board).kinds != {"strip"}:
            continue
        leds = sum(board.build.chains.values())
        faces = [(Face(board, 1000 / density), leds / density) for density in (60, 144)]
        rows.append(
            (
                f"`{board.name}`",
                leds,
                *(f"{f.width:.0f} × {f.height:.0f} mm, {metres:.2f} m" for f, metres in faces),
            )
        )
    return _table(
        ("Build", "LEDs", "At 60 a metre: face, strip", "At 144 a metre: face, strip"), rows
    )


def power_table() -> str:
    rows = []
    for board in map(boardfile.load, ("pico", "traditional", "three-track")):
        dark, supply = board.build.dark_ma(), board.build.options["supply_ma"]
        hours = f"{_BANK_MAH_AT_5V / (dark + _PLAY_MA):.0f} h"
        rows.append(
            (
                sum(board.build.chains.values()),
                f"{dark} mA",
                f"{supply - dark} mA",
                f"{dark + _PLAY_MA} mA",
                hours,
            )
        )
    return _table(("LEDs", "All dark", "Left for light", "In play", "On a 10,000 mAh bank"), rows)


def _table(heading: tuple[str, ...], rows: list[Any]) -> str:
    lines = [heading, ("---",) * len(heading), *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)


def _encoder(board: BoardFile, number: int) -> str:
    return f"Side {number + 1} encoder" if len(board.build.knobs) > 1 else "Encoder"


def _is_knob_switch(board: BoardFile, button: str) -> bool:
    return "at" not in board.data["buttons"][button]


class _Diagram:
    """The controller stands on the left, and each of its pins gets a row."""

    def __init__(self, board: BoardFile) -> None:
        self.board = board
        self.sheet = schemdraw.Drawing(
            canvas="svg", show=False, fontsize=11, bgcolor="white", margin=0.4
        )
        self.y = 0.0

    def add(self, element: Any) -> Any:
        return self.sheet.add(element)

    def text(self, x: float, y: float, text: str, align: str = "center") -> None:
        self.add(elements.Label().at((x, y)).label(text, halign=align, ofst=0))

    def wire(self, *points: tuple[float, float]) -> None:
        for start, end in pairwise(points):
            self.add(elements.Line().at(start).to(end))

    def box(self, left: float, right: float, top: float, bottom: float, title: str) -> None:
        self.wire((left, top), (right, top), (right, bottom), (left, bottom), (left, top))
        self.text((left + right) / 2, top + 0.3, title)

    def row(self, pin: str, to_x: float, gap: float = 0.8) -> float:
        self.y -= gap
        self.text(_RIGHT - 0.2, self.y, _pin(self.board, pin), "right")
        self.wire((_RIGHT, self.y), (to_x, self.y))
        return self.y

    def supply(self, x: float, y: float, name: str) -> None:
        self.add(elements.Vdd().right().at((x, y)).label(name, loc="right"))

    def ground(self, x: float, y: float) -> None:
        self.add(elements.Ground().right().at((x, y)))

    def power(self) -> None:
        y = self.row(self.board.controller.supply_pin, 12)
        self.supply(6, y, "5 V")
        self.add(
            elements.Capacitor(polar=True)
            .at((12, y))
            .to((12, y - 1.4))
            .label("1000 µF, at the strip", loc="bottom")
        )
        self.ground(12, y - 1.4)
        if self.board.build.screen:
            self.supply(6, self.row("3V3", 6, 1.1), "3.3 V")
        self.ground(6, self.row("GND", 6))

    def strips(self) -> None:
        for gate, (pin, pixels) in enumerate(self.board.build.chains.items()):
            y = self.row(pin, 9 if _has_own_shifter(self.board) else 6, 3.2)
            if not _has_own_shifter(self.board):
                legs = _SHIFTER_GATES[gate]
                self.box(6, 9, y + 0.6, y - 0.6, "74AHCT125")
                self.text(6.2, y, f"{legs[0]} in", "left")
                self.text(8.8, y, f"out {legs[1]}", "right")
                if gate == len(self.board.build.chains) - 1:
                    self.text(5, y - 1.1, "Leg 14 to 5 V, with 100 nF to GND.", "left")
                    self.text(5, y - 1.55, "Leg 7, every OE and unused inputs to GND.", "left")
            self.add(elements.Resistor().at((9, y)).to((13, y)).label("330 Ω"))
            self.box(13, 16, y + 0.9, y - 0.9, f"{pixels} × WS2812B")
            self.part_legs(13, 16, y, ["DIN"], "5 V")

    def part_legs(self, left: float, right: float, y: float, names: list[str], volts: str) -> None:
        for index, name in enumerate(names):
            self.text(left + 0.2, y - 0.8 * index, name, "left")
        low = y - 0.8 * (len(names) - 1)
        for name, at in ((volts and "VCC", y + 0.4), ("GND", low - 0.4)):
            if name:
                self.text(right - 0.2, at, name, "right")
                self.wire((right, at), (right + 0.8, at))
        if volts:
            self.supply(right + 0.8, y + 0.4, volts)
        self.ground(right + 0.8, low - 0.4)

    def screen(self) -> None:
        sda, scl = self.board.build.screen
        rows = self.row(sda, 13, 4.6), self.row(scl, 13)
        for x, y in zip((7, 10), rows, strict=True):
            self.add(elements.Dot().at((x, y)))
            self.wire((x, y), (x, rows[0] + 0.2))
            self.add(
                elements.Resistor()
                .at((x, rows[0] + 0.2))
                .to((x, rows[0] + 1.7))
                .label("4.7 kΩ", loc="bottom")
            )
            self.supply(x, rows[0] + 1.7, "3.3 V")
        self.box(13, 16, rows[0] + 0.9, rows[1] - 0.9, "128 × 64 OLED")
        self.part_legs(13, 16, rows[0], ["SDA", "SCL"], "3.3 V")

    def knob(self, number: int) -> None:
        a, b = self.board.build.knobs[number]
        top, bottom = self.row(a, 13, 2.8), self.row(b, 13)
        self.box(13, 16, top + 0.5, bottom - 0.9, _encoder(self.board, number))
        self.part_legs(13, 16, top, ["A", "B"], "")

    def keypad(self, rows: list[str], columns: list[str]) -> None:
        self.y -= 2
        top = self.y - 0.8
        for kind, pins in (("row", rows), ("column", columns)):
            for number, pin in enumerate(pins, 1):
                self.text(13.2, self.row(pin, 13), f"{kind} {number}", "left")
        self.box(13, 16, top + 0.5, self.y - 0.5, "4 × 4 keypad")

    def buttons(self) -> None:
        for name, pin in self.board.build.buttons.items():
            y = self.row(pin, 6, 1.4)
            self.add(elements.Button().at((6, y)).to((8, y)))
            self.ground(8, y)
            self.text(
                8.6,
                y,
                f"{LABELS[name]}: the encoder's switch"
                if _is_knob_switch(self.board, name)
                else LABELS[name],
                "left",
            )


def diagram(board: BoardFile) -> bytes:
    drawn, build = _Diagram(board), board.build
    drawn.power()
    drawn.strips()
    if build.screen:
        drawn.screen()
    for number in range(len(build.knobs)):
        drawn.knob(number)
    if build.keypad:
        drawn.keypad(*build.keypad)
    drawn.buttons()
    drawn.box(
        0,
        _RIGHT,
        0,
        drawn.y - 0.8,
        board.controller.title.replace("Adafruit ", "").replace("Raspberry Pi ", ""),
    )
    return bytes(drawn.sheet.get_imagedata("svg")) + b"\n"


def _block(name: str) -> str:
    kind, _, build = name.partition(" ")
    if not build:
        return {"sizes": sizes_table, "power": power_table}[kind]()
    return {"pins": pin_table, "cuts": cuts_table}[kind](boardfile.load(build))


def files() -> dict[Path, bytes]:
    guide = _BLOCK.sub(
        lambda found: found[1] + _block(found[2]) + found[3], GUIDE.read_text(encoding="utf-8")
    )
    pictures = sources.ROOT / "docs" / "pictures"
    return {GUIDE: guide.encode()} | {
        pictures / f"wiring-{name}.svg": diagram(boardfile.load(name))
        for name in boardfile.shipped()
    }
