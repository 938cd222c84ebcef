"""An evening's play on the exact machine, fed from a script with the waits cut out of its clock."""

import json
import random
import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from cribboard.rules.setup import Setup
from cribboard_sim.bench import Bench
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.driving.rig import READY
from cribboard_sim.records import pack, reader
from cribboard_sim.records.reader import Record
from workshop.script import ScriptingBench

# The real firmware, with the script for its controls. A line of one word is a mark.
# After a restart, this player can take up only the game against the board, which it plays by
# looking at the questions.
_PLAYER = """
script = open("/script.txt")
from cribboard.hardware.device import Device
device = Device()
from cribboard import app
import cribboard.loop
clock, skipped, step = device.chip.now, 0, app.App.step
def stepping(self, *given):
    global running
    running, app.App.step = self, step
    return step(self, *given)
def act(control, change, later):
    global skipped
    skipped += later
    yield ((control, change, clock() + skipped),)
    if change == 0 or control == "knob":
        yield ()
        if change == 0:
            yield ()
            weigh()
def rest(passes, ms=200):
    global skipped
    for _ in range(passes):
        skipped += ms
        yield ()
def inputs():
    yield from rest(120, 20)
    resuming = running.table.game.setup.opponent
    for line in script:
        words = line.split()
        resuming = resuming and words[0] != "solo"
        if resuming:
            continue
        if len(words) == 3:
            yield from act(words[0], int(words[1]), int(words[2]))
            continue
        assert words[0] != "solo" or running.table.game.setup.opponent, "the script is out of step"
        while words[0] == "solo" and running.table.game.winner < 0:
            question = running.conversation.question
            if not question.options:
                yield from rest(3, 0)
                weigh()
                yield from rest(1, 1500)
                continue
            if question.selection is None:
                yield from act("knob", 1, 50)
            yield from act("ok", 1, 600)
            yield from act("ok", 0, 50)
        yield from rest(10, 700)
        yield from rest(20, 0)
        weigh(words[0])
    device.terminal.say("all played")
    while True:
        yield ()
feed, app.App.step = inputs(), stepping
device.chip.now = lambda: clock() + skipped
device.controls.read = lambda now: next(feed) if "running" in globals() else ()
cribboard.loop.run(device)
"""

# This weighs the heap whenever the question or the loaded code changes, less the player's own code.
_SCALES = """
import gc, sys
gc.collect()
own, peak, weighed = gc.mem_alloc(), 0, None
def weigh(mark=None):
    global peak, weighed
    now = (len(sys.modules), running.conversation.question.kind)
    if mark or now != weighed:
        gc.collect()
        weighed, in_use = now, gc.mem_alloc() - own
        peak = max(peak, in_use)
    if mark:
        device.terminal.say("mark %s %d %d" % (mark, in_use, peak))
        peak = 0
"""

PLAYER = "def weigh(mark=None): pass" + _PLAYER
WEIGHING_PLAYER = _SCALES + _PLAYER

_LONGEST_MS = 900_000
_LONG_NAMES = ("Zoë-Anne", "Mary Ann", "O'Connor")
_OVER_A_GAME = {
    "notebook": ("notebook", "totals"),
    "setup": ("new", ""),
    "test": ("test", ""),
    "advice": ("coach", "throw mine 5 5 J Q 2 9"),
    "practice": ("coach", "practice =4 next"),
}


@dataclass
class Mark:
    name: str
    at_rest: float  # KB of heap
    peak: float  # since the mark before


@dataclass
class Script:
    inputs: str
    wins: list[int]  # when it has been played

    def for_a_bench(self) -> dict[str, Any]:
        return _largest_build() | {"files": {"script.txt": self.inputs}}


def refereed_game(seed: int) -> Record:
    setup = Setup()
    setup.referee, setup.dealer = True, 0
    return reader.parse(pack.game_record(random.Random(seed), setup))


def pegboard_game(pegs: int = 100) -> Record:
    lines = [f"peg {1 + turn % 2} {1 + turn % 3}" for turn in range(pegs)]
    return reader.parse(
        "\n".join(["game pegboard", *lines, "count 2 4 5 6 J 5 nobs crib", "peg 1 121"])
    )


def saved(game: Record, steps: int | None = None, flash: bytes | None = None) -> bytes:
    """The flash after that many steps of the game."""
    with Bench(flash=flash) as bench:
        Driver(bench).play(Record(game.name, game.setup, game.steps[:steps]))
        return bytes(bench.flash.image)


def _play(bench: ScriptingBench, game: Record, name: str) -> None:
    driver = Driver(bench)
    driver.start(game.setup)
    for step in game.steps[:-1]:
        driver.perform(step)
    bench.mark(name)
    if game.setup.referee:  # where the heap is already at its fullest
        for opened, (item, choices) in _OVER_A_GAME.items():
            _choose(bench, item, choices)
            bench.mark(opened)
            bench.hold("ok")
        bench.mark("again")
    Driver(bench).perform(game.steps[-1])
    bench.mark("won")


def _choose(bench: ScriptingBench, item: str, choices: str) -> Driver:
    driver = Driver(bench)
    driver.menu(item)
    for choice in choices.split():
        driver.choose(int(choice[1:]) if choice[0] == "=" else choice)
    return driver


def _play_the_board(bench: ScriptingBench) -> None:
    Driver(bench).play_the_board("best")
    bench.mark("solo")
    # The script cannot know that game, so it leaves as it would from a finished one.
    bench.hold("ok")
    bench.press("ok", "ok")
    bench.mark("closed")


def _largest_build() -> dict[str, Any]:
    """As arguments of a bench, with a game in the log already."""
    data = boardfile.load("three-track").data | {"buzzer": {"pin": "GP20"}}
    names = (f'CRIB_NAME_{side} = "{name}"' for side, name in enumerate(_LONG_NAMES, 1))
    return {
        "board": boardfile.parse("largest", json.dumps(data), "the largest build"),
        "settings": "\n".join(names),
        "flash": saved(refereed_game(4)),
    }


@cache
def everything() -> Script:
    """Games of both kinds, everything in the menu, and a game against the board."""
    with ScriptingBench(**_largest_build()) as bench:
        _play(bench, pegboard_game(40), "pegboard")
        _choose(bench, "moves", "1 change =9")
        _choose(bench, "moves", "2 give1").press("undo")
        bench.press("undo")
        _choose(bench, "notebook", "totals best games 1 wins2 =12 =8 back")
        _play(bench, refereed_game(0), "referee")
        _play_the_board(bench)
        return Script(bench.script, bench.status()["wins"])


@cache
def a_game_against_the_board() -> Script:
    """The chip deals, so the bench's seed decides which game it is."""
    with ScriptingBench(**_largest_build()) as bench:
        _play_the_board(bench)
        return Script(bench.script, bench.status()["wins"])


def play(bench: Bench, restarts: int = 0) -> list[Mark]:
    """The bench runs a player, and has what a script gives it."""
    while "all played" not in bench.console:
        bench.wait(500)
        assert bench.console.count(READY) <= 1 + restarts, "the firmware restarted"
        assert bench.machine.now < _LONGEST_MS, "the script never ended"
    return [
        Mark(name, int(at_rest) / 1024, int(peak) / 1024)
        for name, at_rest, peak in re.findall(r"mark (\w+) (\d+) (\d+)", bench.console)
    ]
