"""One build on the table, with its flash, the fingers on it and any cards beside it."""

import base64
from collections.abc import Hashable
from pathlib import Path
from typing import Any, Protocol

from cribboard_sim.backup.contents import Contents
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.machine.drive import Watcher
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.machine.run import Run
from cribboard_sim.machine.world import Files
from cribboard_sim.web.dealt import DealtCards
from cribboard_sim.web.fingers import Fingers
from cribboard_sim.web.watched import WatchedBench

Message = dict[str, Any]

_MOST_DETENTS = 121
_TYPING_MS = 40
_START_UP_MS = 300
_HOLD_MARGIN_MS = 100


class Keeper(Protocol):
    """Where a board's flash is kept between visits."""

    problem: str  # This says why the latest write was not kept.

    def read(self) -> bytes | None: ...
    def write(self, image: bytes) -> None: ...
    def owns(self, path: Path) -> bool: ...
    def close(self) -> None: ...


class Table:
    def __init__(
        self,
        board: BoardFile,
        description: Message,
        keeper: Keeper,
        drive: Path | None = None,
        run_class: type[Run] = Run,
    ) -> None:
        self.description = description
        self._keeper = keeper
        self.bench = WatchedBench(board, keeper.read(), drive, run_class)
        self.fingers = Fingers(self.bench)
        self._cards: DealtCards | None = None
        self.bench.machine.on_saved = lambda: keeper.write(bytes(self.bench.flash.image))
        self._watcher = Watcher(self._program_files)
        self._switch(True)

    def close(self) -> None:
        self.bench.power_off()
        self._keeper.close()

    def act(self, page: Hashable, action: object) -> Message:
        """Returns what to tell that page alone."""
        bench = self.bench
        bench.touched()
        if isinstance(action, dict) and not action.get("sure") and (doubt := self._doubt(action)):
            return {"confirm": doubt | {"action": action | {"sure": True}}}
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
            case {"do": "dial", "option": str(option)}:
                self.fingers.withdraw()
                Driver(bench).select(option)
            case {"do": "leave the menu"}:
                self._leave_the_menu()
            case {"do": "record"}:
                return {"record": bench.record()}
            case {"do": "backup"}:
                return {"backup": base64.b64encode(bench.flash.image).decode()}
            case {"do": "restore", "image": str(encoded)}:
                image, _ = _read_backup(encoded)
                self.restart_with(image)
            case {"do": "deal", "on": bool(on)}:
                self._cards = DealtCards(bench.status()) if on else None
            case {"do": "mark", "card": str(card)} if self._cards:
                self._cards.mark(card)
            case _:
                raise InputError("not an action that this board has")
        return {}

    def restart_with(self, image: bytes) -> None:
        self.fingers.withdraw()
        self._switch(False)
        self.bench.flash.image[:] = image
        self._keeper.write(image)
        self._switch(True)

    def edited(self) -> bool:
        return bool(self._watcher.edited() and self.bench.machine.run)

    def restart_after_an_edit(self) -> None:
        self.bench.machine.tracebacks.clear()
        self.bench.restart_after_an_edit()
        self.bench.wait(_START_UP_MS)

    def view(self) -> Message:
        view, tracebacks = self.bench.view(), self.bench.machine.tracebacks
        status = self.bench.latest
        solo = view["playing"] == "solo"  # Then the board deals, from a pack of its own.
        return view | {
            "piles": self._cards.piles(status) if self._cards and not solo else [],
            "traceback": tracebacks[-1] if tracebacks else "",
            "unsaved": self._keeper.problem,
        }

    def _doubt(self, action: Message) -> Message:
        """Return the question to put first, if this action would discard something."""
        match action:
            case {"do": "solo", "on": False}:
                status = self.bench.status()
                if status["solo"] and status["moves"] and not status["winner"]:
                    lines = ["A game against the board is not kept."]
                    return {"title": "End this game?", "lines": lines, "yes": "End it"}
            case {"do": "deal", "on": True} if self._cards:
                lines = ["The cards on the table go back in the pack."]
                return {"title": "Deal again?", "lines": lines, "yes": "Deal again"}
            case {"do": "restore", "image": str(encoded)}:
                _, contents = _read_backup(encoded)
                lines = ["It replaces this build’s game and notebook.", *contents]
                return {"title": "Load this backup?", "lines": lines, "yes": "Replace my game"}
        return {}

    def _program_files(self) -> Files:
        """The flash file may lie in the drive's folder, and writing it is no edit."""
        files = self.bench.machine.files().items()
        owns = self._keeper.owns
        return {name: it for name, it in files if isinstance(it, Path) and not owns(it)}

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

    def _leave_the_menu(self) -> None:
        """A hold of OK does that, but outside a menu it would open one."""
        status = self.bench.status()
        if self.bench.page()["in_menu"] or status["question"] == "self-test":
            self.fingers.withdraw()
            self.bench.hold("ok", status["hold_ms"] + _HOLD_MARGIN_MS)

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


def _read_backup(encoded: str) -> tuple[bytes, list[str]]:
    """Return the image, and a description of what it holds."""
    image = base64.b64decode(encoded, validate=True)
    if len(image) != SECTOR:
        raise InputError(f"that file is not a cribboard backup: one is exactly {SECTOR} bytes")
    try:
        return image, Contents(image).describe([])
    except InputError as error:
        raise InputError(f"that file {error}") from error
