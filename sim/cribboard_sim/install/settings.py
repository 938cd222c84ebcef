"""The installer's part of settings.toml: the choice of board, and help for a new file."""

import json
import re

from cribboard.config.files import LARGEST_FILE, PREFIX, read_settings
from cribboard.config.options import DEFAULTS
from cribboard_sim import textfile
from cribboard_sim.install.changes import Changes

_FILE = "settings.toml"
_BOARD_LINE = re.compile(rf"^[^\w#/\n]*{PREFIX}BOARD\b.*\n?", re.IGNORECASE | re.MULTILINE)


class Settings:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        path = changes.drive.path(_FILE)
        self._text = textfile.read(path, LARGEST_FILE) if path.exists() else ""
        self.board = read_settings(self._text, []).get("board", "").lower().removesuffix(".json")

    def choose(self, board: str) -> None:
        saved = self._changes.drive.read(_FILE) or b""
        if saved.decode("utf-8-sig", errors="replace").splitlines() != self._text.splitlines():
            self._changes.back_up(_FILE, why=", to save it as UTF-8")
        line = f'{PREFIX}BOARD = "{board}"'
        others = _BOARD_LINE.sub("", self._text)
        self._text = f"{line}\n{others if others.strip() else _help()}"
        self._changes.write(_FILE, self._text.encode())
        self._changes.report.append(f"Set {line} in {_FILE}.")

    def problems(self) -> list[str]:
        found: list[str] = []
        read_settings(self._text, found)
        return found


def _help() -> str:
    lines = ["# To change one of these, remove its # and power the board off and on."]
    for option, default in DEFAULTS.items():
        # CircuitPython's own reader of this file takes no `false` before 10.2.
        value = json.dumps(int(default) if isinstance(default, bool) else default)
        lines.append(f"# {PREFIX}{option.upper()} = {value}")
    return "\n".join(lines) + "\n"
