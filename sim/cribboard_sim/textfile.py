"""Text as people save it."""

import logging
from json import detect_encoding
from pathlib import Path

from cribboard_sim.errors import InputError

logging.getLogger("bs4.dammit").addHandler(logging.NullHandler())  # It warns of an empty text.


def decode(data: bytes) -> str:
    """Any Unicode encoding, or else Windows-1252. A statistical guess would misread one hand."""
    from bs4 import UnicodeDammit  # The site reads no user's file, and goes without this.

    encodings = [detect_encoding(data), "cp1252", "latin-1"]
    text = UnicodeDammit(data, user_encodings=encodings).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def read(path: Path, largest: int) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(largest + 1)
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    if len(data) > largest:
        raise InputError(f"{path}: larger than the limit of {largest // 1024} KB")
    return decode(data)
