"""Finding the CIRCUITPY drive, whatever it has been renamed."""

import ctypes
import os
import string
import sys
from collections.abc import Iterable
from pathlib import Path

from cribboard_sim.errors import InputError

LOAD_CIRCUITPYTHON = (
    "{} is the bootloader's drive. Load CircuitPython first: copy your controller's UF2 file from "
    "circuitpython.org onto it, wait for the CIRCUITPY drive, and install again"
)
_MOUNTS = ("media/*/", "media/", "run/media/*/", "mnt/", "mnt/chromeos/removable/", "Volumes/")
_SEM_FAILCRITICALERRORS = 1


def candidates(root: Path = Path("/")) -> Iterable[Path]:
    if sys.platform == "win32":
        return (Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:])
    return sorted(path for mount in _MOUNTS for path in root.glob(mount + "*"))


def is_bootloader(drive: Path) -> bool:
    return os.path.isfile(drive / "INFO_UF2.TXT")


def find(places: Iterable[Path]) -> Path:
    if sys.platform == "win32":
        # Without this, an empty card reader puts up a "no disk" dialog.
        ctypes.windll.kernel32.SetErrorMode(_SEM_FAILCRITICALERRORS)
    places = list(places)
    drives = [place for place in places if os.path.isfile(place / "boot_out.txt")]
    if not drives:
        if bootloader := next(filter(is_bootloader, places), None):
            raise InputError(LOAD_CIRCUITPYTHON.format(bootloader))
        raise InputError(
            "no CIRCUITPY drive found: plug the board in with a data cable, or name the drive"
        )
    if len(drives) > 1:
        raise InputError(f"found {' and '.join(map(str, drives))}: name the drive to install on")
    return drives[0]
