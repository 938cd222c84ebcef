"""What the page needs to draw a build: its parts, its holes and its wood."""

import math
import zlib
from dataclasses import asdict, replace
from functools import lru_cache
from typing import Any

from PIL import Image

from cribboard.build import KEYPAD_KEYS, KNOBS
from cribboard.colours import COLOURS, SIDE_HUES
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face
from cribboard_sim.drawing import picture
from cribboard_sim.drawing.glow import as_seen

_PARTS = ("screen", "keypad", "buttons", *KNOBS)
_PIXELS_A_MM = 6


def _whole(board: BoardFile) -> Face:
    """A loop is much longer than streets are, so it is shown smaller and needs larger numbers."""
    face = Face(board)
    face.loop_number_size = 6.0
    return face


def _tracks_alone(board: BoardFile) -> Face:
    """For a narrow screen, where the controls go underneath and a legend would be too small."""
    data = {key: value for key, value in board.data.items() if key not in _PARTS}
    face = Face(replace(board, data=data))
    if face.legend:
        downs = [y for lane in face.lanes for _, y in lane]
        face.height, face.legend = math.ceil(min(downs) + max(downs)), []
    face.screws, face.loop_number_size = [], 14.0
    return face


FACES = {"whole": _whole, "tracks": _tracks_alone}


def describe(board: BoardFile) -> dict[str, Any]:
    faces = {view: make(board) for view, make in FACES.items()}
    edition = zlib.crc32(board.text.encode())  # a board file may change between two runs
    return {
        "name": board.name,
        "about": str(board.data.get("about", "")),
        "faces": {
            view: {
                "size": [face.width, face.height],
                "holes": face.holes,
                "holeRadius": face.hole_diameter / 2,
                "wood": f"wood/{board.name}/{view}.jpg?{edition}",
            }
            for view, face in faces.items()
        },
        "parts": [asdict(part) for part in faces["whole"].parts],
        "controls": board.controls(),
        "wiring": _wiring(board),
        "keypad": KEYPAD_KEYS,
        "labels": LABELS,
        "hues": {
            name.lower(): as_seen(hue)[0] for name, hue in zip(COLOURS, SIDE_HUES, strict=True)
        },
        "supply": board.build.options["supply_ma"],
    }


def _wiring(board: BoardFile) -> list[tuple[str, str]]:
    """What someone needs to know to write firmware for this build."""
    build, order = board.build, board.build.options["colour_order"]
    rows = [("Pixels", f"{count} on {pin}, {order}") for pin, count in build.chains.items()]
    rows += [("Pixel power", f"{build.power_pin}, high for on")] if build.power_pin else []
    rows += [("Knob", " and ".join(pins)) for pins in build.knobs]
    rows += [(LABELS.get(name, name), f"{pin} to ground") for name, pin in build.buttons.items()]
    rows += [("Buzzer", build.buzzer)] if build.buzzer else []
    if build.keypad:
        across, down = (", ".join(pins) for pins in build.keypad)
        rows.append(("Keypad", f"Rows {across}; columns {down}"))
    if build.screen:
        sda, scl = build.screen
        rows.append(("Screen", f"{build.options['screen_driver']} at 0x3C, SDA {sda}, SCL {scl}"))
    return rows


def wood(board: BoardFile, view: str) -> bytes:
    return _wood(board.name, board.text, view)


@lru_cache(maxsize=32)
def _wood(name: str, text: str, view: str) -> bytes:
    return picture.encoded(draw_wood(boardfile.parse(name, text, name), view), "JPEG")


def draw_wood(board: BoardFile, view: str) -> Image.Image:
    return picture.wood(FACES[view](board), 2 * _PIXELS_A_MM).reduce(2)
