"""A UF2 file of CircuitPython."""

import struct
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cribboard_sim.errors import InputError

_BLOCK = struct.Struct("<12xII4xII476s4x")  # address, length, blocks in all, family, data
_MAGIC = b"UF2\n\x57\x51\x5d\x9e"
_FLASH_START = 0x10000000
_CHIPS = {0xE48BFF56: ("RP2040", 2 << 20), 0xE48BFF59: ("RP2350", 4 << 20)}  # by UF2 family
_WHERE = "get CircuitPython's .uf2 for a Pico or a Pico 2 from circuitpython.org"


@dataclass(frozen=True)
class Image:
    chip: str
    flash: bytes  # all of a Pico's or a Pico 2's, erased but for CircuitPython


def load(path: str | Path) -> Image:
    try:
        return _parse(Path(path).expanduser().read_bytes())
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from None
    except ValueError as error:
        raise InputError(f"{path} {error}: {_WHERE}") from None


@cache
def _parse(data: bytes) -> Image:
    if not data.startswith(_MAGIC):
        raise ValueError("is not a UF2 file")
    # An RP2350's file may begin with a block of another family, which is for the ROM alone.
    whole = data[: len(data) - len(data) % _BLOCK.size]
    blocks = [block for block in _BLOCK.iter_unpack(whole) if block[3] in _CHIPS]
    if not blocks:
        raise ValueError("is for a chip other than the RP2040 and the RP2350's Arm cores")
    if len(blocks) < blocks[0][2]:
        raise ValueError("is cut short")
    chip, size = _CHIPS[blocks[0][3]]
    flash = bytearray(b"\xff" * size)
    for address, length, _, _, payload in blocks:
        if 0 <= address - _FLASH_START <= size - length:
            flash[address - _FLASH_START : address - _FLASH_START + length] = payload[:length]
    if b"CircuitPython" not in flash:
        raise ValueError("is MicroPython" if b"MicroPython" in flash else "is not CircuitPython")
    return Image(chip, bytes(flash))
