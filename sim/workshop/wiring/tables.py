"""The guide's tables that come from the board files."""

from itertools import groupby
from typing import Any

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face
from workshop.wiring import breadboard, names

_BANK_MAH_AT_5V = 10_000 * 3.7 * 0.85 / 5
_USB_MA = 500
_PLAY_MA = 35  # pegs and signs at the default brightness


def pins(board: BoardFile) -> str:
    return _table(("Pin", "Goes to"), _pin_rows(board))


def changes(board: BoardFile) -> str:
    """Return a table of the pins that are not wired as on the default build."""
    ours, theirs = dict(_pin_rows(board)), dict(_pin_rows(boardfile.load("pico")))
    rows = [(pin, part) for pin, part in ours.items() if theirs.get(pin) != part]
    if unused := [pin for pin in theirs if pin not in ours]:
        rows.append((", ".join(unused), "Nothing"))
    return _table(("Unlike `pico`", "Goes to"), rows)


def _pin_rows(board: BoardFile) -> list[tuple[str, str]]:
    build = board.build
    rows = names.signals(board)
    for legs, (pin, pixels) in zip(names.SHIFTER_GATES, build.chains.items(), strict=False):
        way = "4.7 kΩ to GND, and shifter leg {}. Leg {} goes through 330 Ω".format(*legs)
        way = "Through 330 Ω" if names.has_own_shifter(board) else way
        rows.append((pin, f"{way} to DIN of {pixels} LEDs"))
    rows += [(build.power_pin, "Nothing: it switches the 5V terminal")] * bool(build.power_pin)
    rows += [(build.buzzer, "Optional: 330 Ω, then the buzzer to GND")] * bool(build.buzzer)
    if build.keypad:
        for line, (row, column) in enumerate(zip(*build.keypad, strict=True)):
            for pin, kind, keys in (
                (row, "row", KEYPAD_KEYS[4 * line : 4 * line + 4]),
                (column, "column", KEYPAD_KEYS[line::4]),
            ):
                legends = " ".join(LABELS.get(key, key) for key in keys)
                rows.append((pin, f"Keypad {kind} {line + 1}: {legends}"))
    rows.sort(key=lambda row: board.gpio(row[0]))
    return [(names.pin(board, pin), part) for pin, part in rows]


def cuts(board: BoardFile) -> str:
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


def breadboard_wires(board: BoardFile) -> str:
    rows = []
    for (what, end), alike in groupby(breadboard.links(board), lambda link: (link.what, link.end)):
        starts = ", ".join(link.start for link in alike)
        rows.append((what, starts, f"{end} rail" if end in breadboard.RAILS else end or "its lead"))
    return _table(("What", "From", "To"), rows)


def sizes() -> str:
    rows = []
    for board in map(boardfile.load, boardfile.shipped()):
        face = Face(board)
        faces = [Face(board, 1000 / 60), face] if face.kinds == {"strip"} else [face]
        size = ", or ".join(f"{face.width}×{face.height}" for face in faces)
        rows.append((f"[`{board.name}`](#{board.name})", sum(board.build.chains.values()), size))
    return _table(("Build", "LEDs", "Face in mm, at 60 LEDs a metre or 144"), rows)


def power() -> str:
    rows = []
    for name in ("strip", "panel", "pico", "traditional", "three-track"):
        build = boardfile.load(name).build
        # A board file's supply_ma leaves room for whatever the firmware cannot count.
        dark = build.dark_ma() + _USB_MA - build.options["supply_ma"]
        currents = (f"{ma} mA" for ma in (dark, _USB_MA - dark))
        hours = f"{_BANK_MAH_AT_5V / (dark + _PLAY_MA):.0f} h"
        rows.append((f"`{name}`", sum(build.chains.values()), *currents, hours))
    heading = ("Build", "LEDs", "All dark", "Left for light", "On a 10,000 mAh bank")
    return _table(heading, rows)


def _table(heading: tuple[str, ...], rows: list[Any]) -> str:
    lines = [heading, ("---",) * len(heading), *rows]
    return "".join("| " + " | ".join(map(str, line)) + " |\n" for line in lines)
