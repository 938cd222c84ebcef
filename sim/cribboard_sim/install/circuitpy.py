"""Finding a CIRCUITPY drive, and checking that it suits the firmware."""

import os
import re
import shutil
import string
import sys
from collections.abc import Iterable
from pathlib import Path

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.controllers import CONTROLLERS
from cribboard_sim.errors import InputError

_MOUNTS = ("media/*/", "media/", "run/media/*/", "mnt/", "mnt/chromeos/removable/", "Volumes/")
_CLUSTER = 1024  # what a file's size is rounded up to on a Pico's drive


def candidates(root: Path = Path("/")) -> Iterable[Path]:
    if sys.platform == "win32":
        return (Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:])
    return sorted(path for mount in _MOUNTS for path in root.glob(mount + "CIRCUITPY*"))


def find(places: Iterable[Path]) -> Path:
    drives = [place for place in places if os.path.isfile(place / "boot_out.txt")]
    if not drives:
        raise InputError(
            "no CIRCUITPY drive found: plug the board in with a data cable, or name the drive"
        )
    if len(drives) > 1:
        raise InputError(f"found {' and '.join(map(str, drives))}: name the drive to install on")
    return drives[0]


def check_controller(drive: Path, board: BoardFile) -> str:
    """What the drive is, in words. A plain folder has no boot_out.txt, and passes."""
    path = drive / "boot_out.txt"
    if not path.is_file():
        return "a folder"
    text = path.read_text(encoding="utf-8", errors="replace")
    found = re.search(r"CircuitPython (\d+)\.(\d+)\.(\d+)", text)
    if not found:
        raise InputError(
            f"{path} names no CircuitPython version: unplug the board and plug it in again"
        )
    version = tuple(map(int, found.groups()))
    named = re.search(r"Board ID:\s*(\S+)", text)
    board_id = named[1] if named else "an unnamed controller"
    oldest = (9, 2, 1) if board_id.endswith("pico2") else (9, 2, 0)  # before that, its nvm misreads
    if not oldest <= version < (11,):
        raise InputError(
            f"{drive} has {found[0]}: the firmware needs "
            f"{'.'.join(map(str, oldest))} or later, up to 10.x"
        )
    if not any(board_id in controller.board_ids for controller in CONTROLLERS.values()):
        supported = "; ".join(controller.title for controller in CONTROLLERS.values())
        raise InputError(f"{drive} is {board_id}, which is not supported. Use one of: {supported}")
    if board_id not in board.controller.board_ids:
        raise InputError(
            f"{drive} is {board_id}, but {board.name} is for the "
            f"{board.controller.title}: choose with --board"
        )
    return f"{board_id} with {found[0]}"


def check_room(drive: Path, files: dict[str, bytes]) -> None:
    def clusters(size: int) -> int:
        return -(-size // _CLUSTER)

    if not os.access(drive, os.W_OK):
        raise read_only(drive)
    present = sum(
        clusters((drive / name).stat().st_size) for name in files if (drive / name).is_file()
    )
    folders = {Path(name).parent for name in files if not (drive / name).parent.is_dir()}
    needed = (
        sum(clusters(len(data)) for data in files.values()) - present + 2 * len(folders)
    ) * _CLUSTER
    free = shutil.disk_usage(drive).free
    if needed > free:
        raise InputError(
            f"{drive} is too full: {needed // 1024} KB needed, {free // 1024} KB free. "
            "Nothing was written"
        )


def read_only(drive: Path) -> InputError:
    return InputError(
        f"{drive} is read-only: plug it in again, and check that no boot.py remounts it"
    )
