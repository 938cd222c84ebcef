"""A board file's tracks: which pixel of which chain lies under each hole."""

from array import array

if False:  # for the type checker
    from typing import Any

    from cribboard.build import Build
    from cribboard.config.checks import Checker

FILE_KEYS = ("tracks", "matrix", "pitch_mm", "hole_mm")  # Only the desktop uses the sizes.
MOST_PIXELS = 1000  # the longest chain of LEDs
_RUN_KEYS = ("pixels", "from", "to", "path", "offset")
_LENGTHS = (121, 120, 61, 60)


def read_tracks(data: "dict[str, Any]", build: "Build", check: "Checker") -> None:
    build.tracks, build.chains = [], {}
    if data.get("matrix") is not None:
        _read_matrix(data, build, check)
        return
    used: dict[str, bytearray] = {}
    lengths = []
    for number, track in enumerate(check.listed(data.get("tracks"), "tracks", 2, 3, "tracks")):
        path = f"tracks[{number}]"
        track = check.table(track, path, ("pin", "runs"))
        pin = str(track.get("pin")).strip().upper()
        if pin not in used or check.gpio_of(pin) is None:
            check.claim(track.get("pin"), path + ".pin")
            used[pin] = bytearray(MOST_PIXELS)
        pixels = _track_pixels(track.get("runs"), path + ".runs", used[pin], check)
        if pixels:
            lengths.append((path, len(pixels)))
            build.tracks.append((pin, pixels))
            build.chains[pin] = max(build.chains.get(pin, 0), max(pixels) + 1)
    _check_lengths(lengths, check)


def _check_lengths(lengths: list[tuple[str, int]], check: "Checker") -> None:
    longest = max([holes for _, holes in lengths if holes in _LENGTHS] or [0])
    for path, holes in lengths:
        if holes not in _LENGTHS:
            check.note(path, f"must have 121 holes or 120 (61 or 60 for twice round), not {holes}")
        elif holes != longest:
            check.note(path, f"must have {longest} holes like the longest track, not {holes}")


def _read_matrix(data: "dict[str, Any]", build: "Build", check: "Checker") -> None:
    from cribboard.config.matrix import Matrix  # Other builds never load this.

    if data.get("tracks") is not None:
        check.note("matrix", "must stand in place of tracks, not beside them")
    matrix = Matrix(data["matrix"], MOST_PIXELS, check)
    pin = check.claim(matrix.pin, "matrix.pin")
    if matrix.street:
        build.tracks = [(pin, matrix.pixels(lane)) for lane in range(matrix.lanes)]
        build.chains = {pin: matrix.columns * matrix.rows}


def _track_pixels(runs: "Any", path: str, used: bytearray, check: "Checker") -> "array[int] | None":
    """Return None if a run has a mistake, which would make any count of the holes wrong."""
    pixels, is_whole = array("H"), True
    for index, run in enumerate(check.listed(runs, path, 1, 121, "runs")):
        found = _run_pixels(run, f"{path}[{index}]", used, check)
        if found:
            pixels.extend(array("H", found))
        else:
            is_whole = False
    return pixels if is_whole else None


def _run_pixels(run: "Any", path: str, used: bytearray, check: "Checker") -> "range | None":
    given = check.table(run, path, _RUN_KEYS).get("pixels")
    path += ".pixels"
    ends = check.listed(given, path, 2, 2, "numbers: the first and the last")
    if not ends:
        return None
    first, last = ends
    for end in ends:
        if type(end) is not int or not 0 <= end < MOST_PIXELS:
            check.refuse(path, f"must be whole numbers from 0 to {MOST_PIXELS - 1}, with no quotes")
            return None
    low, high = min(ends), max(ends) + 1
    if any(used[low:high]):
        check.refuse(path, "must not overlap another run")
        return None
    used[low:high] = b"\x01" * (high - low)
    return range(low, high) if first == low else range(first, last - 1, -1)
