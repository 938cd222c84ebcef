"""Checks the sizes and positions in a board file, which the firmware ignores."""

from collections.abc import Iterator
from typing import Any

from cribboard.build import KNOBS
from cribboard.config.checks import Checker, lower_keys

PITCHES = (4, 50)
FARTHEST = 2500


def check_positions(data: dict[str, Any], check: Checker) -> None:
    """`data` may have any other mistake as well."""
    for key, limits in (("pitch_mm", PITCHES), ("hole_mm", (1, 20))):
        if key in data:
            _check_number(data[key], key, limits, check)
    for number, track in _tables(data.get("tracks")):
        for index, run in _tables(track.get("runs")):
            _check_run(run, f"tracks[{number}].runs[{index}]", check)
    parts = {name: data.get(name) for name in ("screen", "keypad", *KNOBS)}
    parts |= {f"buttons.{name}": part for name, part in lower_keys(data.get("buttons")).items()}
    for path, part in parts.items():
        if "at" in lower_keys(part):
            _check_place(lower_keys(part)["at"], f"{path}.at", check)


def _tables(given: Any) -> Iterator[tuple[int, dict[str, Any]]]:
    return enumerate(map(lower_keys, given if isinstance(given, list) else []))


def _check_run(run: dict[str, Any], path: str, check: Checker) -> None:
    is_straight, is_a_path = run.keys() & {"from", "to"}, run.keys() & {"path", "offset"}
    if is_straight and is_a_path:
        check.refuse(path, "must have either from and to, or a path and its offset")
    elif is_straight:
        for end in ("from", "to"):
            _check_place(run.get(end), f"{path}.{end}", check)
    elif is_a_path:
        from cribboard_sim.boards.svgpath import Route  # Its library is slow to load.

        _check_number(run.get("offset", 0), f"{path}.offset", (-100, 100), check)
        try:
            Route(run.get("path"))
        except ValueError as error:
            check.refuse(f"{path}.path", f"must be {error}")


def _is_number(given: object, least: float, most: float) -> bool:
    return isinstance(given, int | float) and not isinstance(given, bool) and least <= given <= most


def _check_number(given: object, path: str, limits: tuple[int, int], check: Checker) -> None:
    if not _is_number(given, *limits):
        check.refuse(path, "must be a number from {} to {}".format(*limits))


def _check_place(given: Any, path: str, check: Checker) -> None:
    is_pair = isinstance(given, list) and len(given) == 2
    if not (is_pair and all(_is_number(number, -FARTHEST, FARTHEST) for number in given)):
        check.refuse(path, f"must be [x, y], each from -{FARTHEST} to {FARTHEST}")
