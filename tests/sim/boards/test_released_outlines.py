"""A board that was cut from an earlier release's template still matches a new one."""

import json

import pytest

from cribboard_sim.boards import boardfile
from cribboard_sim.boards.face import Face
from helpers import SAVED

# Each row has a released file, and its outline and screws as that release drew them.
RELEASED = json.loads((SAVED / "released-boards.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", RELEASED)
def test_a_released_board_file_keeps_its_outline_screws_and_holes(name):
    board = boardfile.parse(name, json.dumps(RELEASED[name]["file"]), name)
    for drawn in RELEASED[name]["faces"]:
        face = Face(board, drawn["pitch"])
        assert [face.width, face.height] == drawn["size"]
        for found, key in ((face.screws, "screws"), (face.holes[0][::60], "holes")):
            assert [[round(mm, 2) for mm in at] for at in found] == drawn[key]
