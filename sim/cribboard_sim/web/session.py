"""Keeps the room in step with real time, on one thread, and does what the pages ask in order."""

import contextlib
import queue
import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future
from typing import Self

from cribboard_sim.web.room import Room
from cribboard_sim.web.shelf import Shelf
from cribboard_sim.web.table import Message

_EDITS_SOUGHT_S = 1.0


class Session:
    """`on_change` is called from this thread whenever `state` has been replaced."""

    def __init__(self, shelf: Shelf) -> None:
        self.shelf = shelf
        self.on_change: Callable[[], None] = lambda: None
        self._room = Room(shelf, shelf.first.name)
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._closing = False
        self._thread = threading.Thread(target=self._run, daemon=True)

    def __enter__(self) -> Self:
        self._thread.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing = True
        self._jobs.put(lambda: None)
        self._thread.join()
        self._room.close()

    @property
    def state(self) -> Message:
        return self._room.state

    def submit(self, page: Hashable, action: object) -> Future[Message]:
        """From any thread. The result is what to tell that page alone."""
        reply: Future[Message] = Future()
        reply.set_running_or_notify_cancel()  # once asked for, it is done
        self._jobs.put(lambda: reply.set_result(self._room.act(page, action)))
        return reply

    def leave(self, page: Hashable) -> None:
        self._jobs.put(lambda: self._room.table.fingers.withdraw(page))

    def _run(self) -> None:
        sought_at = time.monotonic()
        while not self._closing:
            with contextlib.suppress(queue.Empty):
                self._jobs.get(timeout=self._room.seconds_to_next_frame())()
                for _ in range(self._jobs.qsize()):
                    self._jobs.get()()
            if time.monotonic() - sought_at > _EDITS_SOUGHT_S:
                sought_at = time.monotonic()
                self._room.restart_if_edited(self.on_change)
            if self._room.frame():
                self.on_change()
