"""The one typeface, and how much room its text takes. A size is an em, in millimetres."""

from functools import cache, lru_cache
from importlib.resources import files
from unicodedata import east_asian_width

from PIL import ImageFont

FAMILY = "Roboto"
CAP_HEIGHT = 0.711  # of the size
SHARE_BEFORE = {"start": 0, "middle": 0.5, "end": 1}  # of a text's width, before its anchor
_MEASURING_SIZE = 512


def font_file(bold: bool) -> str:
    return str(files("font_roboto") / "files" / f"Roboto-{'Bold' if bold else 'Regular'}.ttf")


@cache
def _ruler(bold: bool) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        font_file(bold), _MEASURING_SIZE, layout_engine=ImageFont.Layout.BASIC
    )


@lru_cache(maxsize=4096)
def _ems(word: str, bold: bool) -> float:
    """Another typeface will supply the square letters of East Asia, at an em each."""
    narrow = "".join(letter for letter in word if east_asian_width(letter) not in ("W", "F"))
    return _ruler(bold).getlength(narrow) / _MEASURING_SIZE + len(word) - len(narrow)


def width(text: str, size: float, bold: bool = False) -> float:
    words = text.split(" ")
    return size * (sum(_ems(word, bold) for word in words) + (len(words) - 1) * _ems(" ", bold))


def wrap(text: str, size: float, room: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in filter(None, text.split(" ")):
        if lines and width(f"{lines[-1]} {word}", size, bold) <= room:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines
