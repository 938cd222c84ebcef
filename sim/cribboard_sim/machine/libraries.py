"""Adafruit's libraries that the simulator lends to a drive that lacks their source."""

from functools import cache
from pathlib import Path

from cribboard_sim import sources

_PACKAGES = {
    **{name.removesuffix(".py"): package for name, package in sources.LIBRARIES.items()},
    "asyncio": "adafruit-circuitpython-asyncio",
}


def files() -> dict[str, Path]:
    """The files of every library, by their paths on the drive."""
    return {path: real for library in _PACKAGES for path, real in files_of(library).items()}


@cache
def files_of(library: str) -> dict[str, Path]:
    """This is empty for a library that is not lent."""
    if library not in _PACKAGES:
        return {}
    place = sources.installed_file(_PACKAGES[library], library)
    paths = sorted(place.glob("*.py")) or [place.with_suffix(".py")]
    return {f"lib/{path.relative_to(place.parent).as_posix()}": path for path in paths}
