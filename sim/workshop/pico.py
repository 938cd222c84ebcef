"""Real CircuitPython on an emulated Pico, wired as a board file says.

Times are emulated: 125 MHz, flash-cache misses included. docs/testing.md lists what it needs.
"""

import json
import re
import struct
import subprocess
import tempfile
from pathlib import Path
from typing import Any, Self

from rp2040py.device.bootrom import BOOTROM_B1

from cribboard_sim.boards import boardfile
from cribboard_sim.driving.rig import READY, WiredRig
from cribboard_sim.install.plan import install
from cribboard_sim.machine.circuit import GROUND, Circuit, Colour, lit_holes
from cribboard_sim.machine.flash import SECTOR

_EMULATOR = Path(__file__).parent / "emulator" / "pico.mjs"
_DRIVE_START = 0x100000
_NVM_START = _DRIVE_START - SECTOR
_FLASH_SIZE = 0x200000
_UID = b"0000000000000000"  # what the emulated flash chip answers
HEAP = 164_300  # bytes free in an official CircuitPython 10.3, the least of any that we support
_BALLAST = """import gc, supervisor
ballast = bytearray(max(gc.mem_free() - {heap}, 0))
while not supervisor.runtime.serial_connected:
    pass
print("ballast", len(ballast))
"""


def _firmware(uf2: Path) -> bytearray:
    flash = bytearray(b"\xff" * _FLASH_SIZE)
    blocks = uf2.read_bytes()
    for at in range(0, len(blocks), 512):
        address, length = struct.unpack_from("<II", blocks, at + 12)
        address -= 0x10000000
        flash[address : address + length] = blocks[at + 32 : at + 32 + length]
    return flash


def _boot_out(firmware: bytearray) -> bytes:
    """As that CircuitPython writes it, which spares its first start from doing so."""
    banner = re.search(rb"Adafruit CircuitPython \d[ -~]+", firmware)
    if not banner:
        raise ValueError("that image is not CircuitPython")
    return bytes(banner[0]) + b"\r\nBoard ID:raspberry_pi_pico\r\nUID:" + _UID + b"\r\n"


def _drive_image(drive: Path) -> bytes:
    fat = drive.with_suffix(".img")
    sectors = str((_FLASH_SIZE - _DRIVE_START) // 512)
    subprocess.run(
        ["mformat", "-C", "-i", fat, "-T", sectors, "-c", "2", "-v", "CIRCUITPY", "::"], check=True
    )
    subprocess.run(["mcopy", "-s", "-i", fat, *sorted(drive.iterdir()), "::"], check=True)
    return fat.read_bytes()


class Pico(WiredRig):
    """Runs what `cribboard install` writes, with at most `heap` bytes free, if that is given.

    `events` has each LED frame, OLED write and erase. With `timed=False` the flash cache never
    misses, which is quicker to emulate.
    """

    press_ms = 50.0
    detent_ms = 12.0
    poll_ms = 20.0
    first_column = 0  # of the panel's memory that shows: 2 on an SH1106

    def __init__(
        self,
        uf2: str | Path,
        board: str = "pico",
        *,
        screen: int | None = 0x3C,
        files: dict[str, str | bytes] | None = None,
        flash: bytes = b"\xff" * SECTOR,
        source: bool = False,
        heap: int | None = HEAP,
        timed: bool = True,
    ) -> None:
        if not _EMULATOR.with_name("node_modules").is_dir():
            raise RuntimeError(f"rp2040js is missing: run `npm install` in {_EMULATOR.parent}")
        super().__init__(boardfile.load(board))
        self.now = 0.0  # since the latest power-on
        self.events: list[dict[str, Any]] = []
        self._address = screen
        self._timing = "timed" if timed else "untimed"
        self._console = ""
        self._boots = 0
        self._switches = Circuit(self.board, None).switches
        self._scratch = tempfile.TemporaryDirectory()
        scratch = Path(self._scratch.name)
        drive, image = scratch / "drive", _firmware(Path(uf2))
        drive.mkdir()
        (drive / "boot_out.txt").write_bytes(_boot_out(image))
        install(drive, board, source=source)
        for name, text in (files or {}).items():  # a .py here wins over its precompiled twin
            (drive / name).write_bytes(text.encode() if isinstance(text, str) else text)
        if heap:
            ballast = _BALLAST.format(heap=heap).encode()
            (drive / "code.py").write_bytes(ballast + (drive / "code.py").read_bytes())
        fat = _drive_image(drive)
        image[_DRIVE_START : _DRIVE_START + len(fat)] = fat
        image[_NVM_START:_DRIVE_START] = flash
        self._flash_file, self._rom_file = scratch / "flash.bin", scratch / "rom.bin"
        self._flash_file.write_bytes(image)
        self._rom_file.write_bytes(struct.pack(f"<{len(BOOTROM_B1)}I", *BOOTROM_B1))
        self._start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._node.communicate()
        self._scratch.cleanup()

    @property
    def console(self) -> str:
        return self._console

    @property
    def boots(self) -> int:
        return self._boots

    def ready(self, start: int = 0) -> Self:
        self.wait_for(READY, start)
        return self

    def wait(self, ms: float) -> None:
        if any(event["kind"] == "watchdog" for event in self._request(run=ms)["events"]):
            self._restart("watchdog")

    def type(self, text: str) -> None:
        self._request(type=text)

    def power_cut(self) -> None:
        self._restart("power")
        self.ready(len(self.console))

    def plug_screen(self, plugged: bool) -> None:
        self._request(address=self._address if plugged else None)

    def heap(self) -> int:
        """Bytes in use after a collection, as `memory` gives them, less the ballast."""
        return int(self.ask("memory").split()[0]) - self.ballast()

    def ballast(self) -> int:
        return int(["0", *re.findall(r"ballast (\d+)", self.console)][-1])

    def stall_terminal(self, stalled: bool) -> None:
        """Leave the port open, and stop reading it."""
        self._request(stalled=stalled)

    def panel(self) -> tuple[bool, int]:
        """Whether the screen is on, and its contrast."""
        on, contrast = self._request(screen=True)["panel"]
        return bool(on), int(contrast)

    def level(self, pin: str) -> bool:
        return bool(self._request(level=self.board.gpio(pin))["level"])

    def flash(self) -> bytes:
        self._request(save=True)
        return self._flash_file.read_bytes()[_NVM_START:_DRIVE_START]

    def times_of(self, kind: str, after: float = 0) -> list[float]:
        return [
            event["ms"] for event in self.events if event["kind"] == kind and event["ms"] > after
        ]

    def lit(self, track: int) -> dict[int, Colour]:
        wire = {event["pin"]: event["hex"] for event in self.events if event["kind"] == "leds"}
        frames = {pin: bytes.fromhex(data) for pin, data in wire.items()}
        return lit_holes(self.board, frames, self.board.build.options["colour_order"])[track - 1]

    def screen_pixels(self) -> bytes:
        memory = bytes.fromhex(self._request(screen=True)["screen"])
        return b"".join(memory[at : at + 128] for at in range(self.first_column, len(memory), 132))

    def _set_switch(self, control: str, closed: bool) -> None:
        self._request(switch=[*self._switches[control], closed])

    def _click(self, direction: int, knob: int) -> None:
        pins = [self.board.gpio(pin) for pin in self.board.build.knobs[knob]][::direction]
        for closed in (True, False):
            for pin in pins:
                self._request(switch=[pin, GROUND, closed])
                self.wait(self.detent_ms / 4)

    def _start(self, reason: str = "power") -> None:
        command: list[str | Path] = ["node", _EMULATOR, self._flash_file, self._rom_file, reason]
        command.append(self._timing)
        self._node = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, encoding="utf-8"
        )
        self._boots += 1
        self.events = []
        pins = [self.board.gpio(pin) for pin in self.board.build.screen]
        self._request(i2c=pins or None, address=self._address)

    def _restart(self, reason: str) -> None:
        self._request(save=True)
        self._node.communicate()
        self._start(reason)

    def _request(self, **request: object) -> dict[str, Any]:
        assert self._node.stdin and self._node.stdout
        print(json.dumps(request), file=self._node.stdin, flush=True)
        reply: dict[str, Any] = json.loads(self._node.stdout.readline())
        self.now = reply["ms"]
        self._console += reply["serial"].replace("\r", "")
        self.events += reply["events"]
        return reply
