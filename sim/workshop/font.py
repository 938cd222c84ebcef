"""Turns font.txt into the tiles and tables that the firmware loads."""

from pathlib import Path

from cribboard.config.options import ACCENTED
from cribboard_sim.sources import FIRMWARE

WIDTH, HEIGHT = 6, 8
FIRST_ACCENTED = 256 - len(ACCENTED)
MEDIUM_LETTERS = "0123456789AJQKTG?+-"
SYMBOL_NAMES = {"─": "RULE", "▸": "POINTER", "▔": "UP", "█": "FULL"}

Art = list[str]


def read_art() -> dict[str, dict[str, Art]]:
    blocks: dict[str, dict[str, Art]] = {}
    glyphs: list[Art] = []
    for line in Path(__file__).with_name("font.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            kind, *names = line.split()
            glyphs = [[] for _ in names]
            blocks.setdefault(kind.strip("[]"), {}).update(zip(names, glyphs, strict=True))
        elif line and not line.startswith(";"):
            for glyph, row in zip(glyphs, line.split(), strict=True):
                glyph.append(row)
    return blocks


def doubled(art: Art) -> Art:
    """Twice the size, with the steps of each diagonal filled in."""

    def lit(x: int, y: int) -> bool:
        return 0 <= y < 7 and 0 <= x < 5 and art[y][x] == "#"

    def pixel(x: int, y: int) -> str:
        across, down = x % 2 * 2 - 1, y % 2 * 2 - 1
        x, y = x // 2, y // 2
        step = lit(x + across, y) and lit(x, y + down) and not lit(x + across, y + down)
        return "#" if lit(x, y) or step else "."

    return ["".join(pixel(x - 1, y - 1) for x in range(2 * WIDTH)) for y in range(2 * HEIGHT)]


class Tiles:
    """ASCII sits at its code, and accented letters at the end. The rest takes any place, once."""

    def __init__(self, text: dict[str, Art]) -> None:
        places = {letter: FIRST_ACCENTED + at for at, letter in enumerate(ACCENTED)}
        self.places = {
            places.get(letter, ord(letter)): [row + "." for row in art]
            for letter, art in text.items()
        }
        self.places[ord(" ")] = ["." * WIDTH] * HEIGHT

    def add(self, art: Art) -> bytes:
        """The tiles of a glyph, row by row."""
        return bytes(
            self._place([row[x : x + WIDTH] for row in art[y : y + HEIGHT]])
            for y in range(0, len(art), HEIGHT)
            for x in range(0, len(art[0]), WIDTH)
        )

    def image(self) -> bytes:
        """Each tile's columns, a byte each with the top pixel lowest. Then all of them turned."""
        upright = [self.places.get(at, self.places[ord(" ")]) for at in range(256)]
        turned = [[row[::-1] for row in tile[::-1]] for tile in upright]
        return bytes(
            sum((row[x] == "#") << y for y, row in enumerate(tile))
            for tile in upright + turned
            for x in range(WIDTH)
        )

    def _place(self, tile: Art) -> int:
        for place, known in self.places.items():
            if known == tile:
                return place
        free = [place for place in range(1, 256) if place not in self.places]
        if not free:
            raise ValueError("the font needs more than the 255 tiles that a cell can name")
        self.places[free[0]] = tile
        return free[0]


def _literal(data: bytes, per_line: int) -> str:
    lines = (
        "".join(f"\\x{byte:02x}" for byte in data[at : at + per_line])
        for at in range(0, len(data), per_line)
    )
    if len(data) <= 20:
        return 'b"' + "".join(lines) + '"'
    return "(\n" + "".join(f'    b"{line}"\n' for line in lines) + ")"


def files() -> dict[Path, bytes]:
    art = read_art()
    tiles = Tiles(art["text"])
    symbols = {name: f"\\x{tiles.add(glyph)[0]:02x}" for name, glyph in art["symbol"].items()}
    medium = (
        doubled(art["medium"].get(letter) or art["text"][letter]) for letter in MEDIUM_LETTERS
    )
    lines = [
        '"""Where each glyph lies in font.bin. Made by `make font`: do not edit."""\n',
        f"WIDTH = {WIDTH}\nTILES = 256",
        'SUITS = "' + "".join(symbols[suit] for suit in "♣♦♥♠") + '"',
        *(f'{name} = "{symbols[symbol]}"' for symbol, name in SYMBOL_NAMES.items()),
        f'ACCENTED = "{ACCENTED}"\nFIRST_ACCENTED = {FIRST_ACCENTED}',
        f'MEDIUM_LETTERS = "{MEDIUM_LETTERS}"',
        "MEDIUM = " + _literal(b"".join(map(tiles.add, medium)), 20),
        "LARGE = " + _literal(b"".join(map(tiles.add, art["large"].values())), 12),
        "PIPS = " + _literal(b"".join(map(tiles.add, art["pip"].values())), 4),
        *(
            f"{name.upper()} = " + _literal(tiles.add(frame), 4)
            for name, frame in art["frame"].items()
        ),
    ]
    folder = FIRMWARE / "screen"
    return {
        folder / "font.py": "\n".join([*lines, ""]).encode(),
        folder / "font.bin": tiles.image(),
    }


if __name__ == "__main__":
    for path, content in files().items():
        path.write_bytes(content)
