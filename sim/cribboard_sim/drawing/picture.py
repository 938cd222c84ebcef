"""The board as a picture. The page uses the bare wood, and adds its own lights and controls."""

import io
import math
import random
from collections.abc import Iterator
from functools import lru_cache

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, ImageOps

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS, Face, Part, Point
from cribboard_sim.machine.circuit import Colour
from cribboard_sim.machine.panel import HEIGHT, WIDTH

SCALE = 256 / 72  # pixels a millimetre: each of the OLED's pixels comes out two by two
HOLE_MM = 2.1
_INLAY = (232, 205, 158)
_BUTTONS = {"side1": (196, 52, 40), "side2": (44, 98, 200), "side3": (222, 218, 208)}
_OLED_LIT, _OLED_DARK = (190, 230, 255), (4, 6, 10)


class _Canvas:
    """Draws in millimetres."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        self.draw = ImageDraw.Draw(image, "RGBA")
        self.scale = scale

    def box(self, at: Point, size: Point) -> tuple[float, float, float, float]:
        (x, y), (width, height), scale = at, size, self.scale
        return (
            (x - width / 2) * scale,
            (y - height / 2) * scale,
            (x + width / 2) * scale,
            (y + height / 2) * scale,
        )

    def disc(self, at: Point, radius: float, fill: tuple[int, ...]) -> None:
        self.draw.ellipse(self.box(at, (2 * radius, 2 * radius)), fill)

    def plate(self, at: Point, size: Point, radius: float, fill: tuple[int, ...]) -> None:
        self.draw.rounded_rectangle(self.box(at, size), radius * self.scale, fill)

    def line(self, points: list[Point], width: float, fill: tuple[int, ...]) -> None:
        scaled = [(x * self.scale, y * self.scale) for x, y in points]
        self.draw.line(scaled, fill, round(width * self.scale), joint="curve")

    def text(
        self, at: Point, text: str, height: float, fill: tuple[int, ...], anchor: str = "mm"
    ) -> None:
        font = ImageFont.load_default(height * self.scale)
        self.draw.text((at[0] * self.scale, at[1] * self.scale), text, fill, font, anchor)


def _walnut(size: tuple[int, int]) -> Image.Image:
    chance = random.Random(121)

    def streaks(across: int, down: int) -> Image.Image:
        noise = Image.frombytes("L", (across, down), chance.randbytes(across * down))
        return noise.resize(size, Image.Resampling.BICUBIC)

    grain = Image.blend(Image.blend(streaks(4, 22), streaks(9, 170), 0.45), streaks(70, 620), 0.3)
    return ImageOps.colorize(grain, (50, 28, 15), (128, 82, 46))


def wood(face: Face, scale: float) -> Image.Image:
    """The unlit face, with its holes and engraving."""
    image = _walnut((round(face.width * scale), round(face.height * scale)))
    canvas = _Canvas(image, scale)
    border = canvas.box((face.width / 2, face.height / 2), (face.width - 7, face.height - 7))
    canvas.draw.rounded_rectangle(
        border, 6 * scale, outline=(*_INLAY, 120), width=round(0.45 * scale)
    )
    for track, tint in zip(face.holes, _BUTTONS.values(), strict=False):
        stain = Image.new("RGB", image.size)
        for point in _lane(track, face.row):
            _Canvas(stain, scale).disc(point, 3.3, (110, 110, 110))
        image.paste(tuple(channel // 4 for channel in tint), mask=stain.convert("L"))
    for mark in face.marks():
        canvas.line(
            [mark.start, mark.end],
            0.9 if mark.skunk else 0.3,
            (*_INLAY, 230 if mark.skunk else 130),
        )
        beside = {"start": "lm", "middle": "mm", "end": "rm"}[face.label_anchor(mark)]
        canvas.text((mark.start[0], mark.start[1] - 2.6), mark.label, 3.3, (*_INLAY, 225), beside)
    for track in face.holes:
        canvas.disc(track[-1], HOLE_MM + 1.2, (*_INLAY, 210))
        for x, y in track:
            canvas.disc((x, y + 0.3), HOLE_MM + 0.2, (210, 165, 110, 90))
            canvas.disc((x, y), HOLE_MM, (14, 9, 6, 255))
    first = min((track[0] for track in face.holes), key=lambda hole: hole[1])
    canvas.text(
        (first[0] - 2, first[1] - face.row * 0.42 - 2.6), "start", 3.3, (*_INLAY, 225), "lm"
    )
    for part in face.parts:
        _recess(canvas, part)
    return image


def _lane(holes: list[Point], row: float) -> Iterator[Point]:
    """Close-set points along a track, which bends where it turns into its next street."""
    for before, (x0, y0), (x1, y1) in zip([holes[0], *holes], holes, holes[1:], strict=False):
        turns = abs(y1 - y0) > row / 2 and abs(x1 - x0) < 1 and before[0] != x0
        reach = math.copysign(abs(y1 - y0) * 0.3 - 1, x0 - before[0]) if turns else 0
        steps = 200 if turns else 12
        for step in range(steps + 1):
            angle = math.pi * step / steps
            share = (1 - math.cos(angle)) / 2
            yield (
                x0 + (x1 - x0) * share + reach * abs(math.sin(angle)) ** 0.75,
                y0 + (y1 - y0) * share,
            )


def _recess(canvas: _Canvas, part: Part) -> None:
    (x, y), (width, height) = part.at, part.size
    if part.kind in ("screen", "keypad"):
        canvas.plate(part.at, (width + 5, height + 5), 2.5, (12, 11, 12, 255))
        return
    canvas.disc(part.at, width / 2 + 1.2, (16, 10, 6, 200))
    label = "turn · press OK" if part.kind == "knob" else LABELS[part.name]
    if part.name.startswith("side") and part.name != "side3":
        canvas.text((x - width / 2 - 4, y), label, 3.8, _INLAY, "rm")
    else:
        canvas.text((x, y + height / 2 + 4.6), label, 3.8, _INLAY)


def _control(canvas: _Canvas, part: Part) -> None:
    (x, y), (width, height) = part.at, part.size
    if part.kind == "knob":
        for ring, shade in enumerate(((128, 96, 40), (206, 168, 92), (224, 190, 118))):
            canvas.disc(part.at, width / 2 - 1.1 * ring, shade)
        canvas.line([(x, y - width / 2 + 3), (x, y - 5)], 1.2, (70, 48, 16))
    elif part.kind == "button":
        colour = _BUTTONS.get(part.name, (62, 58, 56))
        canvas.disc(part.at, width / 2, tuple(channel * 2 // 3 for channel in colour))
        canvas.disc((x, y - 0.4), width / 2 - 1, colour)
    elif part.kind == "keypad":
        for number, key in enumerate(KEYPAD_KEYS):
            at = (x + (number % 4 - 1.5) * width / 4, y + (number // 4 - 1.5) * height / 4)
            canvas.plate(at, (width / 4 - 2, height / 4 - 2), 2, (232, 226, 212))
            canvas.text(at, LABELS.get(key, key), 4.6 if key in LABELS else 7, (30, 26, 24))


@lru_cache(maxsize=2)
def _unlit(board: BoardFile) -> tuple[Face, Image.Image]:
    face = Face(board)
    image = wood(face, 2 * SCALE)
    for part in face.parts:
        _control(_Canvas(image, 2 * SCALE), part)
    return face, image.reduce(2)


def oled(pixels: bytes, scale: int = 2) -> Image.Image:
    image = Image.new("RGB", (WIDTH, HEIGHT), _OLED_DARK)
    for at, column in enumerate(pixels):
        for bit in range(8):
            if column >> bit & 1:
                image.putpixel((at % WIDTH, at // WIDTH * 8 + bit), _OLED_LIT)
    return image.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)


def as_seen(colour: Colour) -> tuple[Colour, float]:
    """An LED's hue on a monitor, and how strong it looks from 0 to 1."""
    red, green, blue = (round(255 * (channel / max(colour)) ** 0.6) for channel in colour)
    return (red, green, blue), min((sum(colour) / 110) ** 0.42, 1.0)


def draw(board: BoardFile, lit: list[dict[int, Colour]], pixels: bytes) -> Image.Image:
    face, unlit = _unlit(board)
    large = (2 * unlit.width, 2 * unlit.height)
    halos, cores = Image.new("RGB", unlit.size), Image.new("RGB", large)
    halo, core = _Canvas(halos, SCALE), _Canvas(cores, 2 * SCALE)
    for holes, colours in zip(face.holes, lit, strict=True):
        for hole, colour in colours.items():
            hue, strength = as_seen(colour)
            halo.disc(holes[hole - 1], HOLE_MM * 2.3, (*hue, round(255 * strength**2.5)))
            core.disc(holes[hole - 1], HOLE_MM, (*hue, round(255 * strength)))
            core.disc(holes[hole - 1], HOLE_MM * 0.55, (255, 255, 255, round(200 * strength**4)))
    image = ImageChops.screen(unlit, halos.filter(ImageFilter.GaussianBlur(1.9 * SCALE)))
    image = ImageChops.screen(image, cores.reduce(2))
    for part in face.parts:
        if part.kind == "screen":
            image.paste(
                oled(pixels),
                (round(part.at[0] * SCALE) - WIDTH, round(part.at[1] * SCALE) - HEIGHT),
            )
    return image


def encoded(image: Image.Image, file_format: str) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, quality=90)
    return file.getvalue()
