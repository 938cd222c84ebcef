"""Small text files, however an editor saved them."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LARGEST_FILE = 16 * 1024


def decode(data: bytes) -> str:
    """Keys and values are ASCII, so anything that is not UTF-8 may lose its accents."""
    if data[:2] in (b"\xff\xfe", b"\xfe\xff"):
        data = data[2:]
    if data[:3] == b"\xef\xbb\xbf":
        data = data[3:]
    data = data.replace(b"\x00", b"")  # the other half of UTF-16
    try:
        text = str(data, "utf-8")
    except UnicodeError:
        text = str(bytes([byte if byte < 128 else 63 for byte in data]), "utf-8")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_comment(line: str) -> str:
    quote = ""
    for at, character in enumerate(line):
        if quote:
            quote = "" if character == quote and line[at - 1] != "\\" else quote
        elif character in "\"'":
            quote = character
        elif character == "#" or line[at : at + 2] == "//":
            return line[:at]
    return line


def strict_json(text: str) -> str:
    """JSON without its comments. Lines keep their numbers."""
    if "#" in text or "//" in text:
        return "\n".join([without_comment(line) for line in text.split("\n")])
    return text


def lower_keys(data: "Any") -> "Any":
    if not isinstance(data, dict):
        return data
    return {key.lower(): item for key, item in data.items()}


def parse_json(text: str) -> "Any":
    return json.loads(strict_json(text))
