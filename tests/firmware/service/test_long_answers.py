"""A long answer needs no long gap in the heap, which a game against the board may not have."""

import json

import pytest

from cribboard.service.console import Console
from direct import Direct
from helpers import play


def pieces_of(rig, command):
    pieces = []
    Console(rig.app, rig.app.table.store.journal, pieces.extend).feed(command.encode() + b"\r")
    return pieces[1:]


@pytest.mark.parametrize("command", ["status", "page", "notebook", "log", "backup"])
def test_an_answer_is_sent_in_short_pieces(command):
    rig = Direct()
    play(rig, "game pegboard / peg 1 8")
    pieces = pieces_of(rig, command)
    assert len(pieces) > 1 and max(map(len, pieces)) < 200


def test_the_pieces_of_status_make_one_line_of_json():
    rig = Direct()
    assert "".join(pieces_of(rig, "status")) == json.dumps(rig.status()) + "\n"
