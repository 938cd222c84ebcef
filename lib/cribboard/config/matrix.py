"""A board file's `matrix`: tracks that wind down a panel of LEDs, street by street."""

from array import array

if False:  # for the type checker
    from collections.abc import Iterator
    from typing import Any

    from cribboard.config.checks import Checker

_CORNERS = ("top left", "top right", "bottom left", "bottom right")
_ORDERS = ("zigzag columns", "zigzag rows", "columns", "rows")
_LAP = 120


class Matrix:
    """`street` is the number of holes from turn to turn, or 0 if the panel's size is wrong."""

    def __init__(self, data: "Any", most_pixels: int, check: "Checker") -> None:
        given = check.table(data, "matrix", ("pin", "columns", "rows", "lanes", "first", "order"))
        self.pin = given.get("pin")
        self.columns = _whole(given.get("columns"), "columns", 1, most_pixels, check)
        self.rows = _whole(given.get("rows"), "rows", 1, most_pixels, check)
        self.lanes = _whole(given.get("lanes", 2), "lanes", 2, 3, check)
        self.first = _one_of(given, "first", _CORNERS, check)
        self.order = _one_of(given, "order", _ORDERS, check)
        self.street = 0
        if self.columns * self.rows > most_pixels:
            check.note("matrix", f"must have at most {most_pixels} LEDs. Tiled panels need runs")
        elif self.columns and self.rows and self.lanes:
            self.street = self._longest_street(check)

    def _longest_street(self, check: "Checker") -> int:
        # An even number of streets ends on the left, where column 0 is kept for the finish.
        for streets in (2, 4, 6, 8, 12):
            if _LAP // streets < self.columns and streets * self.lanes <= self.rows:
                return _LAP // streets
        check.note("matrix", "must have room for its lanes: two need 32 columns by 8, or 16 by 16")
        return 0

    def cells(self, lane: int) -> "Iterator[tuple[int, int]]":
        """The column and row of each hole. Lanes change places at a turn, so they never cross."""
        row = 0
        for hole in range(_LAP):
            street, along = divmod(hole, self.street)
            back = street % 2
            row = street * self.lanes + (self.lanes - 1 - lane if back else lane)
            yield (self.street - along if back else along + 1), row
        yield 0, row

    def pixel(self, column: int, row: int) -> int:
        if self.first.endswith("right"):
            column = self.columns - 1 - column
        if self.first.startswith("bottom"):
            row = self.rows - 1 - row
        by_rows = self.order.endswith("rows")
        line, along, length = (row, column, self.columns) if by_rows else (column, row, self.rows)
        if line % 2 and self.order.startswith("zigzag"):
            along = length - 1 - along
        return line * length + along

    def pixels(self, lane: int) -> "array[int]":
        pixels = array("H")
        for column, row in self.cells(lane):
            pixels.append(self.pixel(column, row))
        return pixels


def _whole(given: "Any", key: str, least: int, most: int, check: "Checker") -> int:
    if type(given) is int and least <= given <= most:
        return given
    check.refuse("matrix." + key, f"must be a whole number from {least} to {most}")
    return 0


def _one_of(given: "dict[str, Any]", key: str, choices: "tuple[str, ...]", check: "Checker") -> str:
    choice = str(given.get(key, choices[0])).strip().lower().replace("-", " ")
    choice = choice.replace("serpentine", "zigzag")
    if choice not in choices:
        check.note("matrix." + key, "must be one of: " + ", ".join(choices))
    return choice
