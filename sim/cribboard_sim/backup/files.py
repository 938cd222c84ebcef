"""Backups on disk. None is ever overwritten."""

import os
from datetime import date
from itertools import count
from pathlib import Path

from cribboard_sim.errors import InputError
from cribboard_sim.machine.flash import SECTOR


def read(path: Path) -> bytes:
    with path.open("rb") as file:
        image = file.read(SECTOR + 1)
    if len(image) != SECTOR:
        raise InputError(f"{path} is not a cribboard backup: one is exactly {SECTOR} bytes")
    return image


def new_path(typed: str, ending: str = "") -> Path:
    """Return the path itself if it is free, or for a folder, a free name in it with the date."""
    given = Path(typed)
    if given.is_dir() or (typed.endswith(("/", os.sep)) and not given.exists()):
        stem = f"cribboard-{date.today()}{ending}"
        paths = (given / f"{stem}{f'-{n}' if n > 1 else ''}.flash" for n in count(1))
        return next(path for path in paths if not os.path.lexists(path))
    if os.path.lexists(given):
        raise InputError(f"{given} exists already: name a new file, or leave -o out")
    return given


def write(path: Path, image: bytes) -> None:
    """Return only once the file is on the disk, since a restore then erases the original."""
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(image)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        path.unlink()  # Part of a backup must not be taken for one.
        raise InputError(f"{path}: {error.strerror}") from error
