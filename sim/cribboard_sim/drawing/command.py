"""`cribboard template`."""

import unicodedata
from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import Face
from cribboard_sim.boards.layout import Layout
from cribboard_sim.boards.positions import PITCHES
from cribboard_sim.drawing.fittings import LAYER_NAMES, OLEDS, THICKNESSES, Choices
from cribboard_sim.drawing.formats.tiles import PAPERS
from cribboard_sim.drawing.shapes import Sheet, Text
from cribboard_sim.errors import InputError
from cribboard_sim.install import names

DRAWINGS = (*LAYER_NAMES, "case", "card")
_USUAL_PITCH = 1000 / 60
_SVG_BORDER = 10.0


def add_commands(add: AddCommand) -> None:
    sub = add(_template, "draw the face, the whole case or a player's card, at full size")
    add_board(sub)
    sub.add_argument(
        "--draw",
        choices=DRAWINGS,
        default="face",
        help="one layer, the case with all of them, or the card (default: face)",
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
    sub.add_argument("--names", metavar="A,B[,C]", help="the sides' names, for the face and card")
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
    sides = [] if given.names is None else names.split(_one_line(given.names, "--names"))
    dedication = _one_line(given.dedication, "the dedication")
    choices = Choices(given.thickness, given.oled, dedication, tuple(sides))
    board = boardfile.load(given.board or "pico")
    pitch = _pitch(given, board)
    if given.draw == "card":
        given.output.write_bytes(_card(board, choices, given.paper, suffix))
        print(f"Wrote {given.output}.")
        return

    from cribboard_sim.drawing.case import LAYERS  # like the formats, it is slow to load

    face = Face(board, pitch)
    wanted = LAYERS if given.draw == "case" else [given.draw]
    sheets = [LAYERS[name](face, choices) for name in wanted]
    title = f"cribboard {board.name}"
    if suffix == ".pdf":
        from cribboard_sim.drawing.formats import pdf

        content, advice = pdf.tiled(title, sheets, given.paper), list[str]()
    else:
        content, advice = _for_a_laser(title, sheets, suffix)
    given.output.write_bytes(content)
    print(f"Wrote {given.output}: {face.width} by {face.height} mm. Measure its scale bar first.")
    for sheet in sheets:
        print(f"  {sheet.name:<10}{' '.join(sheet.notes)}".replace("×", "x"))
    for line in advice:
        print(line)


def _pitch(given: Namespace, board: BoardFile) -> float | None:
    """None leaves it to the board file."""
    if given.pitch is None and given.leds_per_metre is None:
        is_loose_strip = "strip" in Layout(board.data).kinds and "pitch_mm" not in board.data
        return _USUAL_PITCH if is_loose_strip else None
    pitch: float = 1000 / (given.leds_per_metre or 1) if given.pitch is None else given.pitch
    if not PITCHES[0] <= pitch <= PITCHES[1]:
        raise InputError("LEDs must be 4 to 50 mm apart, which is 20 to 250 a metre")
    return pitch


def _one_line(typed: str, what: str) -> str:
    words = unicodedata.normalize("NFC", " ".join(typed.split()))
    for letter in words:
        if unicodedata.category(letter) in ("Cc", "Cs") or letter in "\ufffe\uffff":
            raise InputError(f"{what} must be plain text, with no {letter!a}")
    return words


def _for_a_laser(title: str, sheets: list[Sheet], suffix: str) -> tuple[bytes, list[str]]:
    """Return the file, and what its user should be told."""
    from cribboard_sim.drawing.formats.spread import spread
    from cribboard_sim.drawing.outlines import outlined

    whole = outlined(spread(title, sheets))
    advice = [
        f"Our font lacks letters of {shape.text!r}, so that stays text, which some laser software"
        " drops: convert it to outlines there."
        for shape in whole.engrave
        if isinstance(shape, Text)
    ]
    if len(sheets) > 1:
        advice.append("For a laser cutter, draw one layer at a time: --draw face, and so on.")
    if suffix == ".dxf":
        from cribboard_sim.drawing.formats import dxf

        return dxf.write(whole, floor=sheets[0].size[1]), advice
    from cribboard_sim.drawing.formats import svg

    return svg.write(whole, _SVG_BORDER), advice


def _card(board: BoardFile, choices: Choices, paper: str, suffix: str) -> bytes:
    if suffix == ".dxf":
        raise InputError("the card is for printing: write it as a .pdf or an .svg")
    from cribboard_sim.drawing import card
    from cribboard_sim.drawing.formats import pdf, svg

    sheet = card.draw(board, PAPERS[paper], choices)
    return pdf.page(f"cribboard {board.name}", sheet) if suffix == ".pdf" else svg.write(sheet)
