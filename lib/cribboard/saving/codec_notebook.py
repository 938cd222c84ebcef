"""The part of the codec for the notebook's entries."""

import struct

from cribboard.rules.notebook import GAMES_LISTED, Notebook, Result
from cribboard.rules.setup import MOST_SIDES
from cribboard.saving.codec import NOTEBOOK, RESULT, WINS, pack_ranks, unpack_ranks

_WINS = ">BBh"  # the entry's kind, the side, and how many to add
_SIDE_RESULT = ">BB3s"  # its score + 1, so that 0 is no side; its best hand, and the cards
_FIGURES = ("wins", "skunks", "doubles", "streak", "longest", "spread", "best")
_SIDE = ">iHHHHiB3s"  # those figures, and the best hand's cards


def pack_wins(side: int, more: int) -> bytes:
    return struct.pack(_WINS, WINS, side, more)


def pack_result(result: Result) -> bytes:
    entry = bytes((RESULT,))
    for score, (best, cards) in zip(result.scores, result.best_hands):
        entry += struct.pack(_SIDE_RESULT, score + 1, best, pack_ranks(cards))
    return entry


def pack_notebook(notebook: Notebook) -> bytes:
    entry = bytes((NOTEBOOK,))
    for side in notebook.sides:
        figures = [getattr(side, name) for name in _FIGURES]
        entry += struct.pack(_SIDE, *(figures + [pack_ranks(side.best_cards)]))
    for scores in notebook.latest:
        entry += (bytes([score + 1 for score in scores]) + b"\0")[:MOST_SIDES]
    return entry


def unpack_notebook(entries: list[bytes]) -> Notebook:
    notebook = Notebook()
    for entry in entries:
        # The journal left the entry's trailing zeros out.
        entry += bytes(MOST_SIDES * (struct.calcsize(_SIDE) + GAMES_LISTED))
        if entry[0] == NOTEBOOK:
            notebook = _unpack_whole(entry)
        elif entry[0] == WINS:
            _, side, more = struct.unpack_from(_WINS, entry)
            notebook.sides[side % MOST_SIDES].wins += more
        else:
            result = _unpack_result(entry)
            if len(result.scores) > 1:
                notebook.add(result)
    return notebook


def _unpack_result(entry: bytes) -> Result:
    result = Result([], [])
    for side in range(MOST_SIDES):
        at = 1 + side * struct.calcsize(_SIDE_RESULT)
        score, best, cards = struct.unpack_from(_SIDE_RESULT, entry, at)
        if score:
            result.scores.append(score - 1)
            result.best_hands.append((best, unpack_ranks(cards)))
    return result


def _unpack_whole(entry: bytes) -> Notebook:
    notebook, at = Notebook(), 1
    for side in notebook.sides:
        *figures, cards = struct.unpack_from(_SIDE, entry, at)
        for name, figure in zip(_FIGURES, figures):
            setattr(side, name, figure)
        side.best_cards = unpack_ranks(cards)
        at += struct.calcsize(_SIDE)
    for game in range(at, at + MOST_SIDES * GAMES_LISTED, MOST_SIDES):
        scores = [score - 1 for score in entry[game : game + MOST_SIDES] if score]
        notebook.latest += [scores] if len(scores) > 1 else []
    return notebook
