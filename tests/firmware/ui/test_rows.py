"""Every row of the questions and the menus, on every build."""

import random

import pytest

from cribboard.ui import coach_kinds, kinds
from cribboard.ui.flows import menu
from cribboard.ui.items import STAY, Item
from cribboard_sim.boards import boardfile
from cribboard_sim.drawing import legend
from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play, take_a_turn

KINDS = {kind.name: kind for kind in legend.all_kinds()}
ITEMS = {(name, item.name) for name, kind in KINDS.items() for item in legend.items_of(kind)}
REFEREED = """game referee players=3 / starter 2H / play 2 KC / play 3 9D / play 1 JS / go 2
    play 2 AC renege"""
# Burnt into wood by now.
RELEASED_HOLES = "starter card suit nobs claim count go renege dealer menu setup number confirm cut"
RELEASED_ITEMS = {
    "menu": "undo new mode dealer results muggins suits brightness colour1 colour2 colour3 test",
    "setup": "start mode form target dealer start1 start2 start3 match scheme",
}


class Touring(Direct):
    """Shows every option of each question that it comes to, with and without the screen."""

    def __init__(self, board):
        self.seen = set()
        super().__init__(board)

    def send(self, control, change):
        super().send(control, change)
        self.look()

    def status(self):
        self.look()
        return super().status()

    def look(self):
        question = self.app.conversation.question
        name, dial = question.kind.name, question.selection
        for option in question.options or [dial]:
            if (name, option) not in self.seen and option not in question.barred:
                self.seen.add((name, option))
                question.selection = option
                for has_screen in {False, bool(self.board.build.screen)}:
                    self.app.table.has_screen = has_screen
                    self.app._show_frame(self.now)
                    assert any(chain.load for chain in self.chains)
                assert len(self.app._page(self.now).cells.split()) > 1
        question.selection, self.app.table.has_screen = dial, self.screen.present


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
    driver._hold("ok")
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
            rig.wait(0)
            driver = Driver(rig)
            driver.choose(1 if driver.asks("guess") else "done")
        driver.play_the_board()
        while not driver.asks("cost"):
            take_a_turn(driver)
        driver.leave_the_board()


@pytest.mark.parametrize("board", boardfile.shipped())
def test_every_kind_and_item_shows_with_and_without_a_screen(board):
    random.seed(0)
    rig = Touring(board)
    tour(rig)
    coach = {row.name for row in vars(coach_kinds).values() if isinstance(row, kinds.Kind)}
    out_of_reach = set() if rig.board.build.screen else coach | {"coach"}
    assert {name for name, _ in rig.seen} == KINDS.keys() - out_of_reach
    assert {item for item in ITEMS if item[0] not in out_of_reach} <= rig.seen


def test_released_holes_and_keys_stay_and_no_two_questions_share_one():
    assert [KINDS[name].hole for name in RELEASED_HOLES.split()] == list(range(16, 30))
    for name, items in RELEASED_ITEMS.items():
        assert " ".join(legend.labels_of(KINDS[name])).startswith(items)
    holes = [kind.hole for kind in KINDS.values() if kind.hole]
    assert len(holes) == len(set(holes)) and min(holes) > 13


@pytest.mark.parametrize("board", ["pico", "keypad", "knob", "traditional"])
def test_a_menu_takes_any_number_of_items(board, monkeypatch):
    chosen = []
    more = [Item(f"extra{n}", does=lambda _, n=n: chosen.append(n) or STAY) for n in range(60)]
    monkeypatch.setattr(menu, "ITEMS", menu.ITEMS + tuple(more))
    rig = Touring(board)
    driver = Driver(rig)
    for number in (0, 2, 3, 9, 10, 59, 31):
        driver.menu(f"extra{number}")
    assert chosen == [0, 2, 3, 9, 10, 59, 31]
    question = rig.app.conversation.question
    assert len({question.hole(option) for option in question.options}) == len(question.options)
