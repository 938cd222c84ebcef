"""The files in an image of the CIRCUITPY drive."""

import posixpath
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import fatfs

from cribboard_sim.errors import InputError


def read(image: bytes | bytearray) -> dict[str, bytes]:
    """Each file, by its path."""
    with _mounted(bytearray(image)) as volume:
        paths = [posixpath.join(at, name) for at, _, names in volume.walk() for name in names]
        return {path[1:]: volume.read_file(path) for path in paths}


def changed(
    image: bytes | bytearray, files: Mapping[str, bytes], removed: Iterable[str] = ()
) -> bytes:
    """The image after a computer has removed some files, and then copied others in order."""
    for name in files:
        if not name.isascii():  # FatFs is built without Unicode here.
            raise InputError(f"the exact machine takes only names in ASCII: rename {name}")
    storage = bytearray(image)
    with _mounted(storage) as volume:
        for name in filter(volume.exists, removed):
            volume.remove(name)
        for name, data in files.items():
            volume.makedirs(posixpath.dirname(name), exist_ok=True)
            try:
                volume.write_file(name, data)
            except fatfs.FatFSException:
                raise InputError(f"the drive cannot take {name}") from None
            if volume.stat(name)["size"] < len(data):
                raise InputError(f"the drive has {len(image) >> 10} KB, and is full at {name}")
    return bytes(storage)


@contextmanager
def _mounted(storage: bytearray) -> Iterator[Any]:
    volume = fatfs.create_extended_partition(fatfs.RamDisk(storage))
    try:
        volume.mount()
        yield volume
    finally:
        volume.unmount()
