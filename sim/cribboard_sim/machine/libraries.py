"""Adafruit's libraries that the simulator lends to a drive that lacks their source."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from cribboard_sim import sources

_PACKAGES = {
    **{name.removesuffix(".py"): package for name, package in sources.LIBRARIES.items()},
    "asyncio": "adafruit-circuitpython-asyncio",
}


def lacking_from(drive: Iterable[str]) -> dict[str, Path]:
    """The files of each library that the drive has in no form, by their paths there."""
    modules = {Path(name.removeprefix("lib/").partition("/")[0]).stem for name in drive}
    lent = (files_of(library) for library in _PACKAGES if library not in modules)
    return {path: real for files in lent for path, real in files.items()}


@cache
def files_of(library: str) -> dict[str, Path]:
    """This is empty for a library that is not lent."""
    if library not in _PACKAGES:
        return {}
    place = sources.installed_file(_PACKAGES[library], library)
    paths = sorted(place.glob("*.py")) or [place.with_suffix(".py")]
    return {f"lib/{path.relative_to(place.parent).as_posix()}": path for path in paths}
