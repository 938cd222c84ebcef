"""What the subcommands' parsers share."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable

# Adds a subcommand named after the function that runs it, with a summary for --help.
AddCommand = Callable[[Callable[[Namespace], None], str], ArgumentParser]


def add_board(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--board", metavar="B", help="a shipped build or a board file (default: pico)"
    )
