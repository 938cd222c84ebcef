"""A board file's tracks: which pixel of which chain lies under each hole."""

from array import array

from cribboard.config.checks import Mistake, listed, table

if False:  # for the type checker
    from typing import Any

    from cribboard.build import Build
    from cribboard.config.checks import Pins

FILE_KEYS = ("tracks", "matrix", "pitch_mm", "hole_mm")  # Only the desktop uses the sizes.
MOST_PIXELS = 1000  # the longest chain of LEDs
_RUN_KEYS = ("pixels", "from", "to", "path", "offset")


def read_tracks(data: "dict[str, Any]", build: "Build", pins: "Pins") -> None:
    """Sets the build's tracks and chains, or raises Mistake and sets nothing."""
    if data.get("matrix") is not None:
        _read_matrix(data, build, pins)
        return
    tracks: list[tuple[str, array[int]]] = []
    used: dict[str, bytearray] = {}
    for number, track in enumerate(listed(data.get("tracks"), "tracks", 2, 3, "tracks")):
        path = f"tracks[{number}]"
        track = table(track, path, ("pin", "runs"))
        pin = str(track.get("pin")).strip().upper()
        if pin not in used:
            used[pins.claim(track.get("pin"), path + ".pin")] = bytearray(MOST_PIXELS)
        pixels = array("H")
        for index, run in enumerate(listed(track.get("runs"), path + ".runs", 1, 121, "runs")):
            pixels.extend(_run_pixels(run, f"{path}.runs[{index}]", used[pin]))
        if len(pixels) not in ((len(tracks[0][1]),) if tracks else (61, 121)):
            raise Mistake(f"{path} must have 121 holes (or all tracks 61), not {len(pixels)}")
        tracks.append((pin, pixels))
    build.tracks, build.chains = tracks, {}
    for pin, pixels in tracks:
        build.chains[pin] = max(build.chains.get(pin, 0), max(pixels) + 1)


def _read_matrix(data: "dict[str, Any]", build: "Build", pins: "Pins") -> None:
    from cribboard.config.matrix import Matrix  # Other builds never load this.

    if data.get("tracks") is not None:
        raise Mistake("matrix must stand in place of tracks, not beside them")
    matrix = Matrix(data["matrix"], MOST_PIXELS)
    pin = pins.claim(matrix.pin, "matrix.pin")
    build.tracks = [(pin, matrix.pixels(lane)) for lane in range(matrix.lanes)]
    build.chains = {pin: matrix.columns * matrix.rows}


def _run_pixels(run: "Any", path: str, used: bytearray) -> "array[int]":
    ends = table(run, path, _RUN_KEYS).get("pixels")
    first, last = listed(ends, path + ".pixels", 2, 2, "numbers: the first and the last")
    for end in (first, last):
        if type(end) is not int or not 0 <= end < MOST_PIXELS:
            raise Mistake(f"{path}.pixels must be whole numbers from 0 to {MOST_PIXELS - 1}")
    low, high = min(first, last), max(first, last) + 1
    if any(used[low:high]):
        raise Mistake(f"{path}.pixels must not overlap another run")
    used[low:high] = b"\x01" * (high - low)
    return array("H", range(low, high) if first == low else range(first, last - 1, -1))
