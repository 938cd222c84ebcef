"""Random inputs. `make soak` runs the full numbers; the suite runs a slice."""

import contextlib
import random

import pytest

from cribboard.build import LOST
from cribboard.rules.setup import FORMS, Setup
from cribboard.saving import codec, codec_games, tally
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.machine.flash import Flash
from direct import Direct
from helpers import SOAK, enter, play, take_a_turn

BOARDS = boardfile.shipped()
APP_INPUTS = (1_000_000 if SOAK else 39_000) // len(BOARDS) + 1
PIN_INPUTS = (20_000 if SOAK else 1400) // len(BOARDS) + 1


def saved(flash):
    return Store(Journal(Flash(bytes(flash.image))))


def any_setup(chance):
    setup = Setup()
    setup.form, setup.referee = chance.choice(FORMS), chance.random() < 0.6
    setup.target, setup.match_length = chance.choice((61, 121)), chance.choice((0, 3, 21))
    return setup


def poke(rig, chance):
    control = chance.choice(rig.board.controls() + ["ok"] * 2)
    luck = chance.random()
    if luck < 0.45 and rig.board.build.knobs:
        side = chance.randint(1, len(rig.board.build.knobs))
        rig.turn(chance.choice((1, -1, 2, 3, -4, 7)), side)
    elif luck < 0.93:
        rig.press(control)
    elif luck < 0.945:
        under = "undo" if luck < 0.94 and rig.board.build.has("undo") else "ok"
        rig.push(under)
        rig.press(control)
        rig.release(under)
    elif luck < 0.965:
        rig.hold(control)
    elif luck < 0.975:
        rig.push(control)  # and there it stays, until its next press
    else:
        rig.wait(chance.choice((200, 1200)))


def way_out(rig):
    """Back alone must lead from any screen to the game."""
    for control in rig.board.controls():
        rig.release(control)
    rig.wait(1100)
    rig.send(LOST, 0)  # wakes it
    for _ in range(25 + len(rig.app.conversation.levels.game.answers)):
        if rig.app.conversation.at_rest() and not rig.app.self_test:
            return True
        rig.wait(800)
        driver = Driver(rig)
        if rig.app.self_test:
            rig.hold("ok")
        elif rig.board.build.has("undo"):
            rig.press("undo")
        elif "back" in driver.status["options"]:
            driver.choose("back")
        elif rig.app.conversation.levels.menus and not driver.status["options"]:
            rig.hold("ok")
        else:
            driver.menu("undo")
    return False


def drop_in(rig, turn):
    """Put the monkey down in the parts that lie too deep in the menu for it to find often."""
    assert way_out(rig)
    places = [
        ("moves",),
        ("notebook",),
        ("coach", "throw", "mine"),
        ("coach", "practice"),
        ("coach", "best"),
    ]
    item, *choices = places[turn % len(places)]
    rig.screen.present = bool(rig.board.build.screen)
    with contextlib.suppress(InputError):  # not every game offers every one
        driver = Driver(rig)
        if "throw" in choices:  # which is for the six-card game
            driver.start(Setup())
        driver.menu(item)
        enter(driver, " ".join(choices))
        if driver.asks("confirm"):
            driver.choose("yes")
        while "best" in choices and turn % 2 and not driver.asks("lay"):
            take_a_turn(driver)


@pytest.mark.parametrize("board", BOARDS)
def test_monkey_on_the_app(board):
    chance, rig = random.Random(board), Direct(board)
    random.seed(0)
    asked = set()
    for number in range(APP_INPUTS):
        if number % 600 == 0:
            assert way_out(rig)
            driver = Driver(rig)
            if driver.status["solo"]:
                driver.leave_the_board()
            driver.start(any_setup(chance))
            driver.set_preference("muggins", chance.random() < 0.3)
            driver.set_preference("suits", chance.random() < 0.2)
            rig.screen.present = bool(rig.board.build.screen) and chance.random() < 0.7
        if number % 300 == 200:
            drop_in(rig, number // 300)
            asked.add(rig.app.conversation.question.kind.name)
        poke(rig, chance)
        if chance.random() < 0.004:
            rig.send(*chance.choice([(LOST, 0), ("knob", 400)][: 1 + bool(rig.board.build.knobs)]))
            rig.wait(chance.choice((10, 40_000, 1_000_000)))
        asked.add(rig.app.conversation.question.kind.name)
        assert rig.current_ma() <= rig.board.build.options["supply_ma"]
        if number % 50 == 0:
            store, live = saved(rig.flash), rig.app.table.store
            assert list(store.history.packed) == list(live.history.packed)
            assert codec.pack_game(store.history.game) == codec.pack_game(rig.game)
            assert codec_games.pack_preferences(store.preferences) == codec_games.pack_preferences(
                live.preferences
            )
            assert tally.notebook(store).wins() == tally.notebook(live).wins()
        if number % 600 == 599:
            assert play(Direct(), rig.record()).status["scores"] == rig.game.scores()
    assert asked >= {"peg", "starter", "card", "count", "menu", "moves", "notebook"}
    assert not rig.board.build.screen or asked >= {"six", "guess", "throw", "lay"}


@pytest.mark.parametrize("board", BOARDS)
def test_monkey_on_the_pins_with_cuts_and_a_loose_screen(boot, board):
    chance, bench = random.Random(board), boot(board)
    Driver(bench).start(any_setup(chance))
    for number in range(PIN_INPUTS):
        poke(bench, chance)
        luck = chance.random()
        if luck < 0.02:
            bench.plug_screen(chance.random() < 0.5)
        elif luck < 0.03:
            bench.power_off()
        elif luck < 0.04:
            bench.flash.cut_power_after(chance.randrange(8))
        while not bench.machine.run:
            bench.flash.cut_power_after(None)
            bench.power_on()
        if number % 10 == 0:
            bench.flash.cut_power_after(None)
            # A button that was left down can end its hold while the answer is being sent.
            before, status, after = saved(bench.flash), bench.status(), saved(bench.flash)
            on_flash = [(it.history.game.scores(), len(it.history)) for it in (before, after)]
            assert (status["scores"], status["moves"]) in on_flash
    assert not bench.machine.tracebacks
    assert bench.circuit.peak_ma <= bench.board.build.options["supply_ma"]
