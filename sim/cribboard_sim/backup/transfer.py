"""The desktop's side of the console's `backup`, `sector` and `restore` commands."""

import json
from dataclasses import dataclass, field
from zlib import crc32

from cribboard.saving.journal import FAILED
from cribboard.saving.scan import NEWER
from cribboard_sim.backup.console import Console
from cribboard_sim.errors import InputError
from cribboard_sim.machine.flash import SECTOR

_BYTES_A_LINE = 32
_OFFSETS = range(0, SECTOR, _BYTES_A_LINE)
_TRIES = 4
_REFUSAL = r"refused: (?P<reason>.*)|(?P<unknown>commands: .*)"
_LISTING = r"sector (?P<offset>\d+) (?P<hex>[0-9a-fA-F]{64})|# end of backup (?P<crc>\w{8})"


def read_sector(console: Console) -> bytes:
    """A move that is made during the listing spoils its check, so that is asked for again."""
    for _ in range(_TRIES):
        console.begin("backup")
        image, crc = _listing(console)
        if len(image) == SECTOR and crc == _crc(image):
            return image
    raise InputError(
        f"the copy from {console.name} failed its check {_TRIES} times: leave the controls "
        "alone, close any other program that is reading the port, and try again"
    )


def write_sector(console: Console, image: bytes) -> None:
    try:
        for offset in _OFFSETS:
            console.send(f"sector {offset} {image[offset : offset + _BYTES_A_LINE].hex()}")
            _answer(console, "ok")
    except InputError as error:
        raise InputError(f"{error}. The board is as it was") from error
    try:
        console.send(f"restore {_crc(image)}")
        _answer(console, "restored")
    except InputError as error:
        raise InputError(f"{error}. Run the restore again") from error


@dataclass
class Status:
    names: list[str] = field(default_factory=list)  # "" for a side that goes by its colour
    problems: list[str] = field(default_factory=list)

    def is_not_saving(self) -> bool:
        return FAILED in self.problems or NEWER in self.problems


def status(console: Console) -> Status:
    """A board that has stopped gives no names and no problems."""
    try:
        console.begin("status")
        answer = json.loads(console.expect(r"(\{.*)|The firmware has stopped.*")[1] or "{}")
    except (InputError, json.JSONDecodeError):
        return Status()  # The status only adds to the report, so its loss must not fail a transfer.
    return Status(answer.get("given_names", []), answer.get("problems", []))


def _listing(console: Console) -> tuple[bytes, str]:
    lines: dict[int, bytes] = {}
    for _ in range(len(_OFFSETS) + 1):
        answer = _answer(console, _LISTING)
        if answer["crc"]:
            return b"".join(lines.get(offset, b"") for offset in _OFFSETS), answer["crc"].lower()
        lines[int(answer["offset"])] = bytes.fromhex(answer["hex"])
    return b"", ""


def _answer(console: Console, pattern: str) -> dict[str, str]:
    answer = console.expect(f"{pattern}|{_REFUSAL}").groupdict("")
    if answer["unknown"]:
        raise InputError(
            f"the firmware on {console.name} is too old to back up or restore: "
            "run `cribboard install`, which keeps its games"
        )
    if answer["reason"]:
        raise InputError(f"the board refused: {answer['reason'].rstrip('.')}")
    return answer


def _crc(image: bytes) -> str:
    return f"{crc32(image):08x}"
