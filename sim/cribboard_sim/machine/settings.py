"""settings.toml as CircuitPython 10.2 reads it: line by line, and not as a TOML library would."""

import re
from typing import Any

from cribboard_sim.machine.chip import Chip

_QUOTED = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(?:#.*)?')
_ESCAPE = re.compile(r"\\(u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|.)")
_CONTROLS = dict(zip("brntvf", "\b\r\n\t\v\f", strict=True))


def getenv(chip: Chip, key: str, default: Any = None) -> Any:
    """Every value comes as a string, and one that cannot be read counts as missing."""
    given = _written(chip, key) or ""
    if quoted := _QUOTED.fullmatch(given):
        return _unescaped(quoted[1])
    return _bare(given) if given and given[0] != '"' else default


def get_setting(chip: Chip, key: str, default: Any = None) -> Any:
    given = _written(chip, key)
    if given is None:
        return default
    if quoted := _QUOTED.fullmatch(given):
        return _unescaped(quoted[1])
    if _bare(given) in ("true", "false"):
        return _bare(given) == "true"
    try:
        return int(_bare(given), 0)
    except ValueError:
        raise ValueError("Invalid value") from None


def _written(chip: Chip, key: str) -> str | None:
    """What follows the key's first equals sign, if that comes before any table."""
    data = chip.read("settings.toml") if "settings.toml" in chip.files else b""
    for line in data.decode(errors="replace").split("\n"):
        name, equals, given = (part.strip() for part in line.partition("="))
        if name.startswith("["):
            break
        if equals and name == key:
            return given
    return None


def _bare(given: str) -> str:
    return given.partition("#")[0].rstrip()


def _unescaped(text: str) -> str:
    def meaning(escape: re.Match[str]) -> str:
        letter, digits = escape[1][0], escape[1][1:]
        return chr(int(digits, 16)) if digits else _CONTROLS.get(letter, letter)

    return _ESCAPE.sub(meaning, text)
