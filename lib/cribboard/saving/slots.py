"""How the log's bytes are sealed, so that a torn write or a flipped bit shows."""

from binascii import crc32

VERSION = 2
SECTOR = 4096
PAGE = 256
HEADER = 8
BLANK_HEADER = b"\xff" * HEADER
MAGIC = b"CRB"
SLOT = 4
# A slot is a body of 27 bits, and then 5 bits that count the body's zeros.
BODY_BITS, COUNT_BITS, COUNT = 27, 5, 31
# From the top, the body has two bytes of an entry, two flags, and 9 bits that set its remainder.
BYTE_1_SHIFT, BYTE_2_SHIFT = 19, 11
FIRST, LAST = 1 << 10, 1 << 9  # flags of the slots that an entry is spread over
MODULUS = 509  # Each bit of a slot leaves its own remainder, so one wrong bit can be found.
PARDON = b"\xef"  # This entry says that the unsound slots before it are only a failed write.
GAP = b"\xee"  # A reader of the log gives this in place of an entry that is lost.
# The number of 1 bits in each byte value.
ONES = b"\0"
while len(ONES) < 256:
    ONES += bytes([ones + 1 for ones in ONES])


def zeros(number: int, bits: int) -> int:
    """Count the 0 bits. Stored beside them, the count shows up every torn write and cut erase.

    Those can only leave ones where zeros belong, which lowers the count and raises the stored one.
    """
    while number:
        bits -= ONES[number & 255]
        number >>= 8
    return bits


def seal_header(entry: bytes, previous: bytes = b"") -> bytes:
    """Seal five bytes as eight. Version 1 sealed every entry so, chained to the one before."""
    body = entry + (crc32(previous + entry) & 0xFFFF).to_bytes(2, "big")
    return body + bytes((zeros(int.from_bytes(body, "big"), 56),))


def version_of(header: bytes) -> int:
    """Return the format's version, or 0 if the header is not sound."""
    return header[3] if header == seal_header(MAGIC + header[3:5]) else 0


def slots_for(entry: bytes | bytearray) -> int:
    return (len(bytes(entry).rstrip(b"\0")) + 1) // 2


def seal(entry: bytes, at: int) -> bytes:
    """Return the entry as slots for that address: two bytes in each, less its trailing zeros."""
    slots, count, entry = b"", slots_for(entry), entry + b"\0"
    for index in range(count):
        flags = FIRST * (index == 0) | LAST * (index == count - 1)
        body = entry[2 * index] << BYTE_1_SHIFT | entry[2 * index + 1] << BYTE_2_SHIFT | flags
        body |= (at // SLOT + index - body) % MODULUS
        check = body % (1 << BYTE_2_SHIFT) << COUNT_BITS | zeros(body, BODY_BITS)
        slots += entry[2 * index : 2 * index + 2] + bytes((check >> 8, check & 255))
    return slots
