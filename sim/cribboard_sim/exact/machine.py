"""The exact machine as a bench has it: an emulated chip with the bench's files and nvm."""

from base64 import b64decode
from collections.abc import Callable
from functools import cache

from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.exact import console, fat, firmware
from cribboard_sim.exact.controller import Controller, Event
from cribboard_sim.exact.image import Image
from cribboard_sim.machine.circuit import Circuit
from cribboard_sim.machine.flash import SECTOR
from cribboard_sim.machine.world import Files

_FLUSHING_MS = 200


@cache
def new_board(image: Image) -> tuple[bytes, int]:
    """The flash after CircuitPython's first start, and where in it the drive has been made."""
    controller = Controller(Circuit(boardfile.load("pico")), 0, image)
    try:
        controller.power_on()
        controller.let_it_start(_FLUSHING_MS)
    finally:
        controller.power_off()
    erased = [event.address for event in controller.events if event.kind == "erase"]
    if not erased:
        raise InputError("that image of CircuitPython did not start on the emulated chip")
    return bytes(controller.memory), min(erased)


class ExactMachine(Controller):
    """Each power-on copies to the drive the `files` that have changed, as a computer would."""

    files_sought: frozenset[str] = frozenset()  # Nothing outside CircuitPython can tell.

    def __init__(
        self, circuit: Circuit, files: Callable[[], Files], seed: int | None, image: Image
    ) -> None:
        super().__init__(circuit, seed, image)
        self.files = files
        flash, self.drive_start = new_board(image)
        self.memory = bytearray(flash)
        self.copied: dict[str, bytes | None] = {"code.py": None}  # A new drive has its own.
        self._nvm = slice(self.drive_start - SECTOR, self.drive_start)
        self._scanned_to = 0
        self._first_words_at: int | None = None
        self._boot_out = self.drive_files()["boot_out.txt"]

    def drive_files(self) -> dict[str, bytes]:
        return fat.read(self.memory[self.drive_start :])

    def our_firmware(self, source: bool) -> dict[str, bytes]:
        board = self.circuit.board
        return firmware.installed(self._boot_out, board.name, board.text, source)

    def power_on(self) -> None:
        if not self.powered:
            self._copy_files()
            self.memory[self._nvm] = self.circuit.flash.image
            self._first_words_at = self.console.tell()
        super().power_on()

    def advance(self, ms: float) -> None:
        super().advance(ms)
        if self._first_words_at is not None and self.powered:
            self._mend_first_words(self._first_words_at)

    def _copy_files(self) -> None:
        files = {
            name: source if isinstance(source, bytes) else source.read_bytes()
            for name, source in self.files().items()
        }
        new = {name: data for name, data in files.items() if self.copied.get(name) != data}
        if stale := [*new, *self.copied.keys() - files.keys()]:
            drive = slice(self.drive_start, None)
            self.memory[drive] = fat.changed(self.memory[drive], new, removed=stale)
        self.copied = dict(files)

    def _mend_first_words(self, start: int) -> None:
        """A program that fails at once has printed most of its traceback before USB is up."""
        self.console.seek(start)
        words = self.console.read()
        if last_line := console.headless_traceback(words):
            ram = b64decode(self._run(0, wantsRam=True)["ram"])
            self._scanned_to = self.console.seek(start)
            self._print(console.head_of_traceback(last_line, ram) + words)
        if words.count("\n") > 3:
            self._first_words_at = None

    def _print(self, text: str) -> None:
        self.console.write(text)
        if "\n" in text:
            self.console.seek(self._scanned_to)
            found, scanned = console.tracebacks_in(self.console.read())
            self.tracebacks += found
            self._scanned_to += scanned

    def _write(self, event: Event) -> None:
        super()._write(event)
        if self._nvm.start <= event.address < self._nvm.stop:
            self.circuit.flash.image[:] = self.memory[self._nvm]
            self.circuit.flash.erases += event.kind == "erase"
