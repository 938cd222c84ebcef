"""The USB console: `usb_cdc.console` for bytes, and `print`, `input` and `sys.stdin` for text."""

import codecs
import io
import math
from typing import Any

from cribboard_sim.machine.chip import Chip


class Serial:
    out_waiting = 0

    def __init__(self, chip: Chip) -> None:
        self.timeout: float | None = 1.0
        self.write_timeout: float | None = None
        self._chip = chip

    @property
    def connected(self) -> bool:
        return self._chip.runtime.serial_connected

    @property
    def in_waiting(self) -> int:
        self._chip.poll()
        return len(self._chip.typed)

    def write(self, data: bytes) -> int:
        chip, data = self._chip, bytes(memoryview(data))
        sent, gives_up_at = chip.send(data), self._deadline(self.write_timeout)
        while sent < len(data) and chip.world.now < gives_up_at:
            chip.sleep(1)
            sent += chip.send(data[sent:])
        chip.poll()
        return sent

    def read(self, size: int = 1) -> bytes:
        chip, gives_up_at = self._chip, self._deadline(self.timeout)
        while chip.count_typed() < size and chip.world.now < gives_up_at:
            chip.sleep(1)
        data = bytes(chip.typed[:size])
        del chip.typed[:size]
        return data

    def readinto(self, buffer: bytearray) -> int:
        data = self.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)

    def readline(self, size: int = -1) -> bytes:
        line = b""
        while len(line) != size and not line.endswith(b"\n") and (byte := self.read(1)):
            line += byte
        return line

    def reset_input_buffer(self) -> None:
        self._chip.typed.clear()

    def flush(self) -> None:
        """Nothing is ever left waiting on the board's side."""

    reset_output_buffer = flush

    def _deadline(self, seconds: float | None) -> float:
        return math.inf if seconds is None else self._chip.world.now + seconds * 1000


class Stdio:
    """As on a board, it waits for ever: for a key, or for a terminal that is not reading."""

    def __init__(self, chip: Chip) -> None:
        self._port = Serial(chip)
        self._port.timeout = None
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def write(self, text: str | bytes) -> int:
        return self._port.write(text.encode() if isinstance(text, str) else text)

    def read(self, size: int) -> str:
        text = ""
        while len(text) < size:
            text += self._decoder.decode(self._port.read(1))
        return text.replace("\r", "\n")

    def readline(self) -> str:
        line = self.read(1)
        while not line.endswith("\n"):
            line += self.read(1)
        return line

    def print(self, *things: object, file: Any = None, **how: Any) -> None:
        text = io.StringIO()
        print(*things, **how, file=text)
        (self if file is None else file).write(text.getvalue())

    def input(self, prompt: object = "") -> str:
        self.print(prompt, end="")
        line = self.readline()
        self.write(line)
        return line[:-1]
