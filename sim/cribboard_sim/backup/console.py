"""A running board's console, one line at a time."""

import re
import time
from collections.abc import Iterator
from contextlib import contextmanager

import serial

from cribboard_sim.errors import InputError

PATIENCE_S = 8.0  # A board that was plugged in just now needs up to five seconds to start.
_TITLE = re.compile(rb"\x1b\]0;.*?\x1b\\")  # CircuitPython sets a terminal's title at any time.


class Console:
    def __init__(self, port: serial.Serial) -> None:
        self.name = str(port.port)
        self._port = port
        self._unread = b""

    def send(self, line: str) -> None:
        with self._connected():
            self._port.write(line.encode() + b"\r")

    def begin(self, command: str) -> None:
        """End any half-typed line, type the command, and pass over all that precedes its echo."""
        self.send("\r" + command)
        if ">>>" in self.expect(rf"(>>> )?{command}")[0]:
            raise InputError(
                f"{self.name} is at CircuitPython's prompt, and is not running the firmware: "
                "power the board off and on"
            )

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

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise InputError(
                f"lost the connection to {self.name}: check the cable, "
                "and that no other program is reading it"
            ) from error
