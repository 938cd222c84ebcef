"""Shorthand that many tests share."""

import json
import os

import pytest

from cribboard_sim import drive, record, textfile
from cribboard_sim.driver import Driver

SOAK = bool(os.environ.get("CRIBBOARD_SOAK"))  # `make soak`: the long runs, whole


def cards(text):
    return [textfile.card(word) for word in textfile.words(text)]


def play(rig, text):
    """Play a record whose lines may be split by `/`. Returns the driver, to carry on with."""
    driver = Driver(rig)
    driver.play(record.parse(text.replace("/", "\n")))
    return driver


def enter(driver, choices):
    for choice in choices.split():
        driver.choose(choice)


def board_data(name="pico"):
    return json.loads((drive.BOARDS / f"{name}.json").read_text())


def needs(found, what):
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"needs {what}")
    return found
