"""The installer's part of settings.toml: the board, the names, and help for a new file."""

import json
import re

from cribboard.config.files import LARGEST_FILE, PREFIX, read_settings
from cribboard.config.options import DEFAULTS
from cribboard_sim import textfile
from cribboard_sim.install.changes import Changes

_FILE = "settings.toml"


class Settings:
    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        path = changes.drive.path(_FILE)
        self._text = textfile.read(path, LARGEST_FILE) if path.exists() else ""
        self.board = read_settings(self._text, []).get("board", "").lower().removesuffix(".json")

    def set(self, wanted: dict[str, str]) -> None:
        """Put these options first in the file, where no [table] can claim them."""
        already_set = read_settings(self._text, []).items() >= wanted.items()
        if not wanted or (already_set and not self.problems()):
            return
        saved = self._changes.drive.read(_FILE) or b""
        if saved.decode("utf-8-sig", errors="replace").splitlines() != self._text.splitlines():
            self._changes.back_up(_FILE, why=", to save it as UTF-8")
        lines = [f'{PREFIX}{option.upper()} = "{value}"' for option, value in wanted.items()]
        old_lines = rf"^[^\w#/\n]*{PREFIX}({'|'.join(wanted)})\b.*\n?"
        others = re.sub(old_lines, "", self._text, flags=re.IGNORECASE | re.MULTILINE)
        self._text = "\n".join([*lines, others if others.strip() else _help()])
        self._changes.write(_FILE, self._text.encode())
        self._changes.report.append(f"Set {', '.join(lines)} in {_FILE}.")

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
