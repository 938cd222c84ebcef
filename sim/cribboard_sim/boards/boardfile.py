"""A board file on the desktop: the firmware's own checks, plus pins' rules and positions."""

import hashlib
import re
import sys
import unicodedata
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from cribboard.build import KEYPAD_KEYS, Build
from cribboard.config.checks import Checker, lower_keys
from cribboard.config.files import LARGEST_FILE
from cribboard.config.parts import read_build
from cribboard_sim import textfile
from cribboard_sim.boards import jsontext
from cribboard_sim.boards.controllers import Controller, controller_named
from cribboard_sim.boards.layout import Layout
from cribboard_sim.boards.positions import check_positions
from cribboard_sim.errors import InputError
from cribboard_sim.sources import BOARDS


@dataclass(frozen=True, eq=False)
class BoardFile:
    name: str
    data: dict[str, Any]  # keys in lower case
    text: str  # as it goes on the drive
    build: Build
    controller: Controller

    def gpio(self, pin: str) -> int:
        return self.controller.pins[pin]

    def controls(self) -> list[str]:
        """Every name that can be pressed."""
        return list(
            dict.fromkeys([*self.build.buttons, *(KEYPAD_KEYS if self.build.keypad else ())])
        )


def shipped() -> list[str]:
    return sorted(
        (path.stem for path in BOARDS.glob("[!.]*.json")), key=lambda name: (name != "pico", name)
    )


def load(board: str | Path) -> BoardFile:
    """`board` is a shipped build's name, or a path."""
    if isinstance(board, str) and (name := board.lower()) in shipped():
        return parse(name, (BOARDS / f"{name}.json").read_text(encoding="utf-8"), board)
    path = Path(board)
    if not path.exists():
        raise InputError(f"no board {str(board)!r}: name a file, or one of {', '.join(shipped())}")
    return parse(_name_on_drive(path.stem), textfile.read(path, LARGEST_FILE), str(board))


def parse(name: str, text: str, where: str) -> BoardFile:
    """Raises an InputError with a line for each of the file's mistakes."""
    data, text = jsontext.read(text, where)
    given, mistakes = lower_keys(data), []
    try:
        controller = controller_named(str(given.get("controller", "pico")).strip().lower(), where)
    except InputError as error:
        controller, mistakes = controller_named("pico", where), [str(error)]
    check = Checker(controller.pins.get, most_mistakes=sys.maxsize)
    build = read_build(where, data, check)
    for gpio, (path, pin) in check.owners.items():
        if gpio in controller.inside:
            check.note(path, f"must be a pin that is free for wiring, which {pin} is not")
    check_positions(given, check)
    if mistakes:  # With no controller, nothing can be said of the pins' names.
        check.mistakes = [mistake for mistake in check.mistakes if "this controller" not in mistake]
    if build.tracks and not check.malformed:
        try:
            Layout(data).check_size()
        except InputError as error:
            check.mistakes.append(str(error))
    mistakes += [f"{where}: {mistake}" for mistake in check.mistakes]
    if mistakes:
        raise InputError("\n".join(mistakes))
    return BoardFile(name, data, text, build, controller)


def _name_on_drive(stem: str) -> str:
    """In ASCII. A digest tells apart the names that lose letters on the way."""
    stem = unicodedata.normalize("NFC", stem).lower()
    name = re.sub(r"[^a-z0-9_-]+", "-", stem)
    if stem.isascii():
        return name
    digest = hashlib.sha256(stem.encode(errors="backslashreplace")).hexdigest()[:8]
    return f"{name.strip('-') or 'board'}-{digest}"
