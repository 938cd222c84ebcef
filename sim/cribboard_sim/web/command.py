"""`cribboard sim`."""

from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.web import server


def add_commands(add: AddCommand) -> None:
    sub = add(_sim, "serve the simulator to a browser on this computer")
    add_board(sub)
    sub.add_argument(
        "--port",
        type=int,
        metavar="N",
        help=f"default: {server.PORT}, or any free one if that is taken",
    )
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.add_argument(
        "--flash", type=Path, metavar="FILE", help="where the board's saved game is kept"
    )


def _sim(given: Namespace) -> None:
    if given.port is not None and not 0 <= given.port <= 65535:
        raise InputError("--port must be from 0 to 65535")
    server.serve(
        boardfile.load(given.board or "pico"), given.port, given.flash, not given.no_browser
    )
