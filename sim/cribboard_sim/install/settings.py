"""The installer's part of settings.toml: the board, the names, and help for a new file."""

import json
import re

from cribboard.config.files import CHOSEN, LARGEST_FILE, NAMES, PREFIX, SETTINGS, read_settings
from cribboard.config.options import DEFAULTS
from cribboard_sim import textfile
from cribboard_sim.install.changes import Changes


class Settings:
    """`options` are those of settings.toml, over those that a zip brought."""

    def __init__(self, changes: Changes) -> None:
        self._changes = changes
        self.options: dict[str, str] = {}
        for file in (CHOSEN, NAMES, SETTINGS):
            path = changes.drive.path(file)
            self._text = textfile.read(path, LARGEST_FILE) if path.exists() else ""
            changes.save_as_utf_8(file, self._text)
            self.options |= read_settings(self._text, [])
        self.board = self.options.get("board", "").lower().removesuffix(".json")

    def choose(self, build: str) -> None:
        """The firmware complains if a zip's choice names one build, and settings.toml another."""
        if self._changes.drive.path(CHOSEN).exists():
            self._changes.write(CHOSEN, as_toml({"board": build}).encode())

    def set(self, wanted: dict[str, str]) -> None:
        """Put these options first in the file, where no [table] can claim them."""
        already_set = read_settings(self._text, []).items() >= wanted.items()
        if not wanted or (already_set and not self.problems()):
            return
        old_lines = rf"^[^\w#/\n]*{PREFIX}({'|'.join(wanted)})\b.*\n?"
        others = re.sub(old_lines, "", self._text, flags=re.IGNORECASE | re.MULTILINE)
        self._text = as_toml(wanted) + (others if others.strip() else _help())
        self._changes.write(SETTINGS, self._text.encode())
        self._changes.report.append(f"Set {', '.join(as_toml(wanted).splitlines())} in {SETTINGS}.")

    def problems(self) -> list[str]:
        found: list[str] = []
        read_settings(self._text, found)
        return found


def as_toml(options: dict[str, str]) -> str:
    return "".join(f'{PREFIX}{option.upper()} = "{value}"\n' for option, value in options.items())


def _help() -> str:
    lines = ["# To change one of these, remove its # and power the board off and on."]
    for option, default in DEFAULTS.items():
        # CircuitPython's own reader of this file takes no `false` before 10.2.
        value = json.dumps(int(default) if isinstance(default, bool) else default)
        lines.append(f"# {PREFIX}{option.upper()} = {value}")
    return "\n".join(lines) + "\n"
