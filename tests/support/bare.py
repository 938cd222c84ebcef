"""Board files that give only pins and pixels."""

import json

from cribboard_sim.boards import boardfile
from helpers import board_data


def folded_strip(holes):
    """Return the data of `strip`, with this many holes on each track."""
    ends = ([0, holes - 1], [2 * holes - 1, holes])
    return board_data("strip") | {"tracks": [{"pin": "GP2", "runs": [{"pixels": e}]} for e in ends]}


def parsed(data):
    return boardfile.parse("mine", data if isinstance(data, str) else json.dumps(data), "mine.json")
