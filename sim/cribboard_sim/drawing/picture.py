"""The board as a picture. The page uses the bare wood, and adds its own lights and controls."""

import io
import math
import random
from collections import defaultdict
from functools import lru_cache
from itertools import product

from PIL import Image, ImageChops, ImageFilter, ImageOps

from cribboard.build import KEYPAD_KEYS
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.controls import Part
from cribboard_sim.boards.face import LABELS, RIM, Face
from cribboard_sim.drawing.canvas import Canvas
from cribboard_sim.drawing.glow import as_seen
from cribboard_sim.drawing.shapes import SIDE_COLOURS, Line, Text
from cribboard_sim.machine.circuit import Colour
from cribboard_sim.machine.panel import HEIGHT, WIDTH

SCALE = 256 / 72  # pixels a millimetre: each of the OLED's pixels comes out two by two
MOST_PIXELS = 24_000_000  # a very large board is drawn less finely, so that memory is bounded
_INLAY = (236, 210, 164)
_BUTTONS = {f"side{number}": colour for number, colour in enumerate(SIDE_COLOURS, 1)}
_OLED_LIT, _OLED_DARK = (190, 230, 255), (4, 6, 10)
_TILE = 96  # pixels
_GLOW_REACH = 5.5  # from a hole's centre, in its radii

_Light = tuple[tuple[float, float], Colour]


def _bounded(face: Face, scale: float) -> float:
    return min(scale, math.sqrt(MOST_PIXELS / (face.width * face.height)))


def _walnut(size: tuple[int, int]) -> Image.Image:
    chance = random.Random(121)

    def streaks(across: int, down: int) -> Image.Image:
        noise = Image.frombytes("L", (across, down), chance.randbytes(across * down))
        return noise.resize(size, Image.Resampling.BICUBIC)

    grain = Image.blend(Image.blend(streaks(4, 22), streaks(9, 170), 0.45), streaks(70, 620), 0.3)
    return ImageOps.colorize(grain, (50, 28, 15), (128, 82, 46))


def wood(face: Face, scale: float) -> Image.Image:
    """The unlit face, with its holes and engraving, at up to `scale` pixels a millimetre."""
    from cribboard_sim.drawing import engraving  # its library is slow to load

    scale = _bounded(face, scale)
    image = _walnut((int(face.width * scale), int(face.height * scale)))
    canvas = Canvas(image, scale)
    for stain in engraving.stains(face):
        canvas.area(stain.points, (*(channel // 3 for channel in stain.colour), 135))
    if face.legend:  # small letters need a calmer ground than the grain
        downs = [text.at[1] for text in face.legend]
        centre = (face.width / 2, (min(downs) + max(downs)) / 2)
        size = (face.width - 2 * RIM + 1, max(downs) - min(downs) + 7)
        canvas.plate(centre, size, 2.5, (24, 13, 6, 150))
    for shape in engraving.engraving(face):
        strength = 255 if isinstance(shape, Text) else min(round(shape.width * 420), 230)
        canvas.shape(shape, (*_INLAY, strength))
    radius = face.hole_diameter / 2
    for x, y in (hole for track in face.holes for hole in track):
        canvas.disc((x, y + 0.25), radius + 0.15, (210, 165, 110, 80))
        canvas.disc((x, y), radius, (14, 9, 6, 255))
    for x, y in face.screws:
        canvas.disc((x, y), 2.8, (40, 26, 12, 220))
        canvas.disc((x, y), 2.4, (176, 140, 72))
        canvas.shape(Line([(x - 1.6, y + 1.2), (x + 1.6, y - 1.2)], 0.6), (70, 48, 16))
    for part in face.parts:
        if part.kind in ("screen", "keypad"):
            canvas.plate(part.at, (part.size[0] + 5, part.size[1] + 5), 2.5, (12, 11, 12, 255))
        else:
            canvas.disc(part.at, part.size[0] / 2 + 1.2, (16, 10, 6, 200))
    return image


def _control(canvas: Canvas, part: Part) -> None:
    (x, y), (width, height) = part.at, part.size
    if part.kind == "knob":
        for ring, shade in enumerate(((128, 96, 40), (206, 168, 92), (224, 190, 118))):
            canvas.disc(part.at, width / 2 - 1.1 * ring, shade)
        canvas.shape(Line([(x, y - width / 2 + 3), (x, y - 5)], 1.2), (70, 48, 16))
        if part.switch in _BUTTONS:
            canvas.disc(part.at, 6.5, _BUTTONS[part.switch])
    elif part.kind == "button":
        colour = _BUTTONS.get(part.name, (62, 58, 56))
        canvas.disc(part.at, width / 2, tuple(channel * 2 // 3 for channel in colour))
        canvas.disc((x, y - 0.4), width / 2 - 1, colour)
    elif part.kind == "keypad":
        for number, key in enumerate(KEYPAD_KEYS):
            at = (x + (number % 4 - 1.5) * width / 4, y + (number // 4 - 1.5) * height / 4)
            canvas.plate(at, (width / 4 - 2, height / 4 - 2), 2, (232, 226, 212))
            canvas.shape(Text(at, LABELS.get(key, key), 4.6 if key in LABELS else 7), (30, 26, 24))


@lru_cache(maxsize=2)
def _unlit(board: BoardFile) -> tuple[Face, float, Image.Image]:
    """Drawn at twice the scale and reduced, which smooths its edges."""
    face = Face(board)
    fine = _bounded(face, 2 * SCALE)
    image = wood(face, fine)
    for part in face.parts:
        _control(Canvas(image, fine), part)
    return face, fine / 2, image.reduce(2)


def oled(pixels: bytes, scale: int = 2) -> Image.Image:
    """`pixels` is the panel's memory: strips of bytes, each a column with its lowest bit on top."""
    columns = Image.frombytes("L", (WIDTH, HEIGHT // 8), pixels or bytes(WIDTH * HEIGHT // 8))
    by_column = columns.transpose(Image.Transpose.TRANSPOSE).tobytes()
    sideways = Image.frombytes("1", (HEIGHT, WIDTH), by_column, "raw", "1;R")
    image = sideways.transpose(Image.Transpose.TRANSPOSE).convert("L")
    image = ImageOps.colorize(image, _OLED_DARK, _OLED_LIT)
    return image.resize((WIDTH * scale, HEIGHT * scale), Image.Resampling.NEAREST)


@lru_cache(maxsize=256)
def _lit_tile(board: BoardFile, corner: tuple[int, int], lights: tuple[_Light, ...]) -> Image.Image:
    """Blurring is slow, and from one frame of a film to the next most tiles stay as they were."""
    face, scale, unlit = _unlit(board)
    radius = face.hole_diameter / 2
    margin = math.ceil(_GLOW_REACH * radius * scale)
    (left, top), side = corner, _TILE + 2 * margin
    halos, cores = Image.new("RGB", (side, side)), Image.new("RGB", (2 * side, 2 * side))
    halo, core = Canvas(halos, scale), Canvas(cores, 2 * scale)
    for (x, y), colour in lights:
        at = (x - (left - margin) / scale, y - (top - margin) / scale)
        hue, strength = as_seen(colour)
        halo.disc(at, radius * 2.4, (*hue, round(255 * strength**2.5)))
        core.disc(at, radius, (*hue, round(255 * strength)))
        core.disc(at, radius * 0.55, (255, 255, 255, round(200 * strength**4)))
    tile = unlit.crop((left, top, left + _TILE, top + _TILE))
    for layer in (halos.filter(ImageFilter.GaussianBlur(radius * scale)), cores.reduce(2)):
        tile = ImageChops.screen(tile, ImageOps.crop(layer, margin))
    return tile


def draw(board: BoardFile, lit: list[dict[int, Colour]], pixels: bytes) -> Image.Image:
    face, scale, unlit = _unlit(board)
    reach = _GLOW_REACH * face.hole_diameter / 2 * scale
    tiles: dict[tuple[int, int], list[_Light]] = defaultdict(list)
    for holes, colours in zip(face.holes, lit, strict=True):
        for hole, colour in colours.items():
            spans = (
                range(int((mm * scale - reach) // _TILE) * _TILE, int(mm * scale + reach), _TILE)
                for mm in holes[hole - 1]
            )
            for left, top in product(*spans):
                tiles[left, top].append((holes[hole - 1], colour))
    image = unlit.copy()
    for corner, lights in tiles.items():
        image.paste(_lit_tile(board, corner, tuple(lights)), corner)
    for part in face.parts:
        if part.kind == "screen":
            width, height = (round(mm * scale) for mm in part.size)
            corner = round(part.at[0] * scale) - width // 2, round(part.at[1] * scale) - height // 2
            image.paste(oled(pixels).resize((width, height)), corner)
    return image


def encoded(image: Image.Image, file_format: str) -> bytes:
    file = io.BytesIO()
    image.save(file, file_format, quality=90)
    return file.getvalue()
