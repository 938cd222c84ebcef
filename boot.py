"""CircuitPython runs this file before code.py. It gets the drive ready for the spare copy."""

import gc
import os

SPARE = "/lib/cribboard/saving/spare.bin"
SIZE_AS_INSTALLED = 12288
MAP_OF_ONE_PIECE = 48  # bytes of heap


def heap_to_open(mode: str) -> int:
    gc.collect()
    before: int = gc.mem_alloc()  # type: ignore[attr-defined]
    with open(SPARE, mode):
        after: int = gc.mem_alloc()  # type: ignore[attr-defined]
    return after - before


def spare_is_in_pieces() -> bool:
    """A file that is opened only for reading gets a map of its pieces, which takes heap."""
    return heap_to_open("rb") - heap_to_open("r+b") > MAP_OF_ONE_PIECE


def make_empty(path: str, size: int) -> None:
    with open(path, "wb") as file:
        file.seek(size)


def make_spare_in_one_piece() -> None:
    """Make it again in the drive's last free space, with the gaps before that plugged meanwhile.

    It is one byte longer than as installed, which marks this as done.
    """
    cluster, _, _, free_clusters = os.statvfs("/")[:4]
    plug = SPARE + ".plug"
    os.remove(SPARE)
    make_empty(plug, max(cluster * free_clusters - 2 * SIZE_AS_INSTALLED, 0))
    make_empty(SPARE, SIZE_AS_INSTALLED + 1)
    os.remove(plug)


if __name__ == "__main__":
    import storage

    # The firmware may now write to the spare, and a computer may still write to the drive.
    storage.remount("/", readonly=True, disable_concurrent_write_protection=True)

    # A spare in pieces shares flash sectors with other files, which a cut could then damage.
    try:
        if os.stat(SPARE)[6] == SIZE_AS_INSTALLED and spare_is_in_pieces():
            make_spare_in_one_piece()
    except OSError:
        pass  # If there is no spare, the firmware says so.
