"""`cribboard sim`."""

import contextlib
import errno
import socket
import time
import webbrowser
from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError

PORT = 8121


def add_commands(add: AddCommand) -> None:
    sub = add(_sim, "serve the simulator to a browser on this computer")
    add_board(sub)
    sub.add_argument(
        "--port", type=int, metavar="N", help=f"default: {PORT}, or any free one if that is taken"
    )
    sub.add_argument("--no-browser", action="store_true", help="only print the address")
    sub.add_argument(
        "--flash", type=Path, metavar="FILE", help="where the board's saved game is kept"
    )
    sub.add_argument(
        "--drive", type=Path, metavar="FOLDER", help="run its code.py in place of cribboard's"
    )


def _sim(given: Namespace) -> None:
    from cribboard_sim.web.server import Server  # its library is slow to load
    from cribboard_sim.web.session import Session
    from cribboard_sim.web.shelf import Shelf

    if given.port is not None and not 0 <= given.port <= 65535:
        raise InputError("--port must be from 0 to 65535")
    board = boardfile.load(given.board or "pico")
    shelf = Shelf(board, given.flash, given.drive)
    with (
        Session(shelf) as session,
        Server(session, listen(given.port)) as server,
        contextlib.suppress(KeyboardInterrupt),
    ):
        print(f"The {board.name} board is at {server.address}  (Ctrl-C stops it)", flush=True)
        kept = f"It runs {shelf.drive}, and its flash" if shelf.drive else "Its saved game"
        print(f"{kept} is in {shelf.flash_path(board.name)}", flush=True)
        if not given.no_browser:
            webbrowser.open(server.address)
        while True:
            time.sleep(3600)


def listen(port: int | None) -> socket.socket:
    """On loopback alone."""
    wanted = PORT if port is None else port
    try:
        return socket.create_server(("127.0.0.1", wanted))
    except OSError as error:
        if port is None and error.errno == errno.EADDRINUSE:
            return listen(0)
        cause = str(error.strerror).partition(" (")[0]
        raise InputError(f"cannot use port {wanted}: {cause}") from error
