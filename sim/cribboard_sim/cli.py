"""The `cribboard` command. Each folder's `command.py` adds its own subcommands."""

import argparse
import os
import sys
import textwrap
from collections.abc import Callable
from typing import NoReturn

from cribboard import VERSION
from cribboard_sim.advice import command as advice
from cribboard_sim.backup import command as backup
from cribboard_sim.boards import command as boards
from cribboard_sim.drawing import command as drawing
from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.errors import InputError
from cribboard_sim.install import command as install
from cribboard_sim.records import command as records
from cribboard_sim.web import command as web


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="cribboard", description="An LED cribbage board's simulator and tools.")
    parser.add_argument("--version", action="version", version=VERSION)
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[argparse.Namespace], None], summary: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__.strip("_"), help=summary, description=summary)
        sub.set_defaults(run=run)
        return sub

    for folder in (web, records, advice, install, backup, boards, drawing):
        folder.add_commands(add)
    return parser


def main(arguments: list[str] | None = None) -> int:
    try:
        given = _parser().parse_args(arguments)
        given.run(given)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except (InputError, OSError) as error:
        cause = (
            f"{error.filename}: {error.strerror}"
            if isinstance(error, OSError) and error.filename
            else error
        )
        print(textwrap.indent(str(cause), "cribboard: "), file=sys.stderr)
        return 2
    except NoAnswer as error:
        print("cribboard:", error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
