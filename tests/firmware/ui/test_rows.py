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
from tour import tour

KINDS = {kind.name: kind for kind in legend.all_kinds()}
ITEMS = {(name, item.name) for name, kind in KINDS.items() for item in legend.items_of(kind)}
# A legend that has been printed or engraved cannot be updated.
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


@pytest.mark.parametrize("board", boardfile.shipped())
def test_every_kind_and_item_shows_with_and_without_a_screen(board):
    random.seed(0)
    rig = Touring(board)
    tour(rig)
    coach = {row.name for row in vars(coach_kinds).values() if isinstance(row, kinds.Kind)}
    out_of_reach = set() if rig.board.build.screen else coach | {"coach"}
    assert {name for name, _ in rig.seen} == KINDS.keys() - out_of_reach
    unseen = {item for item in ITEMS if item[0] not in out_of_reach} - rig.seen
    assert unseen == (set() if rig.board.build.buzzer else {("menu", "sound")})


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


def test_an_item_that_asks_questions_must_say_so(monkeypatch):
    def asking(table):
        yield

    monkeypatch.setattr(menu, "ITEMS", (*menu.ITEMS, Item("extra", does=asking)))
    with pytest.raises(TypeError, match="give it `asks`"):
        Driver(Direct()).menu("extra")


def test_a_misspelt_detail_of_a_kind_is_an_error():
    with pytest.raises(AttributeError, match="lables"):
        kinds.Kind("extra", 0, kinds.LIST, lables={})
