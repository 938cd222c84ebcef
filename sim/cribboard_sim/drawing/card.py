"""The player's card: one page, set as large as will fit."""

from dataclasses import dataclass

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.plane import Point, corners
from cribboard_sim.drawing import card_words, inscription, lettering
from cribboard_sim.drawing.fittings import Choices
from cribboard_sim.drawing.shapes import SIDE_COLOURS, Line, Patch, Rgb, Sheet, Text, rounded_box
from cribboard_sim.errors import InputError

_MARGIN = 14.0
_GUTTER = 8.0
_TOP = 34.0
_SIZES = [size / 10 for size in range(38, 17, -1)]
_LEADING, _ROW_GAP, _HEADING, _TERMS = 1.3, 0.35, 3.0, 7.6  # in ems
_WOOD, _DARK, _BAND = (74, 46, 26), (24, 15, 9), (243, 232, 212)
_GLOWS = {
    "R": (255, 84, 50),
    "P": (255, 190, 190),
    "A": (255, 176, 40),
    "T": (40, 230, 190),
    "V": (196, 120, 255),
    "W": (255, 255, 255),
}


@dataclass(frozen=True)
class _Section:
    title: str
    rows: list[tuple[str, list[str]]]  # a term, and the lines beside it
    size: float
    has_lights: bool

    def row_height(self, lines: list[str]) -> float:
        return self.size * (_LEADING * len(lines) + _ROW_GAP)

    def height(self) -> float:
        return self.size * (_HEADING + 0.6) + sum(self.row_height(lines) for _, lines in self.rows)


def draw(board: BoardFile, page: Point, choices: Choices) -> Sheet:
    owners = " and ".join(", ".join(choices.names).rsplit(", ", 1))
    for size in _SIZES:
        sheet = Sheet("card", page)
        _masthead(sheet, choices.dedication or owners or f"The {board.name} board")
        if _set(sheet, board, choices.names, size) <= page[1] - _MARGIN:
            return sheet
    raise InputError("this build's card does not fit on one page")


def _set(sheet: Sheet, board: BoardFile, names: tuple[str, ...], size: float) -> float:
    """Returns how far down the page it reaches."""
    width = sheet.size[0] - 2 * _MARGIN
    column = (width - _GUTTER) / 2

    def section(title: str, rows: card_words.Rows, has_lights: bool = False) -> _Section:
        room = column - (_TERMS + 0.5) * size
        wrapped = [(term, lettering.wrap(words, size, room)) for term, words in rows]
        return _Section(title, wrapped, size, has_lights)

    sections = [section(*titled) for titled in card_words.sections(board, names).items()]
    sections.insert(-2, section("The lights", card_words.lights(board.build), has_lights=True))
    heights = [one.height() for one in sections]
    split = min(range(len(heights)), key=lambda at: max(sum(heights[:at]), sum(heights[at:])))
    bottom = _TOP
    for left, part in ((_MARGIN, sections[:split]), (_MARGIN + column + _GUTTER, sections[split:])):
        y = _TOP
        for one in part:
            _section(sheet, one, (left, y), column)
            y += one.height()
        bottom = max(bottom, y)
    if not board.build.screen:
        _heading(sheet, "With no screen", (_MARGIN, bottom), width, size)
        bottom += (_HEADING - 0.6) * size
        legend, depth = inscription.legend((_MARGIN + size / 2, bottom), width - size, 0.9 * size)
        sheet.engrave += legend
        bottom += depth
    return bottom


def _masthead(sheet: Sheet, subtitle: str) -> None:
    right = sheet.size[0] - _MARGIN
    room = right - _MARGIN - 60
    size = min(4.2, room / max(lettering.width(subtitle, 1), 1))
    if size < 2.5:
        raise InputError(f"{subtitle[:20]!r}... is too long for the head of the card")
    sheet.engrave += [
        Text((_MARGIN, 18), "Cribbage", 11, "start", bold=True),
        Text((right, 20.4), subtitle, size, "end"),
    ]
    step = (right - _MARGIN) / 72
    for lane, pegs in enumerate(((17, 25), (11, 21))):
        for hole in range(60):
            at = (_MARGIN + step * (hole + hole // 5 * 1.08 + 0.55), 27 + 2.8 * lane)
            colour, diameter = (SIDE_COLOURS[lane], 2.3) if hole in pegs else ((196, 176, 146), 1.2)
            sheet.patches.append(_dot(at, diameter, colour))


def _heading(sheet: Sheet, title: str, corner: Point, width: float, size: float) -> None:
    x, y = corner[0], corner[1] + 1.1 * size
    sheet.patches.append(Patch(corners((x + width / 2, y), (width, 1.9 * size)), _BAND))
    sheet.engrave += [
        Text((x + size / 2, y), title, 1.15 * size, "start", bold=True),
        Line([(x, y + 0.95 * size), (x + width, y + 0.95 * size)]),
    ]


def _section(sheet: Sheet, section: _Section, corner: Point, width: float) -> None:
    size = section.size
    _heading(sheet, section.title, corner, width, size)
    x, y = corner[0] + size / 2, corner[1] + (_HEADING + 0.2) * size
    for term, lines in section.rows:
        if section.has_lights:
            _holes(sheet, term, (x, y), size)
        else:
            sheet.engrave.append(Text((x, y), term, size, "start", bold=True))
        for n, line in enumerate(lines):
            sheet.engrave.append(
                Text((x + _TERMS * size, y + n * _LEADING * size), line, size, "start")
            )
        y += section.row_height(lines)


def _holes(sheet: Sheet, pattern: str, start: Point, size: float) -> None:
    (x, y), step = start, 0.92 * size
    length = step * (len(pattern) + 0.4)
    sheet.patches.append(
        Patch(rounded_box((x + length / 2, y), (length, 1.3 * size), size / 3), _WOOD)
    )
    for n, letter in enumerate(pattern):
        red, green, blue = _GLOWS.get(letter.upper(), _DARK)
        share = 0.66 if letter.islower() else 1
        colour = round(red * share), round(green * share), round(blue * share)
        sheet.patches.append(
            _dot((x + step * (n + 0.7), y), (0.72 if letter.isupper() else 0.56) * size, colour)
        )


def _dot(at: Point, diameter: float, colour: Rgb) -> Patch:
    return Patch(rounded_box(at, (diameter, diameter), diameter / 2), colour)
