"""What the site's worker runs. Text that crosses to JavaScript is JSON, and a flash is in hex."""

import json
import pickle
from pathlib import Path

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.web.room import Room, changes
from cribboard_sim.web.table import Message, Table
from workshop.site.stepped import SteppedRun

BUILDS = Path(__file__).with_name("builds.pickle")  # It exists only in the site's archive.


class _Flash:
    """One build's flash in memory, from where the worker copies it to the browser's storage."""

    def __init__(self) -> None:
        self.problem = ""
        self.image: bytes | None = None

    def read(self) -> bytes | None:
        return self.image

    def write(self, image: bytes) -> None:
        self.image = image

    def owns(self, path: Path) -> bool:
        return False

    def close(self) -> None:
        """The image stays, in case the browser's storage has been refused."""


class Host:
    def __init__(self) -> None:
        self._builds: dict[str, tuple[BoardFile, Message]] = pickle.loads(BUILDS.read_bytes())
        self.names = list(self._builds)
        self._flashes = {name: _Flash() for name in self.names}
        self._sent: Message = {}
        self._room: Room | None = None

    def table(self, name: str) -> Table:
        return Table(*self._builds[name], self._flashes[name], run_class=SteppedRun)

    def build(self) -> str:
        return self._room.table.bench.board.name if self._room else ""

    def flash(self) -> str:
        return (self._flashes[self.build()].image or b"").hex()

    def adopt(self, name: str, flash: str) -> None:
        """Take the flash that the browser's storage has for a build."""
        image = self._flashes[name].image = bytes.fromhex(flash)
        if self._room and name == self.build():
            self._room.table.restart_with(image)

    def report(self, problem: str) -> None:
        self._flashes[self.build()].problem = problem

    def act(self, action: str) -> str:
        """The first action must choose a build."""
        if self._room:
            return json.dumps(self._room.act("the page", json.loads(action)))
        self._room = Room(self, json.loads(action)["name"])
        return "{}"

    def frame(self) -> str:
        """Return the parts of the state that the page has yet to be sent."""
        assert self._room
        self._room.frame()
        before, self._sent = self._sent, self._room.state
        return json.dumps(changes(before, self._sent))

    def rest_ms(self) -> float:
        assert self._room
        return 1000 * self._room.seconds_to_next_frame()
