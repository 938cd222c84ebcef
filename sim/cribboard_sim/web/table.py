"""One build on the table, with its flash file, the fingers on it and any cards beside it."""

from collections.abc import Hashable
from pathlib import Path
from typing import Any

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.machine.drive import Watcher
from cribboard_sim.machine.world import Files
from cribboard_sim.web import looks
from cribboard_sim.web.dealt import DealtCards
from cribboard_sim.web.fingers import Fingers
from cribboard_sim.web.shelf import FlashFile
from cribboard_sim.web.watched import WatchedBench

_MOST_DETENTS = 121
_TYPING_MS = 40
_START_UP_MS = 300


class Table:
    def __init__(self, board: BoardFile, flash_path: Path, drive: Path | None) -> None:
        self.description = looks.describe(board)
        self._file = FlashFile(flash_path)
        self.bench = WatchedBench(board, self._file.read(), drive)
        self.fingers = Fingers(self.bench)
        self._cards: DealtCards | None = None
        self.bench.machine.on_saved = lambda: self._file.write(bytes(self.bench.flash.image))
        self._watcher = Watcher(self._program_files)
        self._switch(True)

    def close(self) -> None:
        self.bench.power_off()
        self._file.close()

    def act(self, page: Hashable, action: object) -> dict[str, Any]:
        """Returns what to tell that page alone."""
        bench = self.bench
        bench.touched()
        match action:
            case {"do": "push", "control": str(control), "at": at}:
                self.fingers.push(page, control, _moment(at))
            case {"do": "stay", "at": at}:
                self.fingers.stay(page, _moment(at))
            case {"do": "release", "control": str(control), "at": at}:
                self.fingers.release(page, control, _moment(at))
            case {"do": "turn", "detents": int(n), "side": int(side)} if abs(n) <= _MOST_DETENTS:
                bench.turn(n, side)
            case {"do": "type", "text": str(text)}:
                bench.type(text + "\r")
                bench.wait(_TYPING_MS)
            case {"do": "power", "on": bool(on)}:
                self._switch(on)
            case {"do": "screen", "on": bool(on)}:
                bench.plug_screen(on)
            case {"do": "solo", "on": bool(on)}:
                self._play_the_board(on)
            case {"do": "record"}:
                return {"record": bench.record()}
            case {"do": "deal", "on": bool(on)}:
                self._cards = DealtCards(bench.status()) if on else None
            case {"do": "mark", "card": str(card)} if self._cards:
                self._cards.mark(card)
            case _:
                raise InputError("not an action that this board has")
        return {}

    def restart_if_edited(self) -> None:
        if self._watcher.edited() and self.bench.machine.run:
            self.bench.machine.tracebacks.clear()
            self.bench.restart_after_an_edit()
            self.bench.wait(_START_UP_MS)

    def view(self) -> dict[str, Any]:
        view, tracebacks = self.bench.view(), self.bench.machine.tracebacks
        status = self.bench.latest
        solo = bool(status and status["solo"])  # then the board deals, from a pack of its own
        return view | {
            "solo": solo,
            "piles": self._cards.piles(status) if self._cards and not solo else [],
            "traceback": tracebacks[-1] if tracebacks else "",
            "unsaved": self._file.problem,
        }

    def _program_files(self) -> Files:
        """The flash file may lie in the drive's folder, and writing it is no edit."""
        files = self.bench.machine.files().items()
        return {name: it for name, it in files if isinstance(it, Path) and not self._file.owns(it)}

    def _play_the_board(self, on: bool) -> None:
        self.fingers.withdraw()
        driver, panel = Driver(self.bench), self.bench.circuit.panel
        if on == driver.status["solo"]:  # a second click must not deal afresh
            return
        if not on:
            driver.leave_the_board()
        elif panel and panel.plugged:
            driver.play_the_board()
        else:
            raise InputError("playing the board needs a screen")

    def _switch(self, on: bool) -> None:
        self.bench.machine.tracebacks.clear()
        if on:
            self.bench.machine.power_on()
            self.bench.wait(_START_UP_MS)  # or the visitor's next press could be lost in it
        else:
            self.bench.power_off()


def _moment(at: object) -> float:
    if not (isinstance(at, int | float) and abs(at) < 1e15):
        raise InputError("a press needs its time")
    return at
