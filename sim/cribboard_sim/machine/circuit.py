"""Everything soldered to the controller. It lasts through power cuts; the firmware does not."""

import math
from collections.abc import Callable

from cribboard.build import CONTROLLER_MA, DARK_LED_MA, KEYPAD_KEYS
from cribboard.lights.output import CHANNEL_MA
from cribboard_sim.boards.boardfile import BoardFile
from cribboard_sim.machine.buzzer import Buzzer
from cribboard_sim.machine.flash import Flash
from cribboard_sim.machine.knob import Knob
from cribboard_sim.machine.panel import Panel

GROUND = -1
Colour = tuple[int, int, int]


class Circuit:
    def __init__(self, board: BoardFile, flash: Flash | None = None) -> None:
        build = board.build
        self.board = board
        self.flash = Flash() if flash is None else flash
        self.panel = Panel(build.options["screen_driver"]) if build.screen else None
        self.buzzer = Buzzer(board.gpio(build.buzzer) if build.buzzer else None)
        self.colour_order: str = build.options["colour_order"]  # of the strip itself
        self.edges_per_detent: int = build.options["knob_divisor"] * (
            -1 if build.options["knob_reversed"] else 1
        )
        self.closed: set[tuple[int, int]] = set()  # switches, as the GPIOs that they join
        self.levels: dict[int, bool] = {}  # of output pins
        self.frames = 0
        self.peak_ma = 0.0
        self.on_frame: Callable[[], None] = lambda: None
        self.switches = {name: (board.gpio(pin), GROUND) for name, pin in build.buttons.items()}
        if build.keypad:
            rows, columns = build.keypad
            for number, name in enumerate(KEYPAD_KEYS):
                self.switches.setdefault(
                    name, (board.gpio(rows[number // 4]), board.gpio(columns[number % 4]))
                )
        self.knobs = [Knob([board.gpio(pin) for pin in pins]) for pins in build.knobs]
        self._lengths = {board.gpio(pin): length for pin, length in build.chains.items()}
        self.power_off()

    def power_off(self) -> None:
        self._darken()
        self.levels.clear()
        self._notes: dict[str, str] = {}  # by what each is about
        if self.panel:
            self.panel.reset()

    @property
    def notes(self) -> list[str]:
        """Where the firmware has gone against the wiring since the power came on."""
        return list(self._notes.values())

    def drive(self, gpio: int, level: bool | None) -> None:
        """Set an output. None lets it float."""
        if level is None:
            self.levels.pop(gpio, None)
        else:
            self.levels[gpio] = level
        if not self.strip_powered():
            self._darken()

    def pulled_down(self, gpio: int) -> None:
        """An input has been given a pull-down, which suits only a switch to 3V3."""
        if (gpio, GROUND) in self.switches.values() or any(gpio in k.gpios for k in self.knobs):
            self._notes[f"switch {gpio}"] = (
                f"{self._name(gpio)} is read as if its switch were wired to 3V3. This build wires "
                "its switches to ground: use a pull-up, and take low for pressed."
            )

    def level(self, gpio: int, now: float) -> bool | None:
        """What drives a pin, or None if nothing does."""
        if gpio in self.levels:
            return self.levels[gpio]
        for switch in self.closed:
            if gpio in switch:
                other = switch[switch[0] == gpio]
                if other == GROUND or other in self.levels:
                    return self.levels.get(other, False)
        if any(knob.grounds(gpio, now) for knob in self.knobs):
            return False
        return True if gpio == self.board.controller.pins.get("VBUS_SENSE") else None

    def strip_powered(self) -> bool:
        pin = self.board.build.power_pin
        return not pin or bool(self.levels.get(self.board.gpio(pin)))

    def latch(self, gpio: int, data: bytes) -> None:
        """Each LED keeps the first bytes that reach it and passes the rest on."""
        if gpio not in self.wire:
            self._note_no_strip(gpio)
        elif self.strip_powered():
            before = self.wire[gpio]
            self.wire[gpio] = data[: len(before)] + before[len(data) :]
            self.frames += 1
            self._check_current()
            self.on_frame()

    def current_ma(self) -> float:
        dark = DARK_LED_MA * sum(self._lengths.values()) if self.strip_powered() else 0
        # Most of a frame is dark, and dropping its zeros is quicker than adding them.
        levels = sum(b"".join(self.wire.values()).translate(None, b"\0"))
        return CONTROLLER_MA + dark + levels * CHANNEL_MA / 255

    def lit(self) -> list[dict[int, Colour]]:
        return lit_holes(self.board, self.wire, self.colour_order)

    def _darken(self) -> None:
        self.wire = {
            gpio: bytes(length * len(self.colour_order)) for gpio, length in self._lengths.items()
        }

    def _check_current(self) -> None:
        drawn, supply = self.current_ma(), self.board.build.options["supply_ma"]
        self.peak_ma = max(self.peak_ma, drawn)
        if drawn > supply and (drawn == self.peak_ma or "supply" not in self._notes):
            self._notes["supply"] = (
                f"A frame would draw {math.ceil(drawn)} mA, and this build's supply gives "
                f"{supply} mA."
            )

    def _note_no_strip(self, gpio: int) -> None:
        if gpio != self.board.controller.pins.get("NEOPIXEL"):  # the controller's own LED
            self._notes[f"pixels {gpio}"] = (
                f"Pixels were sent to {self._name(gpio)}, which has no strip. This build's are on "
                f"{' and '.join(self.board.build.chains)}."
            )

    def _name(self, gpio: int) -> str:
        """A pin's shortest name in `board`, unless it has a GP number there."""
        names = [name for name, number in self.board.controller.pins.items() if number == gpio]
        return f"GP{gpio}" if f"GP{gpio}" in names else min(names, key=len, default=f"GPIO{gpio}")


def lit_holes(board: BoardFile, wire: dict[int, bytes], order: str) -> list[dict[int, Colour]]:
    """For each track, the colour of every hole that is not dark."""
    size, tracks = len(order), []
    for pin, pixels in board.build.tracks:
        data, holes = wire[board.gpio(pin)], {}
        for hole, pixel in enumerate(pixels, 1):
            sent = data[pixel * size : (pixel + 1) * size]
            if any(sent):
                channels = dict(zip(order, sent, strict=True))
                red, green, blue = (
                    min(channels[name] + channels.get("W", 0), 255) for name in "RGB"
                )
                holes[hole] = (red, green, blue)
        tracks.append(holes)
    return tracks
