"""The circuit on a half-size breadboard: the Pico in rows 1 to 20, the shifter in 23 to 29."""

from dataclasses import dataclass

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.plane import Point, between, corners, heading
from cribboard_sim.drawing.shapes import Line, Patch, Rgb, Sheet, Text
from workshop.wiring import names
from workshop.wiring.paint import COLOURS, SIGNAL, block, wire

SHIFTER_ROW = 23
RAILS = ("5 V", "3.3 V", "GND")
_STEP = 6.0  # from hole to hole, in the picture
_LEVELS = {letter: 3.5 + n + 2 * (n > 4) for n, letter in enumerate("jihgfedcba")}
_TOP_RAILS, _BOTTOM_RAILS = {"5 V": 0.0, "GND": 1.0}, {"3.3 V": 17.0, "GND": 18.0}


@dataclass(frozen=True)
class Link:
    """Each end is a hole or a rail. With no `end`, it is a lead to a part off the breadboard."""

    what: str
    start: str
    end: str = ""


def _beside(leg: int, legs: int, first_row: int, near: str, far: str) -> str:
    """Return a hole in the row of a chip's leg. Legs count out along one side and back."""
    if leg <= legs // 2:
        return f"{near}{first_row + leg - 1}"
    return f"{far}{first_row + legs - leg}"


def links(board: BoardFile) -> list[Link]:
    def row(pin: str) -> int:
        return names.PICO_LEG[board.gpio(pin)]

    def leg(number: int, near: str = "a", far: str = "j") -> str:
        return _beside(number, 14, SHIFTER_ROW, near, far)

    (data,), buzzer = board.build.chains, []
    if board.build.buzzer:
        pin = _beside(row(board.build.buzzer), 40, 1, "b", "i")
        buzzer = [Link("330 Ω for the buzzer", pin, "i22"), Link("Buzzer", "j22")]
    return [
        Link("Wire: VBUS", "j1", "5 V"),
        Link("Wires: the Pico's GND", "j3", "GND"),
        Link("Wires: the Pico's GND", "a3", "GND"),
        Link("Wire: 3V3", "j5", "3.3 V"),
        Link("Wire: shifter leg 14", leg(14), "5 V"),
        *(
            Link("Wires: the shifter's GND, enables and unused inputs", leg(n), "GND")
            for n in (1, 4, 5, 7, 9, 10, 12, 13)
        ),
        Link(f"Wire: {data} to shifter leg 2", f"b{row(data)}", leg(2, "b")),
        Link("100 nF", leg(14, far="h"), leg(13, far="h")),
        Link("4.7 kΩ pull-down", leg(2), "GND"),
        Link("330 Ω", leg(3, "c"), "c30"),
        *(Link("4.7 kΩ pull-ups", f"a{row(pin)}", "3.3 V") for pin in board.build.screen),
        Link("LED DIN", "a30"),
        *(
            Link(part, f"{'b' if pin in board.build.screen else 'a'}{row(pin)}")
            for pin, part in sorted(names.signals(board), key=lambda signal: row(signal[0]))
        ),
        *buzzer,
    ]


def _at(row: float, level: float) -> Point:
    return 16 + _STEP * row, 14 + _STEP * level


def _hole(name: str) -> Point:
    return _at(int(name[1:]), _LEVELS[name[0]])


def draw(board: BoardFile) -> Sheet:
    sheet = Sheet("breadboard", (226, 176))
    _bare(sheet)
    for link in links(board):
        _link(sheet, link)
    _rail_leads(sheet)
    return sheet


def _bare(sheet: Sheet) -> None:
    sheet.patches.append(block(_at(16.2, 9), (_STEP * 34.4, _STEP * 20.4), (244, 241, 232), 3))
    for name, level in (*_LEVELS.items(), *_TOP_RAILS.items(), *_BOTTOM_RAILS.items()):
        if name in RAILS:
            red, green, blue = (255 - (255 - channel) // 4 for channel in COLOURS[name])
            sheet.patches.append(block(_at(15.5, level), (_STEP * 31, 3.6), (red, green, blue)))
        sheet.engrave.append(Text(_at(31.2, level), name, 3, "start"))
        sheet.patches += [
            Patch(corners(_at(row, level), (1.3, 1.3)), (176, 172, 164)) for row in range(1, 31)
        ]
    sheet.engrave += [Text(_at(row + 0.45, 2.3), str(row), 2.6) for row in (1, *range(5, 31, 5))]
    sheet.patches += [
        block(_at(10.5, 9), (_STEP * 20.2, _STEP * 7.8), (150, 205, 165), 2),
        block(_at(0.7, 9), (13, 17), (205, 208, 214)),
        block(_at(SHIFTER_ROW + 3, 9), (_STEP * 7.2, _STEP * 3.6), (196, 196, 204)),
        block(_at(SHIFTER_ROW - 0.6, 9), (5, 5), (244, 241, 232), 2.5),
    ]
    legs = [f"{side}{row}" for side in "ch" for row in range(1, 21)]
    legs += [f"{side}{SHIFTER_ROW + n}" for side in "ef" for n in range(7)]
    sheet.patches += [block(_hole(leg), (2.4, 2.4), (196, 160, 70), 1.2) for leg in legs]
    sheet.engrave += [
        Text(_at(11, 9), "Pico", 7, bold=True),
        Text(_at(0.7, 9), "USB", 3.4),
        Text(_at(0.6, 11.7), "Pin 1 (GP0), in c1", 3, "start", bold=True),
        Text(_at(SHIFTER_ROW - 0.3, 9.85), "Leg 1, in e23", 3, "start", bold=True),
        Text(_at(SHIFTER_ROW + 3, 8.7), "74AHCT125", 4, bold=True),
    ]


def _link(sheet: Sheet, link: Link) -> None:
    start = _hole(link.start)
    if not link.end and link.start[0] == "j":
        _top_lead(sheet, start, link.what, SIGNAL)
    elif not link.end:
        _lead(sheet, start, link.what, SIGNAL, aside=link.start[0] == "b")
    else:
        _join(sheet, link)


def _join(sheet: Sheet, link: Link) -> None:
    start = _hole(link.start)
    if link.end in RAILS:
        rails = _BOTTOM_RAILS | _TOP_RAILS if link.start[0] > "e" else _BOTTOM_RAILS
        path = [start, _at(int(link.start[1:]), rails[link.end])]
    elif link.start[0] == "b":  # beside its row of holes, which others use
        end = _hole(link.end)
        path = [start, (start[0] + 3, start[1] - 2.6), (end[0] - 3, end[1] - 2.6), end]
    else:
        path = [start, _hole(link.end)]
    if link.what.startswith("Wire"):
        sheet.patches += wire(path, COLOURS.get(link.end, SIGNAL))
        return
    middle, way = between(path[0], path[1]), heading(path[0], path[1])
    value = " ".join(link.what.split()[:2])
    sheet.patches += [
        *wire(path, (150, 150, 156)),
        Patch(corners(middle, (10, 3.6), way), (236, 208, 150)),
    ]
    sheet.engrave.append(Text(middle, value, 2.6, angle=-90 * abs(way[1])))


def _lead(sheet: Sheet, start: Point, words: str, colour: Rgb, aside: bool = False) -> None:
    x, foot = start[0] + _STEP / 2 * aside, _at(0, 19.8)[1]
    sheet.patches += wire([start, (x, start[1] + _STEP / 2), (x, foot)], colour)
    sheet.engrave.append(Text((x, foot + 3), words, 3, "end", -90))


def _top_lead(sheet: Sheet, start: Point, words: str, colour: Rgb) -> None:
    x, head = start[0], _at(0, -1.8)[1]
    sheet.patches += wire([start, (x, head)], colour)
    sheet.engrave.append(Text((x + 2.4, head), words, 3, "start"))


def _rail_leads(sheet: Sheet) -> None:
    _lead(sheet, _at(9, _BOTTOM_RAILS["3.3 V"]), "OLED VCC", COLOURS["3.3 V"])
    _lead(sheet, _at(10, _BOTTOM_RAILS["GND"]), "OLED GND", COLOURS["GND"])
    _lead(sheet, _at(12, _BOTTOM_RAILS["GND"]), "Every control's other leg", COLOURS["GND"])
    for row, rail, part in ((7, "5 V", "LED"), (12, "GND", "LED"), (26, "GND", "Buzzer")):
        _top_lead(sheet, _at(row, _TOP_RAILS[rail]), f"{part} {rail}", COLOURS[rail])
    x, y = _at(18, 0.5)
    sheet.patches.append(block((x, y), (12, 12), (150, 180, 225), 6))
    sheet.engrave += [
        Text((x, y), "1000 µF", 2.7),
        Text((x, y - 3.8), "+", 3),
        Line([(x - 2, y + 4), (x + 2, y + 4)], 0.6),
    ]
