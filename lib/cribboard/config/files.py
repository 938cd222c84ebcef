"""The drive's two kinds of text file: settings and board files.

settings.toml is parsed here because `os.getenv` returns different types on CircuitPython 9
and 10.2, and cannot notice a misspelt key.
"""

import json

from cribboard.config.checks import MOST_MISTAKES
from cribboard.config.options import DEFAULTS

if False:  # for the type checker
    from typing import Any

LARGEST_FILE = 16 * 1024
PREFIX = "CRIB_"
SETTINGS = "settings.toml"
# A zip cannot carry settings.toml, which would replace the user's. It has these, in the same form.
CHOSEN = "boards/chosen.toml"
NAMES = "names.toml"  # It is not in a folder, since macOS replaces a dragged folder whole.


class UnreadableError(ValueError):
    """The message says what the file must be."""


def decode(data: bytes) -> str:
    try:
        if b"\x00" in data:  # UTF-16 can otherwise pass for UTF-8.
            raise UnicodeError
        text = str(data, "utf-8")
    except UnicodeError:
        raise UnreadableError("save the file as UTF-8, or run cribboard install") from None
    text = text.replace("\ufeff", "").replace("\u200b", "")  # An editor shows neither.
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _may_have_comment(text: str) -> bool:
    return "#" in text or "//" in text


def _without_comment(line: str) -> str:
    if not _may_have_comment(line):
        return line
    quote = previous = ""
    for at, letter in enumerate(line):
        if quote and previous == "\\":
            letter = ""  # An escaped letter is neither a quote nor an escape itself.
        elif quote:
            quote = "" if letter == quote else quote
        elif letter in "\"'":
            quote = letter
        elif letter == "#":
            return line[:at]
        elif letter == previous == "/":
            return line[: at - 1]
        previous = letter
    return line


def parse_json(text: str) -> "Any":
    if _may_have_comment(text):
        text = "\n".join([_without_comment(line) for line in text.split("\n")])
    return json.loads(text)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] and text[0] in "\"'" else text


def _unescaped(text: str) -> str:
    """TOML writes a letter as \\u and four hexadecimal digits. A mistyped one stays as it is."""
    first, *rest = text.split("\\u")
    for part in rest:
        sound = len(part) >= 4 and not part[:4].lower().strip("0123456789abcdef")
        first += chr(int(part[:4], 16)) + part[4:] if sound else "\\u" + part
    return first


def _is_key(key: str) -> bool:
    return bool(key) and not key.strip("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-.")


def read_settings(text: str, problems: list[str], file: str = SETTINGS) -> dict[str, str]:
    """Return our entries, by option name. Entries for other programs are left alone."""
    found: dict[str, str] = {}
    in_table = any_setting = any_other = False
    for line in text.split("\n"):
        line = _without_comment(line).replace("\xa0", " ").strip()
        key, equals, given = line.partition("=")
        key, given = _unquoted(key).upper(), _unescaped(_unquoted(given))
        option = key[len(PREFIX) :].lower()
        any_setting = any_setting or (bool(equals) and _is_key(key))
        if line.startswith("["):
            in_table = True
            continue
        if not (key.startswith("CRIB") or PREFIX in key or key.lower() in DEFAULTS):
            any_other = any_other or bool(line)
            continue
        if not equals:
            complaint = "must read KEY = value"
        elif not key.startswith(PREFIX) or (option != "board" and option not in DEFAULTS):
            complaint = "is unknown. Use CRIB_ + BOARD, " + ", ".join(sorted(DEFAULTS)).upper()
        elif in_table:
            complaint = "must come before any [table]"
        elif found.get(option, given) != given:
            complaint = "must be set only once"
        else:
            found[option] = given
            continue
        if len(problems) < MOST_MISTAKES:
            problems.append(f"{file}: {key[:40]} {complaint}")
    if any_other and not any_setting:
        problems.append(f"{file}: the file must be plain text, with lines of KEY = value")
    return found
