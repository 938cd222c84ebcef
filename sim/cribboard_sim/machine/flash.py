"""`microcontroller.nvm` as an RP2 chip has it: one sector of NOR flash."""

import random
from collections.abc import Callable, Iterable

SECTOR = 4096
PAGE = 256
ERASE_MS = 45.0
PROGRAM_MS = 0.4


class PowerCut(BaseException):
    """Not an Exception, so that firmware cannot catch it."""


class Flash:
    """Programming only clears bits. Writing over used bytes erases everything first."""

    def __init__(self, image: bytes = b"\xff" * SECTOR, seed: int = 0) -> None:
        if len(image) != SECTOR:
            raise ValueError(f"a flash image is {SECTOR} bytes, not {len(image)}")
        self.image = bytearray(image)
        self.erases = 0
        self.writes = 0
        self.worn: set[int] = set()  # addresses that no longer program
        self.on_write: Callable[[float], None] = lambda ms: None
        self.on_cut: Callable[[], None] = lambda: None
        self._steps_left: int | None = None
        self._random = random.Random(seed)

    def cut_power_after(self, steps: int | None) -> None:
        """A step is one byte programmed, or an erase. The next step is left half done."""
        self._steps_left = steps

    def __len__(self) -> int:
        return SECTOR

    def __getitem__(self, where: int | slice) -> int | bytearray:
        if isinstance(where, slice) and where.step not in (None, 1):
            raise NotImplementedError("only slices with step=1 are supported")
        return self.image[where]

    def __setitem__(self, where: int | slice, given: int | bytes | bytearray) -> None:
        if isinstance(where, slice):
            start, stop, step = where.indices(SECTOR)
            if isinstance(given, int) or step != 1 or len(given) != stop - start:
                raise ValueError("Slice and value different lengths.")
            data = bytes(given)
        else:
            start, data = range(SECTOR)[where], bytes([given] if isinstance(given, int) else given)
        self.writes += 1
        taken = 0.0
        if self.image[start : start + len(data)].strip(b"\xff"):
            whole = self.image[:start] + data + self.image[start + len(data) :]
            self.erases += 1
            self._erase(self.image)
            start, data, taken = 0, bytes(whole), ERASE_MS
        self._program(self.image, start, data, self.worn)
        self.on_write(taken + PROGRAM_MS * ((start + len(data) - 1) // PAGE - start // PAGE + 1))

    def rewrite(self, sector: bytearray, data: bytes) -> float:
        """Erase and program a sector of the drive, which is in the same chip. Returns the ms."""
        sector += b"\xff" * (len(data) - len(sector))
        self._erase(sector)
        self._program(sector, 0, data, ())
        return ERASE_MS + PROGRAM_MS * SECTOR / PAGE

    def _erase(self, sector: bytearray) -> None:
        if self._cut_now():
            done = self._random.random() ** 3
            for address in range(len(sector)):
                if self._random.random() < done:
                    sector[address] |= self._random.choice((255, self._random.getrandbits(8)))
            self._cut()
        sector[:] = b"\xff" * len(sector)

    def _program(self, sector: bytearray, start: int, data: bytes, worn: Iterable[int]) -> None:
        whole = len(data) if self._steps_left is None else min(self._steps_left, len(data))
        span = slice(start, start + whole)
        stuck = {address: sector[address] for address in worn if start <= address < span.stop}
        sector[span] = (int.from_bytes(sector[span]) & int.from_bytes(data[:whole])).to_bytes(whole)
        for address, byte in stuck.items():
            sector[address] = byte
        if self._steps_left is not None:
            self._steps_left -= whole
        if whole < len(data):
            sector[span.stop] &= data[whole] | self._random.getrandbits(8)
            self._cut()

    def _cut_now(self) -> bool:
        if self._steps_left is None:
            return False
        self._steps_left -= 1
        return self._steps_left < 0

    def _cut(self) -> None:
        self._steps_left = None
        self.on_cut()
        raise PowerCut
