"""Circuit diagrams."""

from itertools import pairwise
from typing import Any

import schemdraw
from schemdraw import elements

from cribboard_sim.boards.boardfile import BoardFile
from workshop.wiring import names

_RIGHT = 4.5  # the controller's edge in the diagram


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
        self.text(_RIGHT - 0.2, self.y, names.pin(self.board, pin), "right")
        self.wire((_RIGHT, self.y), (to_x, self.y))
        return self.y

    def supply(self, x: float, y: float, name: str) -> None:
        self.add(elements.Vdd().right().at((x, y)).label(name, loc="right"))

    def ground(self, x: float, y: float) -> None:
        self.add(elements.Ground().right().at((x, y)))

    def capacitor(self, x: float, y: float) -> None:
        part = elements.Capacitor(polar=True).at((x, y)).to((x, y - 1.4))
        self.add(part.label("1000 µF, at the LEDs", loc="bottom"))
        self.ground(x, y - 1.4)

    def power(self) -> None:
        y = self.row("USB", 7)
        self.add(elements.Switch().at((7, y)).to((9.5, y)).label("Power switch, in the cable"))
        self.text(9.7, y, "Charger, power bank or computer", "left")
        if names.has_own_shifter(self.board):
            self.supply(6, self.row(self.board.controller.supply_pin, 6, 1.3), "5 V")
        else:
            y = self.row(self.board.controller.supply_pin, 12, 1.3)
            self.supply(6, y, "5 V")
            self.capacitor(12, y)
        if self.board.build.screen:
            self.supply(6, self.row("3V3", 6, 1.1), "3.3 V")
        self.ground(6, self.row("GND", 6))

    def own_supply(self) -> None:
        top = self.row("VSYS (pin 39)", 5, 1.6)
        self.add(elements.Schottky().at((7.5, top)).to((5, top)).label("1N5817"))
        self.wire((7.5, top), (12, top))
        for x in (8, 10):
            self.add(elements.Dot().at((x, top)))
        self.supply(8, top, "5 V")
        self.capacitor(10, top)
        self.add(elements.Switch().at((14, top)).to((12, top)).label("Power switch"))
        self.add(elements.Fuse().at((14, top)).to((16, top)).label("Fuse"))
        self.box(16, 19, top + 0.5, top - 1.3, "5 V supply")
        self.text(16.2, top, "+", "left")
        self.text(16.2, top - 0.8, "−", "left")
        self.wire((16, top - 0.8), (15.3, top - 0.8))
        self.ground(15.3, top - 0.8)
        self.text(5.2, self.row("VBUS (pin 40)", 5, 1.1), "not connected", "left")
        self.ground(6, self.row("GND", 6))

    def strips(self) -> None:
        chains = self.board.build.chains
        for legs, (pin, pixels) in zip(names.SHIFTER_GATES, chains.items(), strict=False):
            y = self.row(pin, 10 if names.has_own_shifter(self.board) else 7, 3)
            if not names.has_own_shifter(self.board):
                self.shifter(y, legs)
            self.add(elements.Resistor().at((10, y)).to((13, y)).label("330 Ω"))
            self.box(13, 16, y + 0.9, y - 0.9, f"{pixels} × WS2812B")
            self.part_legs(13, 16, y, ["DIN"], "5 V")
        if not names.has_own_shifter(self.board):
            self.text(7.6, self.y - 1.9, "Leg 14 to 5 V, with 100 nF to GND.", "left")
            self.text(7.6, self.y - 2.35, "Leg 7, every OE and unused inputs to GND.", "left")
            self.y -= 1

    def shifter(self, y: float, legs: tuple[int, int]) -> None:
        self.add(elements.Dot().at((5.3, y)))
        self.add(elements.Resistor().at((5.3, y)).to((5.3, y - 1.8)).label("4.7 kΩ", loc="bottom"))
        self.ground(5.3, y - 1.8)
        self.box(7, 10, y + 0.6, y - 0.6, "74AHCT125")
        self.text(7.2, y, f"{legs[0]} in", "left")
        self.text(9.8, y, f"out {legs[1]}", "right")

    def part_legs(self, left: float, right: float, y: float, legs: list[str], volts: str) -> None:
        for index, name in enumerate(legs):
            self.text(left + 0.2, y - 0.8 * index, name, "left")
        low = y - 0.8 * (len(legs) - 1)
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
        self.box(13, 16, top + 0.5, bottom - 0.9, names.encoder(self.board, number))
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
            self.text(8.6, y, names.switch(self.board, name), "left")

    def buzzer(self) -> None:
        y = self.row(self.board.build.buzzer, 6, 1.8)
        self.add(elements.Resistor().at((6, y)).to((9, y)).label("330 Ω"))
        self.add(elements.Crystal().at((9, y)).to((11, y)))
        self.ground(11, y)
        self.text(11.6, y, "Passive piezo buzzer, optional", "left")

    def finish(self) -> bytes:
        title = self.board.controller.title.replace("Adafruit ", "").replace("Raspberry Pi ", "")
        self.box(0, _RIGHT, 0, self.y - 0.8, title)
        return bytes(self.sheet.get_imagedata("svg")) + b"\n"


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
    if build.buzzer:
        drawn.buzzer()
    return drawn.finish()


def own_supply(board: BoardFile) -> bytes:
    drawn = _Diagram(board)
    drawn.own_supply()
    drawn.strips()
    return drawn.finish()
