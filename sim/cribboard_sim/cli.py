"""The `cribboard` command."""

import argparse
import json
import os
import sys
from pathlib import Path
from typing import Any, NoReturn

from PIL import Image

from cribboard.rules.cards import RuleError
from cribboard_sim import boardfile, circuitpy, counting, record, server, template, textfile
from cribboard_sim.bench import Bench
from cribboard_sim.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.install import install
from cribboard_sim.rig import NoAnswer

LARGEST_STDIN = 16 * 1024 * 1024


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message} (see `{self.prog} --help`)")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="cribboard", description="An LED cribbage board's simulator and tools.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Any, summary: str, board: bool = True) -> argparse.ArgumentParser:
        sub = commands.add_parser(run.__name__.strip("_"), help=summary, description=summary)
        sub.set_defaults(run=run)
        if board:
            sub.add_argument(
                "--board", metavar="B", help="a shipped build or a board file (default: pico)"
            )
        return sub

    sub = command(_sim, "serve the simulator to a browser on this computer")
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

    sub = command(
        _count, "count a hand; with no cards, one hand a line from standard input", board=False
    )
    kind = sub.add_mutually_exclusive_group()
    kind.add_argument("--crib", action="store_true", help="count it as a crib")
    kind.add_argument(
        "--play", action="store_true", help="score the last card of one count in the play"
    )
    sub.add_argument("--json", action="store_true", help="print one JSON object a hand")
    sub.add_argument(
        "cards", nargs="*", metavar="CARD", help="such as 10H, th or 5; the starter last"
    )

    sub = command(_play, "play game records on a simulated board, by working its controls")
    sub.add_argument("--json", action="store_true", help="print one JSON object a record")
    sub.add_argument(
        "--picture", type=Path, metavar="FILE", help="save a picture of the board at the end"
    )
    sub.add_argument("files", nargs="+", type=Path, metavar="FILE")

    sub = command(_install, "put the firmware on a CIRCUITPY drive, or in a folder")
    sub.add_argument(
        "drive", nargs="?", type=Path, metavar="DRIVE", help="default: the one that is plugged in"
    )

    command(_boards, "list the shipped builds", board=False)

    sub = command(_template, "draw a full-size drilling template")
    spacing = sub.add_mutually_exclusive_group()
    spacing.add_argument(
        "--leds-per-metre", type=float, default=60, metavar="N", help="default: 60"
    )
    spacing.add_argument("--pitch", type=float, metavar="MM", help="from one LED to the next")
    sub.add_argument("-o", "--output", type=Path, required=True, metavar="FILE.svg")
    return parser


def _sim(given: argparse.Namespace) -> None:
    if given.port is not None and not 0 <= given.port <= 65535:
        raise InputError("--port must be from 0 to 65535")
    server.serve(
        boardfile.load(given.board or "pico"), given.port, given.flash, not given.no_browser
    )


def _count(given: argparse.Namespace) -> None:
    if given.cards:
        lines = [" ".join(given.cards)]
    else:
        data = sys.stdin.buffer.read(LARGEST_STDIN + 1)
        if len(data) > LARGEST_STDIN:
            raise InputError(f"standard input is larger than the limit of {LARGEST_STDIN >> 20} MB")
        lines = textfile.decode(data).split("\n")
    for number, line in enumerate(lines, 1):
        if not (given.cards or textfile.words(line)):
            continue
        try:
            result = (
                counting.count_play(line) if given.play else counting.count_hand(line, given.crib)
            )
        except (InputError, RuleError) as error:
            raise InputError(str(error) if given.cards else f"line {number}: {error}") from error
        print(json.dumps(result) if given.json else counting.describe(result))


def _play(given: argparse.Namespace) -> None:
    board = boardfile.load(given.board or "pico")
    if given.picture and len(given.files) > 1:
        raise InputError("--picture takes one record")
    if (
        given.picture
        and Image.registered_extensions().get(given.picture.suffix.lower()) not in Image.SAVE
    ):
        raise InputError(f"{given.picture}: a picture's name must end in .png, .jpg or the like")
    for path in given.files:
        game = record.load(path)
        with Bench(board) as bench:
            result = Driver(bench).play(game)
            if given.picture:
                bench.wait(8000)  # past any celebration
                bench.picture().save(given.picture)
        print(json.dumps(result) if given.json else f"{path}: {_describe(result)}")


def _describe(result: dict[str, Any]) -> str:
    words = ["-".join(map(str, result["scores"]))]
    if result["winner"]:
        words.append(f"side {result['winner']} wins")
    words += [
        f"side {side} is {'double ' * (n - 1)}skunked"
        for side, n in enumerate(result["skunks"], 1)
        if n
    ]
    return ", ".join(words) + f" ({result['presses']} presses, {result['detents']} detents)"


def _install(given: argparse.Namespace) -> None:
    print("\n".join(install(given.drive or circuitpy.find(circuitpy.candidates()), given.board)))


def _boards(_: argparse.Namespace) -> None:
    for name in boardfile.shipped():
        print(f"{name:<13}{boardfile.load(name).data.get('about', '')}")


def _template(given: argparse.Namespace) -> None:
    pitch = given.pitch if given.pitch is not None else 1000 / (given.leds_per_metre or 1)
    if not 4 <= pitch <= 50:
        raise InputError("LEDs must be 4 to 50 mm apart, which is 20 to 250 a metre")
    given.output.write_text(
        template.draw(boardfile.load(given.board or "pico"), pitch), encoding="utf-8"
    )
    print(f"Wrote {given.output}. Print it at 100%, and measure its scale bar.")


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
        print("cribboard:", " ".join(str(cause).split("\n")), file=sys.stderr)
        return 2
    except NoAnswer as error:
        print("cribboard:", error, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return 0
