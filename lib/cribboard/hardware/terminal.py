"""The USB console, which the game never waits for."""

import traceback

import usb_cdc

if False:  # for the type checker
    from collections.abc import Iterable, Iterator

    from cribboard.hardware.chip import Chip

_MOST_WAITING = 12
_PATIENCE_MS = 200


class Terminal:
    def __init__(self, chip: "Chip") -> None:
        self._chip = chip
        self._unsent = b""
        self._waiting: list[Iterator[str]] = []

    def typed(self) -> bytes:
        # sys.stdin would wait for the rest of a broken UTF-8 character.
        port = usb_cdc.console
        if not (port and port.in_waiting):
            return b""
        return port.read(port.in_waiting) or b""

    def write(self, pieces: "Iterable[str]") -> None:
        """Queue what a terminal is too slow for, and then drop it. `print` would wait."""
        if len(self._waiting) < _MOST_WAITING:
            self._waiting.append(iter(pieces))
        self.send_some()

    def say(self, line: str) -> None:
        self.write((line + "\n",))

    def say_traceback(self, error: BaseException) -> None:
        self._waiting = []  # A queued answer may be what failed.
        self.say_at_once(traceback.format_exception(error))

    def say_at_once(self, pieces: "Iterable[str]") -> None:
        """Send these before anything else happens, unless the terminal is too slow."""
        self.write(pieces)
        gives_up_at = self._chip.now() + _PATIENCE_MS
        while (self._unsent or self._waiting) and self._chip.now() < gives_up_at:
            self.send_some()
            self._chip.rest(1)

    def send_some(self) -> bool:
        """Send up to the end of a line. Return True if anything was sent."""
        if not (self._unsent or self._waiting):
            return False
        port = usb_cdc.console
        if not (port and port.connected):
            self._unsent, self._waiting = b"", []
            return False
        port.write_timeout = sent = 0
        while self._unsent or self._waiting:
            try:
                piece = self._unsent or next(self._waiting[0]).replace("\n", "\r\n").encode()
            except StopIteration:
                self._waiting.pop(0)
                continue
            taken = port.write(piece) or 0
            self._unsent, sent = piece[taken:], sent + taken
            if self._unsent or piece.endswith(b"\n"):
                break
        return sent > 0
