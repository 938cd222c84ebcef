"""`cribboard install`: plans every change to the drive, checks that it fits, then writes."""

import errno
import hashlib
import json
import os
import re
from pathlib import Path

from cribboard.config.files import LARGEST_FILE, read_settings
from cribboard_sim import sources, textfile
from cribboard_sim.boards import boardfile
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.errors import InputError
from cribboard_sim.install import circuitpy, precompile

MANIFEST = "lib/cribboard/installed.json"  # digests that tell our files from edited ones
_SETTINGS_HELP = """\
# To change one of these, remove its # and power the board off and on.
# CRIB_SUPPLY_MA = 500
# CRIB_COLOUR_ORDER = "GRB"
# CRIB_KNOB_REVERSED = 0
# CRIB_KNOB_DIVISOR = 4
# CRIB_SCREEN_DRIVER = "SSD1306"
# CRIB_SCREEN_FLIPPED = 0
"""


def install(target: Path, board_name: str | None = None, source: bool = False) -> list[str]:
    """Returns what it did. With no board named, a drive keeps the one that it has."""
    try:
        plan = _Plan(target, board_name, source)
        target.mkdir(parents=True, exist_ok=True)
        circuitpy.check_room(target, plan.writes)
        plan.carry_out()
    except OSError as error:
        if error.errno in (errno.EROFS, errno.EACCES, errno.EPERM):
            raise circuitpy.read_only(target) from error
        raise InputError(
            f"{error.filename or target}: {error.strerror}. Mend that and install again"
        ) from error
    return plan.report


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:16]


class _Plan:
    def __init__(self, target: Path, board_name: str | None, source: bool) -> None:
        self.target = target
        self.writes: dict[str, bytes] = {}  # in the order of writing
        self.report: list[str] = []
        self._ours: dict[str, str] = {}
        try:
            self._ours_before = dict(json.loads(self._read(MANIFEST) or "{}"))
        except (ValueError, TypeError):
            self._ours_before = {}

        path = target / "settings.toml"
        settings = textfile.read(path, LARGEST_FILE) if path.exists() else _SETTINGS_HELP
        chosen = read_settings(settings, []).get("board", "").lower().removesuffix(".json")
        board = boardfile.load(board_name) if board_name else self._board_on_drive(chosen or "pico")
        what = circuitpy.check_controller(target, board)

        program = {name: path.read_bytes() for name, path in sources.program_files().items()}
        if not source and what != "a folder" and precompile.available():
            for name in [name for name in program if re.fullmatch(r"lib/.*\.py", name)]:
                program[name.removesuffix(".py") + ".mpy"] = precompile.compiled(
                    program.pop(name), name.removeprefix("lib/")
                )
        code = program.pop("code.py")
        for name, data in program.items():
            if name.removeprefix("lib/") in sources.LIBRARIES:
                self._replace(name, data)
            else:
                self._write(name, data)
        self._plan_boards(
            board, own=bool(board_name) and str(board_name).lower() not in boardfile.shipped()
        )
        if (board_name or not chosen) and chosen != board.name:
            others = re.sub(r"(?im)^[ \t]*CRIB_BOARD\b.*\n?", "", settings)
            self._write("settings.toml", f'CRIB_BOARD = "{board.name}"\n{others}'.encode())
            self.report.append(f'Set CRIB_BOARD = "{board.name}" in settings.toml.')
        self._replace("code.py", code)
        self._write(MANIFEST, json.dumps(self._ours, sort_keys=True).encode())
        if "code.py" in self.writes:  # last: until then, nothing starts a half-copied program
            self.writes["code.py"] = self.writes.pop("code.py")

        self._stale = [
            path
            for path in sorted((target / "lib/cribboard").rglob("*"))
            if path.suffix in (".py", ".mpy", ".bin")
            and path.relative_to(target).as_posix() not in program
        ]
        self.report += [
            f"Removed {path.relative_to(target).as_posix()}, which is no longer used."
            for path in self._stale
        ]
        if (target / "code.txt").exists():
            self.report.append(
                "CircuitPython runs code.txt instead of code.py: rename or remove it."
            )
        self.report.append(
            f"Installed the {board.name} build on {target} ({what}): "
            f"{len(self.writes)} files written."
        )
        self.report.append("Eject the drive, then power the board off and on.")

    def carry_out(self) -> None:
        for path in self._stale:
            path.unlink()
            if not any(path.parent.iterdir()):
                path.parent.rmdir()
        for name, data in self.writes.items():
            path = self.target / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())

    def _board_on_drive(self, name: str) -> BoardFile:
        path = self.target / "boards" / f"{name}.json"
        return boardfile.load(name if name in boardfile.shipped() or not path.exists() else path)

    def _plan_boards(self, board: BoardFile, own: bool) -> None:
        own_file = f"boards/{board.name}.json" if own else ""
        for name in boardfile.shipped():
            file, data = f"boards/{name}.json", (sources.BOARDS / f"{name}.json").read_bytes()
            self._ours[file] = _digest(data)
            if file == own_file:
                continue
            if self._is_users(file, data):
                self.report.append(f"Kept your edited {file}.")
                try:
                    boardfile.load(self.target / file)
                except InputError as error:
                    self.report.append(f"It needs mending: {error}")
            else:
                self._write(file, data)
        if own:
            if self._is_users(own_file, board.text.encode()):
                self._back_up(own_file)
            self._write(own_file, board.text.encode())

    def _read(self, name: str) -> bytes | None:
        path = self.target / name
        return path.read_bytes() if path.is_file() else None

    def _is_users(self, name: str, ours: bytes) -> bool:
        there = self._read(name)
        return there is not None and there != ours and _digest(there) != self._ours_before.get(name)

    def _write(self, name: str, data: bytes) -> None:
        if self._read(name) != data:
            self.writes[name] = data

    def _replace(self, name: str, data: bytes) -> None:
        if self._is_users(name, data):
            self._back_up(name)
        self._ours[name] = _digest(data)
        self._write(name, data)

    def _back_up(self, name: str) -> None:
        backup, number = name + ".bak", 1
        while self._read(backup) not in (None, self._read(name)):
            number += 1
            backup = f"{name}.bak{number}"
        self._write(backup, self._read(name) or b"")
        self.report.append(f"Backed up your {name} as {backup}.")
