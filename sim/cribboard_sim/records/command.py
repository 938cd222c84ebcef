"""`cribboard count` and `cribboard play`."""

import json
import sys
from argparse import Namespace
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from PIL import Image

from cribboard.rules.cards import RuleError
from cribboard_sim import textfile
from cribboard_sim.arguments import AddCommand, add_board
from cribboard_sim.bench import Bench
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.records import counting, film, notation, reader

Answer = dict[str, Any]  # as `--json` prints it

LARGEST_STDIN = 16 * 1024 * 1024


def add_commands(add: AddCommand) -> None:
    sub = add(_count, "count a hand; with no cards, one hand a line from standard input")
    kind = sub.add_mutually_exclusive_group()
    kind.add_argument("--crib", action="store_true", help="count it as a crib")
    kind.add_argument(
        "--play", action="store_true", help="score the last card of one count in the play"
    )
    sub.add_argument("--json", action="store_true", help="print one JSON object a hand")
    sub.add_argument(
        "cards", nargs="*", metavar="CARD", help="such as 10H, th or 5; the starter last"
    )

    sub = add(_play, "play game records on a simulated board, by working its controls")
    add_board(sub)
    sub.add_argument("--json", action="store_true", help="print one JSON object a record")
    sub.add_argument(
        "--picture", type=Path, metavar="FILE", help="save a picture of the board at the end"
    )
    sub.add_argument(
        "--film", type=Path, metavar="FILE", help="save the game as an animation, .gif or .webp"
    )
    sub.add_argument("files", nargs="+", type=Path, metavar="FILE")


def answers(words: list[str], answer: Callable[[str], Answer]) -> Iterator[Answer]:
    """The answer to `words` or, if there are none, to each line of standard input."""
    if words:
        lines = [" ".join(words)]
    else:
        data = sys.stdin.buffer.read(LARGEST_STDIN + 1)
        if len(data) > LARGEST_STDIN:
            raise InputError(f"standard input is larger than the limit of {LARGEST_STDIN >> 20} MB")
        lines = textfile.decode(data).split("\n")
    for number, line in enumerate(lines, 1):
        if not (words or notation.words(line)):
            continue
        try:
            yield answer(line)
        except (InputError, RuleError) as error:
            raise InputError(str(error) if words else f"line {number}: {error}") from error


def _count(given: Namespace) -> None:
    def count(line: str) -> Answer:
        return counting.count_play(line) if given.play else counting.count_hand(line, given.crib)

    for result in answers(given.cards, count):
        print(json.dumps(result) if given.json else counting.describe(result))


def _play(given: Namespace) -> None:
    board = boardfile.load(given.board or "pico")
    if (given.picture or given.film) and len(given.files) > 1:
        raise InputError(f"{'--picture' if given.picture else '--film'} takes one record")
    if given.film:
        film.check_name(given.film)
    if (
        given.picture
        and Image.registered_extensions().get(given.picture.suffix.lower()) not in Image.SAVE
    ):
        raise InputError(f"{given.picture}: a picture's name must end in .png, .jpg or the like")
    for path in given.files:
        game = reader.load(path)
        with (film.FilmedBench if given.film else Bench)(board) as bench:
            if isinstance(bench, film.FilmedBench):
                result = film.FilmedDriver(bench).play(game)
                bench.save_film(given.film)
            else:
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
