"""A refereed game, played on the controls of a spare board slowly enough to watch."""

import random
from collections.abc import Callable

from cribboard.rules.setup import Setup
from cribboard.saving import games
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import Flash
from cribboard_sim.records import pack, reader
from cribboard_sim.web.watched import WatchedBench

# Lets that many milliseconds pass on the board's machine. It may raise, to stop the game.
Pace = Callable[[WatchedBench, float], None]


class _SlowBench(WatchedBench):
    press_ms = 220.0
    detent_ms = 110.0
    pace: Pace | None = None

    def wait(self, ms: float) -> None:
        if self.pace:
            self.pace(self, ms)
        else:
            super().wait(ms)

    def push(self, control: str) -> None:
        self.wait(350)
        super().push(control)


def short_game() -> Setup:
    setup = Setup()
    setup.referee, setup.dealer, setup.target = True, 0, 61
    return setup


def play(board: BoardFile, setup: Setup, pace: Pace, chance: random.Random) -> None:
    game, flash = reader.parse(pack.game_record(chance, setup)), Flash()
    games.new_game(Store(Journal(flash)), setup)  # the board wakes into it, sooner than by the menu
    with _SlowBench(board, bytes(flash.image)) as bench:
        bench.power_on()
        driver = Driver(bench)
        bench.pace = pace
        for step in game.steps:
            driver.perform(step)
            bench.wait(3500 if driver.asks("count") else 900)
        bench.wait(8000)
