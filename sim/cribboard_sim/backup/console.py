"""A running board's console, one line at a time."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from cribboard_sim.errors import InputError

if TYPE_CHECKING:
    import serial

PATIENCE_S = 10.0  # A Pico needs up to seven seconds to start from source files.
_LEAVE_RAW_REPL, _RELOAD = "\x02", "\x04"  # Ctrl-B and Ctrl-D, which the firmware ignores
_TITLE = re.compile(rb"\x1b\]0;.*?\x1b\\")  # CircuitPython sets a terminal's title at any time.


class Console:
    def __init__(self, port: "serial.Serial") -> None:
        self.name = str(port.port)
        self._port = port
        self._unread = b""

    def send(self, line: str) -> None:
        with self._connected():
            self._port.write(line.encode() + b"\r")

    def begin(self, command: str) -> None:
        """End any half-typed line, type the command, and pass over all that precedes its echo."""
        self.send(f"{_LEAVE_RAW_REPL}\r{command}")
        if ">>>" in self.expect(rf"(>>> )?{command}")[0]:
            self._start_the_firmware()
            self.send(command)
            self.expect(command)

    def expect(self, pattern: str) -> re.Match[str]:
        """Return the next line that matches. The board prints moves and problems in between."""
        gives_up_at = time.monotonic() + PATIENCE_S
        while True:
            while b"\n" in self._unread:
                line, _, self._unread = self._unread.partition(b"\n")
                text = _TITLE.sub(b"", line).decode(errors="replace").strip()
                if match := re.fullmatch(pattern, text):
                    return match
            if time.monotonic() > gives_up_at:
                raise InputError(
                    f"{self.name} does not answer: check that it runs cribboard, "
                    "and that no other program is reading it"
                )
            with self._connected():
                self._unread += self._port.read(self._port.in_waiting or 1)

    def _start_the_firmware(self) -> None:
        """An editor leaves a board at CircuitPython's prompt, and so does firmware that fails."""
        with self._connected():
            self._port.write(_RELOAD.encode())
        runs = "cribboard is ready.*|The firmware keeps failing.*"
        refused = "This CircuitPython cannot load the firmware.*"
        answer = self.expect(f"{runs}|(?P<refused>{refused})|(?P<ended>Code done running.*)")
        remedy = "run `cribboard install`, which keeps its games"
        if answer["refused"]:
            raise InputError(f"the CircuitPython on {self.name} refuses the firmware: {remedy}")
        if answer["ended"]:
            raise InputError(f"the program on {self.name} ends at once: {remedy}")

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"lost the connection to {self.name}: check the cable, "
                "and that no other program is reading it"
            ) from error
