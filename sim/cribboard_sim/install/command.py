"""`cribboard install`."""

from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.errors import InputError
from cribboard_sim.install import circuitpy, names
from cribboard_sim.install.archive import is_our_zip, zipped
from cribboard_sim.install.plan import install


def add_commands(add: AddCommand) -> None:
    sub = add(_install, "put the firmware on a CIRCUITPY drive, in a folder or in a zip")
    add_board(sub)
    sub.add_argument("--names", metavar="A,B[,C]", help="the sides' names, for settings.toml")
    form = sub.add_mutually_exclusive_group()
    form.add_argument("--source", action="store_true", help="copy .py files; do not precompile")
    form.add_argument(
        "--mpy-cross",
        metavar="PATH",
        help="precompile with this program, such as Adafruit's own for the drive's version",
    )
    target = sub.add_mutually_exclusive_group()
    target.add_argument(
        "--zip", type=Path, metavar="FILE", help="write the files as a zip, to drag onto a drive"
    )
    target.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="default: the one that is plugged in"
    )


def _install(given: Namespace) -> None:
    sides = None if given.names is None else names.parse(given.names)
    if given.zip:
        _write_zip(given, sides)
        return
    drive = given.drive or circuitpy.find(circuitpy.candidates())
    report = install(
        drive, given.board, given.source, _show_progress, names=sides, mpy_cross=given.mpy_cross
    )
    print("\n".join(report))


def _write_zip(given: Namespace, sides: dict[str, str] | None) -> None:
    if given.source:
        raise InputError("a zip is always precompiled: leave --source out, or install in a folder")
    if given.zip.exists() and not is_our_zip(given.zip):
        raise InputError(f"{given.zip} exists, and is not a zip of cribboard: name a new file")
    board = given.board or "pico"
    given.zip.write_bytes(zipped(board, sides, given.mpy_cross))
    print(*names.wins_taken_over({}, sides or {}), f"Wrote {given.zip}, for {board}.", sep="\n")
    print("Unzip it, drag all that is in it onto CIRCUITPY, eject, and power the board off and on.")


def _show_progress(done: int, total: int) -> None:
    """One line that only grows, so that it suits a terminal and a log alike."""
    if not total:
        return
    tenths = 10 * done // total
    if done == 0:
        print("Copying:", end="", flush=True)
    elif tenths > 10 * (done - 1) // total:
        print(f" {10 * tenths}%", end="\n" if done == total else "", flush=True)
