"""A walk through every kind of question."""

import json
import random

from cribboard.ui import kinds
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from helpers import board_data, enter, play, take_a_turn
from players import Unlit

REFEREED = """game referee players=3 / starter 2H / play 2 KC / play 3 9D / play 1 JS / go 2
    play 2 AC renege"""


def tour(rig):
    driver = play(rig, "game pegboard players=3 / peg 1 5 / peg 2 4 / peg 3 9 / peg 3 4 crib")
    for choices in ("1 give1", "3 change"):
        driver.menu("moves")
        enter(driver, choices)
    driver.choose(7)
    driver.menu("results")
    driver.press("ok")
    driver.set_preference("suits", True)
    driver = play(rig, "game pegboard players=3 / claim 4 3 / count 1 4H 5H 6H JH KH / peg 1 121")
    driver.menu("notebook")
    enter(driver, "totals best games 1")
    driver.hold("ok")
    driver = play(rig, REFEREED)
    driver.set_preference("suits", False)
    driver.menu("lay")
    enter(driver, "3 K yes")
    driver.menu("new")
    driver.choose("match")
    driver.choose(3)
    enter(driver, "dealer dealer dealer start yes")
    while driver.asks("cut"):
        driver.press("ok")
    driver = play(rig, "game pegboard / dealer 2 / count 1 4 5 6 J K nobs")
    if rig.board.build.screen:
        for choices in ("throw mine 2 3 4 5 6 7", "practice"):
            driver.menu("coach")
            enter(driver, choices)
            rig.wait(100)
            driver = Driver(rig)
            driver.choose(1 if driver.asks("guess") else "done")
        driver.play_the_board()
        while not driver.asks("cost"):
            take_a_turn(driver)
        driver.leave_the_board()


class _Arrived(Exception):
    pass


class _Straying(Unlit):
    """Notes each new sort of question, and stops the tour at the one that is wanted."""

    def __init__(self, board, wanted=None):
        self.places, self.wanted = [], wanted
        super().__init__(board)

    def status(self):
        question, menus = self.app.conversation.question, self.app.conversation.levels.menus
        place = question.kind.name, question.page, question.follows_a_choice, len(menus)
        if place not in self.places and not question.has(kinds.WORK):
            self.places.append(place)
            if place == self.wanted:
                self.wanted = None
                raise _Arrived
        return super().status()


def places(board):
    """Each sort of question that the tour comes to."""
    random.seed(0)
    tour(rig := _Straying(board))
    assert len(rig.places) > 25
    return rig.places


def arrive(board, place):
    random.seed(0)
    try:
        tour(rig := _Straying(board, place))
    except _Arrived:
        return rig
    raise AssertionError(f"the tour never came to {place}")


def distinct_controls():
    """A build with a screen for each set of controls, and one with no Undo."""
    builds = [boardfile.load(name) for name in boardfile.shipped()]
    with_screens = [board for board in builds if board.build.screen]
    sets = {(len(board.build.knobs), *sorted(board.controls())): board for board in with_screens}
    data = board_data()
    del data["buttons"]["undo"]
    return [*sets.values(), boardfile.parse("no-undo", json.dumps(data), "no-undo")]
