"""`cribboard backup` and `cribboard restore`."""

import os
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from cribboard_sim.arguments import AddCommand
from cribboard_sim.backup import files, transfer
from cribboard_sim.backup.console import Console
from cribboard_sim.backup.contents import Contents
from cribboard_sim.backup.transfer import Status
from cribboard_sim.errors import InputError


def add_commands(add: AddCommand) -> None:
    sub = add(_backup, "copy a board's notebook and game to a file")
    _add_port(sub)
    sub.add_argument(
        "-o",
        "--output",
        default=os.curdir,
        metavar="FILE",
        help="a new file, or a folder (default: a file named by the date, in this folder)",
    )
    sub = add(_restore, "put a backup on a board, after saving what was there to a new file")
    _add_port(sub)
    sub.add_argument("file", type=Path, metavar="FILE", help="a backup, or a simulator's flash")


def _add_port(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--port", metavar="P", help="a serial device (default: the board that is plugged in)"
    )


def _backup(given: Namespace) -> None:
    path = files.new_path(given.output)
    with _console(given.port) as console:
        board = _save(console, path, f"Saved the board to {path}.")
    if board.is_not_saving():
        raise InputError("the board is not saving, so that file lacks its latest moves")


def _restore(given: Namespace) -> None:
    image = files.read(given.file)
    try:
        contents = Contents(image)
    except InputError as error:
        raise InputError(f"{given.file} {error}") from error
    path = files.new_path(os.curdir, "-before-restore")
    with _console(given.port) as console:
        _save(console, path, f"Saved what was on the board to {path}.")
        transfer.write_sector(console, image)
        _report(f"Restored {given.file}.", contents.describe(transfer.status(console).names))


@contextmanager
def _console(device: str | None) -> Iterator[Console]:
    try:  # The other commands must work whatever is installed as `serial`.
        from cribboard_sim.backup import ports
    except (ImportError, AttributeError) as error:
        raise InputError(
            "pyserial is missing, or the package called serial hides it: "
            "run `pip uninstall serial pyserial`, and then `pip install pyserial`"
        ) from error
    with ports.open_port(device or ports.find()) as port:
        yield Console(port)


def _save(console: Console, path: Path, heading: str) -> Status:
    """An image that cannot be read here is kept all the same, as the bug report."""
    image = transfer.read_sector(console)
    files.write(path, image)
    board = transfer.status(console)
    try:
        lines = Contents(image).describe(board.names)
    except InputError as error:
        lines = [f"The copy is exact, but it {error}."]
    _report(heading, lines + [f"The board says: {it}" for it in board.problems if it not in lines])
    return board


def _report(heading: str, lines: list[str]) -> None:
    print(heading, *lines, sep="\n  ", flush=True)
