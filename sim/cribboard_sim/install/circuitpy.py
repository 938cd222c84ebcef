"""Finding the CIRCUITPY drive."""

import ctypes
import os
import string
import sys
from collections.abc import Iterable
from pathlib import Path

from cribboard_sim.errors import InputError

_MOUNTS = ("media/*/", "media/", "run/media/*/", "mnt/", "mnt/chromeos/removable/", "Volumes/")
_SEM_FAILCRITICALERRORS = 1


def candidates(root: Path = Path("/")) -> Iterable[Path]:
    if sys.platform == "win32":
        return (Path(f"{letter}:\\") for letter in string.ascii_uppercase[3:])
    return sorted(path for mount in _MOUNTS for path in root.glob(mount + "CIRCUITPY*"))


def find(places: Iterable[Path]) -> Path:
    if sys.platform == "win32":
        # Without this, an empty card reader puts up a "no disk" dialog.
        ctypes.windll.kernel32.SetErrorMode(_SEM_FAILCRITICALERRORS)
    drives = [place for place in places if os.path.isfile(place / "boot_out.txt")]
    if not drives:
        raise InputError(
            "no CIRCUITPY drive found: plug the board in with a data cable, or name the drive"
        )
    if len(drives) > 1:
        raise InputError(f"found {' and '.join(map(str, drives))}: name the drive to install on")
    return drives[0]
