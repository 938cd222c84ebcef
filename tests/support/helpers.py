"""Shorthand that many tests share."""

import json
import os
from functools import cache

import pytest

from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim import sources
from cribboard_sim.driving.driver import Driver
from cribboard_sim.install import precompile
from cribboard_sim.machine.flash import Flash
from cribboard_sim.records import notation, reader

SAVED = sources.ROOT / "tests/saved"
SOAK = bool(os.environ.get("CRIBBOARD_SOAK"))  # `make soak`: the long runs, whole


def cards(text):
    return [notation.card(word) for word in notation.words(text)]


def play(rig, text):
    """Play a record whose lines may be split by `/`. Returns the driver, to carry on with."""
    driver = Driver(rig)
    driver.play(reader.parse(text.replace("/", "\n")))
    return driver


def enter(driver, choices):
    for choice in choices.split():
        driver.choose(choice)


def take_a_turn(driver, pick=0):
    """One answer in a game against the board, or a wait while it moves."""
    options = [option for option in driver.status["options"] if option != "back"]
    if driver.asks("claim"):
        driver.choose(0)
    elif options:
        driver.choose(options[pick])
    else:
        driver.rig.wait(600)
        driver.status = driver.rig.status()


def deepest_paths(rig):
    """Each way of replaying a refereed deal from inside a menu, where calls nest the deepest."""
    driver = play(rig, "game referee / starter 2 / play 2 K / play 1 Q / play 2 J / play 1 5")
    driver.menu("mode")
    driver.choose("yes")
    driver.choose(3, 0)
    driver.menu("moves")
    enter(driver, "1 give2")
    driver.play_the_board()
    driver.leave_the_board()
    driver.start(reader.parse("game pegboard start=1,0").setup)
    driver.menu("undo")
    assert driver.status["scores"] == [0, 7]


def nearly_full_flash():
    """A fresh game, with too little room left for the next one to start without an erase."""
    flash = Flash()
    store = Store(Journal(flash))
    while store.journal.free() > 500:
        store.save_preferences()
    return bytes(flash.image)


def board_data(name="pico"):
    return json.loads((sources.BOARDS / f"{name}.json").read_text(encoding="utf-8"))


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found


def firmware_sources():
    files = sources.firmware_files()
    return {name: path.read_bytes() for name, path in files.items() if name.endswith(".py")}


@cache
def precompiled():
    needs(precompile.available(), "mpy-cross")
    return precompile.mpy_files(firmware_sources())
