"""`cribboard advise`."""

import json
from argparse import Namespace
from pathlib import Path

from cribboard_sim.advice import position, questions
from cribboard_sim.arguments import AddCommand
from cribboard_sim.records.command import answers


def add_commands(add: AddCommand) -> None:
    sub = add(
        _advise, "say what to throw or lay; with no words, answer each line of standard input"
    )
    sub.add_argument("--json", action="store_true", help="print one JSON object a question")
    sub.add_argument(
        "--game",
        type=Path,
        metavar="FILE",
        help="advise for the position at the end of this record; `play` then takes only the"
        " cards held by the player whose turn it is",
    )
    sub.add_argument(
        "words",
        nargs="*",
        metavar="WORD",
        help="`mine` or `theirs` (whose crib it is) and six cards; or"
        " `play HAND / COUNT / SEEN / N`: the cards you hold, those of this count in order,"
        " the others you know of, and how many your opponent holds",
    )


def _advise(given: Namespace) -> None:
    game = position.load(given.game) if given.game else None
    for advice in answers(given.words, lambda line: questions.answer(line, game)):
        text = advice.pop("text")
        print(json.dumps(advice) if given.json else text)
