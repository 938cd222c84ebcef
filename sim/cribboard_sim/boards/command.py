"""`cribboard boards`."""

from argparse import Namespace

from cribboard_sim.arguments import AddCommand
from cribboard_sim.boards import boardfile


def add_commands(add: AddCommand) -> None:
    add(_boards, "list the shipped builds")


def _boards(_: Namespace) -> None:
    for name in boardfile.shipped():
        print(f"{name:<13}{boardfile.load(name).data.get('about', '')}")
