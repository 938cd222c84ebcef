"""A refereed game, played on the controls of a second board slowly enough to watch.

The driver waits for each answer, which nothing may do in a browser. So it plays each move at full
speed on a board that nobody sees, and its presses and turns are then repeated on the one on show.
"""

import random
from collections.abc import Callable, Generator, Iterator
from functools import partial

from cribboard.rules.setup import Setup
from cribboard.saving import games
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard_sim.bench import Bench
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import Flash
from cribboard_sim.machine.machine import Machine
from cribboard_sim.machine.run import Run
from cribboard_sim.records import pack, reader
from cribboard_sim.web.watched import WatchedBench

_REACH_MS = 350
_PRESS_MS = 220
_DETENT_MS = 110
_MOVE_MS = 900
_READING_MS = 3500
_RESULT_MS = 8000


class _Rehearsal(Bench):
    """`script` collects what is to be done on `stage`, and the pauses between, in milliseconds."""

    machine: Machine

    def __init__(self, stage: WatchedBench) -> None:
        super().__init__(stage.board, flash=bytes(stage.flash.image), on=False)
        self.machine.run_class = stage.machine.run_class
        self.script: list[Callable[[], None] | float] = []
        self._stage = stage
        self._let_go_at = 0.0

    def hold(self, control: str, ms: float = 1100) -> None:
        self.script += [
            max(self.machine.now - self._let_go_at, _REACH_MS),
            partial(self._stage.push, control),
            max(ms, _PRESS_MS),
            partial(self._stage.release, control),
            _PRESS_MS,
        ]
        super().hold(control, ms)
        self._let_go_at = self.machine.now

    def turn(self, detents: int, side: int = 1) -> None:
        click = partial(self._stage.turn, 1 if detents > 0 else -1, side)
        self.script += [click, _DETENT_MS] * abs(detents)
        super().turn(detents, side)


class Demonstration:
    def __init__(
        self, board: BoardFile, run_class: type[Run], setup: Setup, chance: random.Random
    ) -> None:
        flash = Flash()  # The board wakes into the game, which is quicker than using the menu.
        games.new_game(Store(Journal(flash)), setup)
        self.bench = WatchedBench(board, bytes(flash.image), run_class=run_class)
        self._pauses = self._play(reader.parse(pack.game_record(chance, setup)))
        self._due_at = 0.0

    def let_pass(self, ms: float) -> bool:
        """Return False once the game is over."""
        machine = self.bench.machine
        until = machine.now + ms
        while machine.now < until:
            if machine.now >= self._due_at:
                pause = next(self._pauses, None)
                if pause is None:
                    return False
                self._due_at = machine.now + pause
            machine.advance(min(until, self._due_at) - machine.now)
        return True

    def close(self) -> None:
        self._pauses.close()

    def _play(self, game: reader.Record) -> Generator[float, None, None]:
        with self.bench, _Rehearsal(self.bench) as rehearsal:
            self.bench.power_on()
            yield _REACH_MS
            rehearsal.power_on()
            driver = Driver(rehearsal)
            for step in game.steps:
                driver.perform(step)
                yield from _perform(rehearsal.script)
                yield _READING_MS if driver.asks("count") else _MOVE_MS
            yield _RESULT_MS


def _perform(script: list[Callable[[], None] | float]) -> Iterator[float]:
    while script:
        cue = script.pop(0)
        if callable(cue):
            cue()
        else:
            yield cue


def short_game() -> Setup:
    setup = Setup()
    setup.referee, setup.dealer, setup.target = True, 0, 61
    return setup
