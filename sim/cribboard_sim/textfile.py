"""Text as people save it."""

from json import detect_encoding
from pathlib import Path

from cribboard_sim.errors import InputError


def decode(data: bytes) -> str:
    """Any Unicode encoding, or else Windows-1252.

    Not a statistical guess: those misread texts as short as one hand of cards.
    """
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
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
