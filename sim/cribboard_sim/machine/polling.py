"""`select`, in which `asyncio` waits. The console is the only stream that there is to watch."""

import math
from functools import partial

from cribboard_sim.machine.chip import Chip
from cribboard_sim.machine.members import Members, lacking

_IN, _OUT = 1, 4


def select_members(chip: Chip) -> Members:
    flags = {"POLLIN": _IN, "POLLOUT": _OUT, "POLLERR": 8, "POLLHUP": 16}
    return {"poll": partial(Poll, chip), **flags, **lacking("select", "select")}


class Poll:
    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._watched: dict[object, int] = {}

    def register(self, stream: object, events: int = _IN | _OUT) -> None:
        self._watched[stream] = events

    modify = register

    def unregister(self, stream: object) -> None:
        self._watched.pop(stream, None)

    def poll(self, ms: int | None = -1, flags: int = 0) -> list[tuple[object, int]]:
        world = self._chip.world
        gives_up_at = math.inf if ms is None or ms < 0 else world.now + ms
        while not (ready := self._ready()) and world.now < gives_up_at:
            self._chip.sleep(min(gives_up_at - world.now, 1 if self._watched else 1000))
        return ready

    ipoll = poll

    def _ready(self) -> list[tuple[object, int]]:
        able = _OUT | (_IN if self._chip.count_typed() else 0)
        return [(stream, asked & able) for stream, asked in self._watched.items() if asked & able]
