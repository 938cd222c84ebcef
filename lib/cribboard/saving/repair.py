"""Reads a slot or a header in which one bit may be wrong."""

from cribboard.saving.slots import (
    BODY_BITS,
    BYTE_1_SHIFT,
    BYTE_2_SHIFT,
    COUNT,
    COUNT_BITS,
    MODULUS,
    SLOT,
    seal_header,
    zeros,
)

UNREADABLE = -1


def split(data: bytes, at: int) -> tuple[int, int]:
    """Return a slot's body, and its count of the body's zeros."""
    first, second, third, last = data[at : at + SLOT]
    body = first << BYTE_1_SHIFT | second << BYTE_2_SHIFT | (third << 8 | last) >> COUNT_BITS
    return body, last & COUNT


def is_sound(body: int, count: int, at: int) -> bool:
    return (body - at // SLOT) % MODULUS == 0 and zeros(body, BODY_BITS) == count


def repaired(body: int, count: int, at: int) -> int:
    """Return the slot's body, or UNREADABLE if more than one of its bits is wrong."""
    for bit in range(BODY_BITS):
        if is_sound(body ^ 1 << bit, count, at):
            return body ^ 1 << bit
    for wrong in (0, 1, 2, 4, 8, 16):
        if is_sound(body, count ^ wrong, at):
            return body
    return UNREADABLE


def reads_as(written: bytes, slots: bytes, start: int) -> bool:
    return all(
        written[at + SLOT - 1] != 0xFF
        and repaired(*split(written, at), start + at) == split(slots, at)[0]
        for at in range(0, len(slots), SLOT)
    )


def repaired_header(header: bytes, previous: bytes = b"") -> bytes:
    """Return the header, or a version 1 slot, with its one wrong bit put right, or b""."""
    for bit in range(8 * len(header)):
        trial = bytearray(header)
        trial[bit // 8] ^= 1 << bit % 8
        if trial == seal_header(bytes(trial[:5]), previous):
            return bytes(trial)
    return b""
