"""The one way out to the LEDs: gamma, brightness, the pixel map and the current limit."""

from cribboard.lights.inks import HUES, TRACK

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.build import Build
    from cribboard.lights.inks import Frame

CHANNEL_MA = 20  # one channel of one LED, at 255
PEAKS = (32, 60, 104, 168, 255)  # a full channel at each brightness
_GAMMA = 2.2
_UNLIMITED = 256


class Output:
    """`open_chain(pin, pixels, colour order)` gives a NeoPixel, or anything that acts like one.

    `switch_supply` works the build's power pin.
    """

    def __init__(
        self,
        build: "Build",
        open_chain: "Callable[[str, int, str], Any]",
        switch_supply: "Callable[[bool], None]" = lambda on: None,
    ) -> None:
        self._switch_supply = switch_supply
        self._supplied = False
        order = build.options["colour_order"]
        chains = {pin: open_chain(pin, length, order) for pin, length in build.chains.items()}
        self._tracks = [(chains[pin], pixels) for pin, pixels in build.tracks]
        self._chains = list(chains.values())
        self._chain_of = [list(chains).index(pin) for pin, _ in build.tracks]
        self._chain_loads = [0] * len(chains)
        self._supply(True)
        for chain in self._chains[1:]:
            chain.show()  # After a restart, the other chains may still be lit.
        self._most_load = (build.options["supply_ma"] - build.dark_ma()) * 255 // CHANNEL_MA
        self._shown: Frame = {}
        self._peak = self._scale = 0
        self._colours: dict[int, int] = {}

    def sleep(self) -> None:
        """Go dark until the next frame. Even dark LEDs draw current, so their supply is cut too."""
        if self._supplied:
            self.show({}, self._peak)
            self._supply(False)

    def show(self, frame: "Frame", peak: int) -> None:
        if not self._supplied:
            self._supply(True)
        shown = unchanged = self._shown
        if peak != self._peak:
            self._peak, self._colours, unchanged = peak, {}, {}
        elif frame == shown:
            return

        colours, load = self._colours, 0
        for ink in frame.values():
            load += _load_of(colours.get(ink) or self._mix(ink))
        scale = _UNLIMITED if load <= self._most_load else max(self._most_load, 0) * 256 // load
        if scale != self._scale:
            self._scale, unchanged = scale, {}

        tracks = self._tracks
        for spot in shown:
            if spot not in frame:
                chain, pixels = tracks[spot // TRACK]
                chain[pixels[spot % TRACK - 1]] = 0
        for spot, ink in frame.items():
            if unchanged.get(spot) != ink:
                chain, pixels = tracks[spot // TRACK]
                colour = colours[ink]
                chain[pixels[spot % TRACK - 1]] = (
                    colour if scale == _UNLIMITED else _dim(colour, scale)
                )
        self._shown = frame
        for index in self._sending_order(frame, scale) if len(self._chains) > 1 else (0,):
            self._chains[index].show()

    def _supply(self, on: bool) -> None:
        self._supplied = on
        self._switch_supply(on)

    def _sending_order(self, frame: "Frame", scale: int) -> list[int]:
        """Chains that dim go first, or half of each frame together could pass the limit."""
        before, loads = self._chain_loads, [0] * len(self._chains)
        for spot, ink in frame.items():
            loads[self._chain_of[spot // TRACK]] += _load_of(self._colours[ink]) * scale
        self._chain_loads = loads
        return sorted(range(len(loads)), key=lambda index: loads[index] - before[index])

    def _mix(self, ink: int) -> int:
        hue = HUES[ink >> 8]
        # However faint, a lit hole stays lit.
        gain = max(((ink & 255) / 255) ** _GAMMA * self._peak / 255, 0.8 / max(hue))
        red, green, blue = [int(channel * gain + 0.5) for channel in hue]
        self._colours[ink] = red << 16 | green << 8 | blue
        return self._colours[ink]


def _load_of(colour: int) -> int:
    return (colour >> 16) + (colour >> 8 & 255) + (colour & 255)


def _dim(colour: int, scale: int) -> int:
    """This rounds down, so that a dimmed frame never passes the current limit."""
    red, green, blue = colour >> 16, colour >> 8 & 255, colour & 255
    return red * scale >> 8 << 16 | green * scale >> 8 << 8 | blue * scale >> 8
