"""`cribboard template`: the face at full size, as an SVG in millimetres."""

import math
from html import escape

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face
from cribboard_sim.boards.layout import Part
from cribboard_sim.boards.plane import Point
from cribboard_sim.drawing import engraving
from cribboard_sim.drawing.shapes import Line, Text

_CUT = 'fill="none" stroke="#f00" stroke-width="0.2"'
_GUIDE = "#06f"
_SHAFT_MM = {"knob": 7.0, "button": 12.0}
_SCREEN_WINDOW = (24.0, 13.0)  # a 0.96 inch panel's lit area, and a millimetre all round
_RIBBON_SLOT = (24.0, 3.0)
_BORDER = 10.0


class _Sheet:
    def __init__(self) -> None:
        self.layers: dict[str, list[str]] = {"cut": [], "engrave": [], "guide": []}

    def hole(self, at: Point, diameter: float, kind: str) -> None:
        self.layers["cut"].append(
            f'<circle class="{kind}" cx="{at[0]:.3f}" cy="{at[1]:.3f}" r="{diameter / 2}"/>'
        )

    def box(self, layer: str, at: Point, size: Point, radius: float = 0) -> None:
        corner = f'x="{at[0] - size[0] / 2:.2f}" y="{at[1] - size[1] / 2:.2f}"'
        self.layers[layer].append(
            f'<rect {corner} width="{size[0]:.2f}" height="{size[1]:.2f}"'
            f' rx="{radius}" fill="none"/>'
        )

    def line(self, layer: str, points: list[Point], width: float = 0.25) -> None:
        path = " ".join(f"{x:.2f},{y:.2f}" for x, y in points)
        self.layers[layer].append(f'<polyline points="{path}" fill="none" stroke-width="{width}"/>')

    def text(
        self, layer: str, at: Point, text: str, anchor: str = "middle", size: float = 3.0
    ) -> None:
        style = f'font-size="{size}" text-anchor="{anchor}" stroke="none" xml:space="preserve"'
        self.layers[layer].append(
            f'<text x="{at[0]:.2f}" y="{at[1]:.2f}" {style}>{escape(text)}</text>'
        )

    def svg(self, width: float, height: float) -> str:
        styles = {
            "cut": _CUT,
            "engrave": 'fill="#000" stroke="#000" stroke-width="0.25"',
            "guide": f'fill="{_GUIDE}" stroke="{_GUIDE}" stroke-width="0.25"',
        }
        width, height = width + 2 * _BORDER, height + 2 * _BORDER
        return "\n".join(
            [
                f'<svg xmlns="http://www.w3.org/2000/svg"'
                f' width="{width:.1f}mm" height="{height:.1f}mm"'
                f' viewBox="{-_BORDER} {-_BORDER} {width:.1f} {height:.1f}"'
                ' font-family="sans-serif">',
                *(
                    line
                    for name, shapes in self.layers.items()
                    for line in (f'<g id="{name}" {styles[name]}>', *shapes, "</g>")
                ),
                "</svg>\n",
            ]
        )


def draw(board: BoardFile, pitch: float) -> str:
    face, sheet = Face(board, pitch), _Sheet()
    sheet.box("cut", (face.width / 2, face.height / 2), (face.width, face.height), 6)
    for track in face.holes:
        for hole in track:
            sheet.hole(hole, face.hole_diameter, "hole")
    for shape in engraving.engraving(face):
        if isinstance(shape, Line):
            sheet.line("engrave", shape.points + shape.points[:1] * shape.closed, shape.width)
        elif isinstance(shape, Text):
            at = (shape.at[0], shape.at[1] + shape.size / 3)
            sheet.text("engrave", at, shape.text, shape.anchor, shape.size)
    _data_path(sheet, face)
    for part in face.parts:
        _cut_out(sheet, part)

    y = face.height + 12
    sheet.line("guide", [(0, y - 2), (0, y), (100, y), (100, y - 2)], 0.5)
    sheet.text("guide", (104, y), "100 mm: measure this before you drill", "start")
    notes = [
        f"cribboard {board.name}, seen from above, for an LED every {pitch:.2f} mm.",
        "Red: cut or drill. Black: engrave. Blue: guides only; arrows show the way the data runs.",
    ]
    for note in notes:
        y += 6
        sheet.text("guide", (0, y), note, "start")
    return sheet.svg(face.width, y)


def _data_path(sheet: _Sheet, face: Face) -> None:
    """An arrow beside each run, with its pixels' numbers along the chain."""
    for track, runs in zip(face.board.data.get("tracks", ()), face.runs, strict=False):
        for run, placed in zip(track["runs"], runs, strict=True):
            holes = placed.holes
            first, last = sorted(run["pixels"])
            (x0, y0), (x1, y1) = (
                (holes[0], holes[-1]) if run["pixels"][0] == first else (holes[-1], holes[0])
            )
            length = math.dist((x0, y0), (x1, y1)) or 1
            dx, dy = (x1 - x0) / length, (y1 - y0) / length
            tail, tip = (x0, y0 + 4), (x0 + 12 * dx, y0 + 4 + 12 * dy)
            barbs = [(tip[0] - 2 * dx + side * dy, tip[1] - 2 * dy - side * dx) for side in (1, -1)]
            sheet.line("guide", [tail, tip, barbs[0], tip, barbs[1]])
            label = f"pixels {first}-{last}" + (
                f", data in from {track['pin']}" if first == 0 else ""
            )
            sheet.text(
                "guide", (tip[0] + 2 * dx, tip[1] + 0.8), label, "start" if dx >= 0 else "end", 2.2
            )


def _cut_out(sheet: _Sheet, part: Part) -> None:
    x, y = part.at
    if part.kind == "screen":
        sheet.box("cut", part.at, _SCREEN_WINDOW, 1)
        sheet.text("guide", (x, y + 12), "0.96 inch OLED (for 1.3 inch, cut 32 x 17 mm)", size=2.4)
    elif part.kind == "keypad":
        width, height = part.size
        sheet.box("guide", part.at, part.size, 2)
        sheet.box("cut", (x, y + height / 2 + 2), _RIBBON_SLOT)
        for number, key in enumerate(KEYPAD_KEYS):
            at = (x + (number % 4 - 1.5) * width / 4, y + (number // 4 - 1.5) * height / 4 + 2)
            sheet.text("guide", at, LABELS.get(key, key), size=5)
    else:
        sheet.hole(part.at, _SHAFT_MM[part.kind], part.kind)
