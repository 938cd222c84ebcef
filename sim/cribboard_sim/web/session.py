"""Keeps the table in step with real time, on one thread, and does what the pages ask in order."""

import contextlib
import queue
import random
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Any, Self

from cribboard_sim.driving.rig import NoAnswer
from cribboard_sim.errors import InputError
from cribboard_sim.web import demonstration
from cribboard_sim.web.shelf import Shelf
from cribboard_sim.web.table import Table
from cribboard_sim.web.watched import WatchedBench

Message = dict[str, Any]

_FRAME_S = 0.016
_IDLE_FRAME_S = 0.1
_IDLE_AFTER_S = 1.5
_LONGEST_FRAME_S = 0.25  # time that a busy computer has lost is not made up
_EDITS_SOUGHT_S = 1.0


class _DemoOver(Exception):
    pass


class Session:
    """`state` is replaced, never altered, and then `on_change` is called from this thread."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.state: Message = {}
        self.on_change: Callable[[], None] = lambda: None
        self._table = Table(shelf.first, shelf.flash_path(shelf.first.name), shelf.drive)
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._watching = self._closing = False
        self._changed_at = self._frame_at = time.monotonic()
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._publish(self._table.view())
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._jobs.put(lambda: None)
        self._thread.join()
        self._table.close()

    def submit(self, page: Hashable, action: object) -> Future[Message]:
        """From any thread. The result is what to tell that page alone."""
        reply: Future[Message] = Future()
        reply.set_running_or_notify_cancel()  # once asked for, it is done

        def job() -> None:
            try:
                reply.set_result(self._act(page, action))
            except (ValueError, OSError, NoAnswer) as error:
                reply.set_result({"refused": str(error).partition("\n")[0]})

        self._jobs.put(job)
        return reply

    def leave(self, page: Hashable) -> None:
        self._jobs.put(lambda: self._table.fingers.withdraw(page))

    def _act(self, page: Hashable, action: object) -> Message:
        match action:
            case {"do": "build", "name": str(name)}:
                self._bring_out(name)
            case {"do": "demo", "on": bool(on)}:
                self._table.fingers.withdraw()
                self._watching = on
            case {"do": "stay" | "release"} if self._watching:
                pass
            case _ if self._watching:  # it was aimed at the spare board, not at the visitor's
                self._watching = False
            case _:
                return self._table.act(page, action)
        return {}

    def _bring_out(self, name: str) -> None:
        if name != self._table.bench.board.name:
            table = Table(self.shelf.board(name), self.shelf.flash_path(name), self.shelf.drive)
            self._table.close()
            self._table = table
        self._watching = False

    def _run(self) -> None:
        sought_at = time.monotonic()
        while not self._closing:
            idle = time.monotonic() - self._changed_at > _IDLE_AFTER_S
            ms = self._next_frame(_IDLE_FRAME_S if idle else _FRAME_S)
            if self._watching:
                self._demonstrate()
            self._table.fingers.let_pass(ms)
            if self._frame_at - sought_at > _EDITS_SOUGHT_S:
                sought_at = self._frame_at
                self._table.restart_if_edited()
            self._publish(self._table.view())

    def _next_frame(self, seconds: float) -> float:
        """Waits that long, or for a job, and does those waiting. Returns the frame's length."""
        with contextlib.suppress(queue.Empty):
            self._jobs.get(timeout=max(self._frame_at + seconds - time.monotonic(), 0))()
            for _ in range(self._jobs.qsize()):
                self._jobs.get()()
        last, self._frame_at = self._frame_at, time.monotonic()
        return 1000 * min(self._frame_at - last, _LONGEST_FRAME_S)

    def _demonstrate(self) -> None:
        with contextlib.suppress(_DemoOver, NoAnswer, InputError):  # edited firmware may fail it
            board, setup = self._table.bench.board, demonstration.short_game()
            demonstration.play(board, setup, self._pace, random.Random())
        self._watching = False

    def _pace(self, spare: WatchedBench, ms: float) -> None:
        until = spare.machine.now + ms
        while spare.machine.now < until:
            own = {"solo": False, "piles": [], "traceback": "", "unsaved": self.state["unsaved"]}
            self._publish(spare.view() | own, demo=True)
            passed = self._next_frame(_FRAME_S)
            if self._closing or not self._watching:
                raise _DemoOver
            spare.machine.advance(passed)

    def _publish(self, view: Message, demo: bool = False) -> None:
        state = view | {"board": self._table.description, "builds": self.shelf.names, "demo": demo}
        if state != self.state:
            self.state, self._changed_at = state, time.monotonic()
            self.on_change()
