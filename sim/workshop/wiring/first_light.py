"""The README's picture: the fewest wires that light `strip`, on a Pico with its USB socket down."""

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing.shapes import SIDE_COLOURS, Line, Rgb, Sheet, Text, barbs
from workshop.wiring import names
from workshop.wiring.paint import COLOURS, SIGNAL, block, dot, wire

_LEFT, _RIGHT = 14.0, 58.0  # the Pico's two rows of pins
_STEP = 6.0  # from pin to pin
_LAST_PIN_Y = 10.0
_VBUS = 40
_PALE = (226, 226, 230)
_LED_STEP = 12.0
_LEDS_DRAWN = 12


def draw(board: BoardFile) -> Sheet:
    sheet = Sheet("first light", (290, 140))
    _pico(sheet)
    _buttons(sheet, board)
    _encoder(sheet, board)
    _strip(sheet, board)
    return sheet


def _pin_at(leg: int) -> Point:
    """Pins count up the right-hand side, and down the left."""
    if leg <= 20:
        return _RIGHT, _LAST_PIN_Y + _STEP * (20 - leg)
    return _LEFT, _LAST_PIN_Y + _STEP * (leg - 21)


def _used(sheet: Sheet, leg: int, name: str) -> Point:
    """Label a pin, and return where it is."""
    x, y = _pin_at(leg)
    if leg <= 20:
        sheet.engrave.append(Text((x - 3, y), f"{name}, pin {leg}", 3.8, "end"))
    else:
        sheet.engrave.append(Text((x + 3, y - 1), f"{name}, pin {leg}", 3.8, "start"))
    return x, y


def _gpio(sheet: Sheet, board: BoardFile, name: str) -> Point:
    return _used(sheet, names.PICO_LEG[board.gpio(name)], name)


def _pico(sheet: Sheet) -> None:
    middle = (_LEFT + _RIGHT) / 2
    sheet.patches += [
        block((middle, 67), (50, 124), (150, 205, 165), 2),
        block((middle, 130), (16, 7), _PALE),
        *(dot(_pin_at(leg), 3, (196, 160, 70)) for leg in range(1, 41)),
    ]
    sheet.engrave += [
        Text((middle, 64), "Pico", 8, bold=True),
        Text((middle, 72), "from above", 3.8),
        Text((middle, 130), "USB", 3.8),
    ]


def _buttons(sheet: Sheet, board: BoardFile) -> None:
    ground = _used(sheet, 18, "GND")
    for number, colour in enumerate(SIDE_COLOURS[:2], 1):
        pin = _gpio(sheet, board, board.build.buttons[f"side{number}"])
        sheet.patches += [
            *wire([pin, (84, pin[1])], SIGNAL),
            *wire([(96, pin[1]), (104, pin[1]), (104, ground[1]), ground], COLOURS["GND"]),
            block((90, pin[1]), (10, 9), _PALE),
            dot((90, pin[1]), 7, colour),
        ]
        sheet.engrave.append(Text((108, pin[1]), f"Side {number} button", 4.4, "start"))


def _encoder(sheet: Sheet, board: BoardFile) -> None:
    (a, b), switch = board.build.knobs[0], board.build.buttons["ok"]
    legs: list[tuple[Point, str, Rgb]] = [
        (_gpio(sheet, board, switch), "Push switch (SW)", SIGNAL),
        (_gpio(sheet, board, b), "B (DT)", SIGNAL),
        (_gpio(sheet, board, a), "A (CLK)", SIGNAL),
        (_used(sheet, 13, "GND"), "Middle leg, and the switch's other leg (GND)", COLOURS["GND"]),
    ]
    sheet.patches += [
        block((220, 39), (130, 36), _PALE, 2),
        dot((267, 39), 24, (214, 180, 110)),
        block((267, 32), (1.6, 8), COLOURS["GND"], 0.5),
    ]
    sheet.engrave.append(Text((159, 27), "Rotary encoder", 4.4, "start", bold=True))
    for pin, words, colour in legs:
        sheet.patches += wire([pin, (155, pin[1])], colour)
        sheet.engrave.append(Text((159, pin[1]), words, 4, "start"))


def _strip(sheet: Sheet, board: BoardFile) -> None:
    (data,), holes = board.build.chains, board.build.holes()
    left, right, out, back = 92.0, 266.0, 94.0, 116.0
    sheet.patches += [
        block((right, (out + back) / 2), (38, 38), _PALE, 19),
        *(block(((left + right) / 2, y), (right - left, 16), _PALE) for y in (out, back)),
        block((right - 17, (out + back) / 2), (40, 6), (255, 255, 255), 3),
    ]
    _leds(sheet, (left + 34, out), SIDE_COLOURS[0], peg=3)
    _leds(sheet, (left + 34, back), SIDE_COLOURS[1], peg=6)
    vbus = _used(sheet, _VBUS, "VBUS")
    ground, signal = _used(sheet, 8, "GND"), _gpio(sheet, board, data)
    for words, y, route, colour in (
        ("GND", out - 5, [ground, (72, ground[1]), (72, out - 5)], COLOURS["GND"]),
        ("DIN", out, [signal, (72, signal[1]), (72, out)], SIGNAL),
        ("5V", out + 5, [vbus, (vbus[0], 138), (80, 138), (80, out + 5)], COLOURS["5 V"]),
    ):
        sheet.patches += wire([*route, (left + 2, y)], colour)
        sheet.engrave.append(Text((left + 5, y), words, 3.8, "start"))
    tip = (left + 26, out)
    sheet.engrave += [
        Line([(left + 16, out), tip], 0.6),
        Line(barbs(tip, (1, 0), (2.5, 3)), 0.6),
        Text((left, out - 13), "WS2812B strip: side 1 runs out from the DIN end", 4.4, "start"),
        Text((left, back + 13), "Side 2 lies beside it. This end has no wires", 4.4, "start"),
        Text((right + 19, out - 13), f"Fold after LED {holes}", 4.4, "end"),
    ]


def _leds(sheet: Sheet, first: Point, colour: Rgb, peg: int) -> None:
    for number in range(1, _LEDS_DRAWN + 1):
        at = first[0] + _LED_STEP * (number - 1), first[1]
        sheet.patches += [
            block(at, (7, 7), (255, 255, 255)),
            dot(at, 5, colour if number == peg else (200, 200, 196)),
        ]
