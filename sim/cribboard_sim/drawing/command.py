"""`cribboard template`."""

from argparse import Namespace
from pathlib import Path

from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.boards import boardfile
from cribboard_sim.drawing import template
from cribboard_sim.errors import InputError


def add_commands(add: AddCommand) -> None:
    sub = add(_template, "draw a full-size drilling template")
    add_board(sub)
    spacing = sub.add_mutually_exclusive_group()
    spacing.add_argument(
        "--leds-per-metre", type=float, default=60, metavar="N", help="default: 60"
    )
    spacing.add_argument("--pitch", type=float, metavar="MM", help="from one LED to the next")
    sub.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.svg")


def _template(given: Namespace) -> None:
    pitch = given.pitch if given.pitch is not None else 1000 / (given.leds_per_metre or 1)
    if not 4 <= pitch <= 50:
        raise InputError("LEDs must be 4 to 50 mm apart, which is 20 to 250 a metre")
    given.output.write_text(
        template.draw(boardfile.load(given.board or "pico"), pitch), encoding="utf-8"
    )
    print(f"Wrote {given.output}. Print it at 100%, and measure its scale bar.")
