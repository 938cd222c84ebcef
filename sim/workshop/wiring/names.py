"""What the tables and the diagrams call a build's pins and parts."""

from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.boards.face import LABELS
from cribboard_sim.boards.layout import Layout

SHIFTER_GATES = ((2, 3), (5, 6), (9, 8))  # a 74AHCT125's input and output legs
_PICO_LEGS = [leg for leg in range(1, 35) if leg % 5 != 3 and leg != 30]
PICO_LEG = dict(zip([*range(23), 26, 27, 28], _PICO_LEGS, strict=True))  # by GPIO number


def has_own_shifter(board: BoardFile) -> bool:
    return "EXTERNAL_NEOPIXELS" in board.build.chains


def pin(board: BoardFile, name: str) -> str:
    """With the number of its leg, on a Pico."""
    return f"{name} (pin {PICO_LEG[board.gpio(name)]})" if name.startswith("GP") else name


def encoder(board: BoardFile, number: int) -> str:
    return f"Side {number + 1} encoder" if len(board.build.knobs) > 1 else "Encoder"


def switch(board: BoardFile, button: str) -> str:
    if any(part.name == button for part in Layout(board.data).parts):
        return f"{LABELS[button]} button"
    if button == "ok":
        return "Encoder's push switch (OK)"
    return f"{LABELS[button]} encoder's push switch"


def signals(board: BoardFile) -> list[tuple[str, str]]:
    """The pins that go straight to the screen, a knob or a button, and what each goes to."""
    build = board.build
    found = list(zip(build.screen, ("OLED SDA", "OLED SCL"), strict=False))
    for number, (a, b) in enumerate(build.knobs):
        found += [(a, f"{encoder(board, number)} A"), (b, f"{encoder(board, number)} B")]
    return found + [(name, switch(board, button)) for button, name in build.buttons.items()]
