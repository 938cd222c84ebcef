"""Several pieces on one endless page, as a laser cutter's software takes them."""

from cribboard_sim.drawing import lettering
from cribboard_sim.drawing.shapes import Line, Shape, Sheet, Text, shifted

KEY = "Red: cut or drill. Black: engrave. Blue and the lanes' tints: guides only."
_NOTE_SIZE = 3.0
_LEADING = 5.0


def scale_bar(left: float, y: float) -> list[Shape]:
    ticks = [Line([(left + x, y), (left + x, y - (1 if x % 50 else 2))]) for x in range(0, 101, 10)]
    words = Text((left + 103, y - 1), "100 mm: measure this before you drill", _NOTE_SIZE, "start")
    return [Line([(left, y), (left + 100, y)], 0.4, role="scale"), *ticks, words]


def spread(title: str, sheets: list[Sheet]) -> Sheet:
    """One under another, each with its notes, and then a scale bar."""
    whole, y = Sheet(title, (0, 0)), 0.0
    width = max(200, *(sheet.size[0] for sheet in sheets))

    def note(words: str, bold: bool = False) -> None:
        nonlocal y
        y += _LEADING
        whole.guide.append(Text((0, y), words, _NOTE_SIZE, "start", bold=bold))

    for sheet in sheets:
        placed = shifted(sheet, y)
        whole.patches += placed.patches
        for name, shapes in placed.layers().items():
            whole.layers()[name] += shapes
        y += sheet.size[1] + 1
        note(f"{title}: the {sheet.name}, seen from above", bold=True)
        for words in lettering.wrap(" ".join(sheet.notes), _NOTE_SIZE, width):
            note(words)
        y += 2 * _LEADING
    whole.guide += scale_bar(0, y)
    note(KEY)
    whole.size = (width, y)
    return whole
