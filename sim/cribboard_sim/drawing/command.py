"""`cribboard template`."""

import unicodedata
from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import Face
from cribboard_sim.boards.layout import PITCHES, Layout
from cribboard_sim.drawing.fittings import OLEDS, THICKNESSES, Choices
from cribboard_sim.drawing.formats.tiles import PAPERS
from cribboard_sim.drawing.shapes import Sheet
from cribboard_sim.errors import InputError

DRAWINGS = ("face", "diffuser", "spacer", "carrier", "cavity", "back", "case", "card")
_USUAL_PITCH = 1000 / 60
_SVG_BORDER = 10.0


def add_commands(add: AddCommand) -> None:
    sub = add(_template, "draw the face, the whole case or a player's card, at full size")
    add_board(sub)
    sub.add_argument(
        "--draw",
        choices=DRAWINGS,
        default="face",
        help="one layer, the case with all six, or the card (default: face)",
    )
    spacing = sub.add_mutually_exclusive_group()
    spacing.add_argument(
        "--leds-per-metre", type=float, metavar="N", help="default: the board file's, or 60"
    )
    spacing.add_argument("--pitch", type=float, metavar="MM", help="from one LED to the next")
    sub.add_argument(
        "--paper", type=str.lower, choices=PAPERS, default="a4", help="for a PDF (default: a4)"
    )
    sub.add_argument(
        "--thickness", type=float, default=3, metavar="MM", help="of the sheet (default: 3)"
    )
    sub.add_argument("--oled", choices=OLEDS, default="0.96", help="in inches (default: 0.96)")
    sub.add_argument("--dedication", default="", metavar="TEXT", help="a line on the near edge")
    sub.add_argument(
        "-o",
        "--output",
        type=Path,
        required=True,
        metavar="FILE",
        help=".pdf, .svg or .dxf; a name with no suffix gets SVG",
    )


def _template(given: Namespace) -> None:
    suffix = given.output.suffix.lower() or ".svg"
    if suffix not in (".pdf", ".svg", ".dxf"):
        raise InputError(f"{given.output}: the name must end in .pdf, .svg or .dxf")
    if not THICKNESSES[0] <= given.thickness <= THICKNESSES[1]:
        raise InputError("--thickness must be {} to {} mm".format(*THICKNESSES))
    choices = Choices(given.thickness, given.oled, _one_line(given.dedication))
    board = boardfile.load(given.board or "pico")
    pitch = _pitch(given, board)
    if given.draw == "card":
        given.output.write_bytes(_card(board, choices, given.paper, suffix))
        print(f"Wrote {given.output}.")
        return

    from cribboard_sim.drawing.case import LAYERS  # like the formats, it is slow to load

    face = Face(board, pitch)
    names = LAYERS if given.draw == "case" else [given.draw]
    sheets = [LAYERS[name](face, choices) for name in names]
    given.output.write_bytes(_pieces(f"cribboard {board.name}", sheets, given.paper, suffix))
    print(f"Wrote {given.output}: {face.width} by {face.height} mm. Measure its scale bar first.")
    for sheet in sheets:
        print(f"  {sheet.name:<10}{' '.join(sheet.notes)}".replace("×", "x"))


def _pitch(given: Namespace, board: BoardFile) -> float | None:
    """None leaves it to the board file."""
    if given.pitch is None and given.leds_per_metre is None:
        is_loose_strip = "strip" in Layout(board.data).kinds and "pitch_mm" not in board.data
        return _USUAL_PITCH if is_loose_strip else None
    pitch: float = 1000 / (given.leds_per_metre or 1) if given.pitch is None else given.pitch
    if not PITCHES[0] <= pitch <= PITCHES[1]:
        raise InputError("LEDs must be 4 to 50 mm apart, which is 20 to 250 a metre")
    return pitch


def _one_line(dedication: str) -> str:
    words = unicodedata.normalize("NFC", " ".join(dedication.split()))
    for letter in words:
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise InputError(f"the dedication must be plain text, with no {letter!a}")
    return words


def _pieces(title: str, sheets: list[Sheet], paper: str, suffix: str) -> bytes:
    from cribboard_sim.drawing.formats.spread import spread

    if suffix == ".pdf":
        from cribboard_sim.drawing.formats import pdf

        return pdf.tiled(title, sheets, paper)
    if suffix == ".dxf":
        from cribboard_sim.drawing.formats import dxf

        return dxf.write(spread(title, sheets), floor=sheets[0].size[1])
    from cribboard_sim.drawing.formats import svg

    return svg.write(spread(title, sheets), _SVG_BORDER)


def _card(board: BoardFile, choices: Choices, paper: str, suffix: str) -> bytes:
    if suffix == ".dxf":
        raise InputError("the card is for printing: write it as a .pdf or an .svg")
    from cribboard_sim.drawing import card
    from cribboard_sim.drawing.formats import pdf, svg

    sheet = card.draw(board, PAPERS[paper], choices.dedication)
    return pdf.page(f"cribboard {board.name}", sheet) if suffix == ".pdf" else svg.write(sheet)
