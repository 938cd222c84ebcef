"""JSON as people write it: with comments, spare commas, and keys in either case."""

import json
from contextlib import suppress
from typing import Any

import hjson

from cribboard.config.files import LARGEST_FILE, parse_json
from cribboard_sim.errors import InputError


def read(text: str, where: str) -> tuple[Any, str]:
    """The data, with its keys in lower case, and a text that means the same to the firmware."""
    if not text.strip():
        raise InputError(f"{where}: the file is empty")
    try:
        data = _parse(text)
        on_drive = _for_firmware(text, data)
    except hjson.HjsonDecodeError as error:
        fault = error.msg.replace(" %r", "")  # The library leaves some of its messages unfilled.
        raise InputError(f"{where}: line {error.lineno}: not valid JSON: {fault}") from error
    except (IndexError, OverflowError, RecursionError) as error:
        raise InputError(f"{where}: not valid JSON: something is unclosed or too large") from error
    except ValueError as error:
        raise InputError(f"{where}: {error}") from error
    return data, on_drive


def _parse(text: str) -> Any:
    """A string may hold line breaks and tabs, as a path pasted from a drawing does."""
    return hjson.loads(text, object_pairs_hook=_lower_keys, strict=False)


def _lower_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, item in pairs:
        if table.setdefault(key.lower(), item) != item:
            raise ValueError(f"{key} is given twice, with different values")
    return table


def _for_firmware(text: str, data: Any) -> str:
    """The maker's own text, comments and all, if the firmware's stricter reader agrees."""
    with suppress(ValueError):
        on_chip = json.loads(json.dumps(parse_json(text)), object_pairs_hook=_lower_keys)
        if len(text.encode()) <= LARGEST_FILE and json.dumps(on_chip) == json.dumps(data):
            return text
    for indent in (2, None):
        plain = json.dumps(data, ensure_ascii=False, indent=indent, separators=(",", ":"))
        if len(plain.encode()) <= LARGEST_FILE:
            return plain
    raise ValueError(f"larger, in UTF-8, than the limit of {LARGEST_FILE // 1024} KB")
