"""An animation of a simulated board.

Each different moment is kept as its few bytes of wire and screen, and is drawn only as it is saved.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import reduce
from pathlib import Path
from typing import Any, BinaryIO

from PIL import GifImagePlugin, Image, ImageChops

from cribboard.rules.setup import Setup
from cribboard_sim.bench import Bench
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.drawing import picture
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from cribboard_sim.machine.circuit import lit_holes
from cribboard_sim.records.reader import Record, Step

_CLEAR = 255  # the entry of a GIF's palette that lets the last frame show through
_UNLIKE_ANY_PIXEL = (255, 0, 255)
_FRAME_MS = 80
_BEFORE_A_PRESS_MS = 240
_PAUSE_MS = 1000
_CELEBRATION_MS = 7000
_LONGEST_FRAME_MS = 600_000  # about the most that a GIF can say


@dataclass
class _Moment:
    wire: dict[int, bytes]
    screen: bytes
    ms: int = field(default=_FRAME_MS, compare=False)


def check_name(path: Path) -> None:
    if path.suffix.lower() not in (".gif", ".webp"):
        raise InputError(f"{path}: a film's name must end in .gif or .webp")
    if not path.parent.is_dir():
        raise InputError(f"{path}: there is no such folder")


class FilmedBench(Bench):
    """Between `roll` and `save_film`, all the time that passes is filmed."""

    def __init__(self, board: str | BoardFile) -> None:
        self._moments: list[_Moment] = []
        self._frame_at = math.inf
        super().__init__(board)

    def roll(self) -> None:
        self._frame_at = self.machine.now

    def wait(self, ms: float) -> None:
        until = self.machine.now + ms
        while self._frame_at <= until:
            super().wait(max(self._frame_at - self.machine.now, 0))
            self._frame_at += _FRAME_MS
            self._take_frame()
        super().wait(max(until - self.machine.now, 0))

    def save_film(self, path: Path) -> None:
        frames = _Frames(self._moments, self._draw)
        lengths = [moment.ms for moment in self._moments]
        if path.suffix.lower() == ".gif":
            with path.open("wb") as file:
                _write_gif(file, frames, lengths)
        else:
            frames.save(path, "WEBP", save_all=True, duration=lengths, quality=80, kmax=0)

    def _take_frame(self) -> None:
        now = _Moment(dict(self.circuit.wire), self.screen_pixels())
        if [now] == self._moments[-1:]:
            self._moments[-1].ms = min(self._moments[-1].ms + _FRAME_MS, _LONGEST_FRAME_MS)
        else:
            self._moments.append(now)

    def _draw(self, moment: _Moment) -> Image.Image:
        lit = lit_holes(self.board, moment.wire, self.circuit.colour_order)
        return picture.draw(self.board, lit, moment.screen)


class FilmedDriver(Driver):
    """Films a game from its first move, and pauses after each for long enough to follow it."""

    rig: FilmedBench

    def play(self, record: Record) -> dict[str, Any]:
        result = super().play(record)
        self.rig.wait(_CELEBRATION_MS if result["winner"] else _PAUSE_MS)
        return result

    def start(self, setup: Setup) -> None:
        super().start(setup)
        self.rig.settle()
        self.rig.roll()
        self.rig.wait(_PAUSE_MS)

    def press(self, control: str) -> None:
        self.rig.wait(_BEFORE_A_PRESS_MS)
        super().press(control)

    def perform(self, step: Step) -> None:
        super().perform(step)
        self.rig.wait(_PAUSE_MS)


class _Frames(Image.Image):
    """An animation that holds one frame at a time, as one that Pillow reads from a file does."""

    def __init__(self, moments: list[_Moment], draw: Callable[[_Moment], Image.Image]) -> None:
        super().__init__()
        self.n_frames = len(moments)
        self._moments, self._draw = moments, draw
        self.seek(0)

    def seek(self, frame: int) -> None:
        drawn = self._draw(self._moments[frame])
        self.im, self._mode, self._size, self._frame = drawn.im, drawn.mode, drawn.size, frame

    def tell(self) -> int:
        return self._frame


def _write_gif(file: BinaryIO, frames: _Frames, lengths: list[int]) -> None:
    """Pillow's own writer would hold every frame until the end."""
    before = Image.new("RGB", frames.size)
    file.writelines(GifImagePlugin.getheader(before.convert("P"), info={"loop": 0})[0])
    for number, ms in enumerate(lengths):
        frames.seek(number)
        patch, corner = _changes(before, frames) if number else (_in_a_palette(frames), (0, 0))
        options = {"transparency": _CLEAR} if number else {}
        file.writelines(
            GifImagePlugin.getdata(
                patch, corner, duration=ms, disposal=1, include_color_table=True, **options
            )
        )
        before = frames.copy()
    file.write(b";")


def _in_a_palette(image: Image.Image) -> Image.Image:
    """The default method would spend the palette on the wood, and dull the lights."""
    indexed = image.quantize(_CLEAR, Image.Quantize.FASTOCTREE)
    indexed.putpalette(bytes(indexed.getpalette() or ()).ljust(3 * 256, b"\0"))
    return indexed


def _changes(before: Image.Image, after: Image.Image) -> tuple[Image.Image, tuple[int, int]]:
    """A patch in a palette of its own, clear wherever nothing changed, and its corner."""
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    same = reduce(ImageChops.lighter, difference.crop(box).split()).point([255] + [0] * 255)
    patch = after.crop(box)
    patch.paste(_UNLIKE_ANY_PIXEL, mask=same)  # The palette is then spent on what did change.
    patch = _in_a_palette(patch)
    patch.paste(_CLEAR, mask=same)
    return patch, box[:2]
