"""CircuitPython 9 has 1536 bytes of Python stack. The emulated Pico is the judge of that; this
estimates it from CPython's frames, which are within a tenth of the real ones.
"""

import inspect
import random
import sys

import pytest

from cribboard_sim import sources
from cribboard_sim.records import pack, reader
from direct import Direct
from helpers import deepest_paths, play, take_a_turn

STACK = 1536
UNDER_THE_APP = 112  # code.py and `run`
MARGIN = 32
BYTES_A_SLOT = 4.7
SLOTS_A_FRAME = 5


def cost(code):
    """A generator's frame is on the heap."""
    if code.co_flags & inspect.CO_GENERATOR or not code.co_filename.startswith(
        str(sources.FIRMWARE)
    ):
        return 0
    slots = code.co_nlocals + len(code.co_freevars) + code.co_stacksize + SLOTS_A_FRAME
    return slots * BYTES_A_SLOT


def compaction_in_a_solo_game(rig):
    """With a long game put aside, which is then replayed."""
    setup = reader.parse("game referee").setup
    first, *most, _ = pack.game_record(random.Random(3), setup).splitlines()
    driver = play(rig, "\n".join([first, *["peg 1 2", "peg 1 -2"] * 40, *most]))
    store, moves = rig.app.table.store, driver.status["moves"]
    driver.play_the_board()
    while store.journal.free() > 3:
        store.save_preferences()
    erases = rig.flash.erases
    while rig.flash.erases == erases:
        take_a_turn(driver)
    driver.leave_the_board()
    assert 0 < driver.status["moves"] < moves


@pytest.mark.parametrize("scene", [deepest_paths, compaction_in_a_solo_game])
def test_the_deepest_paths_fit_the_stack(scene):
    rig, depths, costs, deepest = Direct(), [0], {}, (0, "")

    def follow(frame, event, _):
        nonlocal deepest
        if event == "call":
            code = frame.f_code
            if code not in costs:
                costs[code] = cost(code)
            depths.append(depths[-1] + costs[code])
            if depths[-1] > deepest[0]:
                deepest = depths[-1], [each.function for each in inspect.stack(0)[1:25]]
        elif event == "return" and len(depths) > 1:
            depths.pop()

    sys.setprofile(follow)
    try:
        scene(rig)
    finally:
        sys.setprofile(None)
    assert 1000 < deepest[0] <= STACK - UNDER_THE_APP - MARGIN, " < ".join(deepest[1])
