"""`adafruit_pixelbuf`, which is built into CircuitPython and lies under the NeoPixel driver.

The desktop's version takes other colours and other slices than a board does, and rounds otherwise.
"""

from operator import itemgetter
from typing import Any

from cribboard_sim.machine.members import lacks


def _channel(value: Any) -> int:
    if not isinstance(value, int | float):
        raise TypeError(f"can't convert {type(value).__name__} to int")
    return int(value) & 255


class PixelBuf:
    """Its own attributes are mangled, since a board lets a subclass use any name."""

    def __init__(
        self,
        size: int,
        *,
        byteorder: str = "BGR",
        brightness: float = 1.0,
        auto_write: bool = False,
        header: bytes | None = None,
        trailer: bytes | None = None,
    ) -> None:
        if "P" in byteorder:
            raise NotImplementedError(lacks("DotStar's byte order"))
        if sorted(byteorder) not in (sorted("RGB"), sorted("RGBW")):
            raise ValueError("Invalid byteorder")
        self.__byteorder = byteorder
        self.__order = ["RGBW".index(letter) for letter in byteorder]
        self.__in_order = itemgetter(*self.__order)
        self.__places = range(size)
        self.__data = bytearray(size * len(byteorder))
        self.__ends = header or b"", trailer or b""
        self.__scale, self.__dimmed = 256, bytes(range(256))
        self.auto_write = False
        self.brightness = brightness
        self.auto_write = auto_write

    @property
    def bpp(self) -> int:
        return len(self.__byteorder)

    @property
    def byteorder(self) -> str:
        return self.__byteorder

    @property
    def brightness(self) -> float:
        return self.__brightness

    @brightness.setter
    def brightness(self, value: float) -> None:
        self.__brightness = min(max(value, 0.0), 1.0)
        scale = int(self.__brightness * 256)
        if scale != self.__scale:
            self.__scale, self.__dimmed = scale, bytes(n * scale // 256 for n in range(256))
            self.__changed()

    def show(self) -> None:
        header, trailer = self.__ends
        data = bytearray(header + self.__data.translate(self.__dimmed) + trailer)
        self._transmit(data)  # type: ignore[attr-defined]

    def fill(self, color: Any) -> None:
        self.__data[:] = self.__encoded(color) * len(self.__places)
        self.__changed()

    def __len__(self) -> int:
        return len(self.__places)

    def __getitem__(self, where: int | slice) -> tuple[Any, ...]:
        if isinstance(where, slice):
            return tuple(self.__colour_at(place) for place in self.__places[where])
        return self.__colour_at(self.__place(where))

    def __setitem__(self, where: int | slice, given: Any) -> None:
        if isinstance(where, slice):
            places, size = self.__places[where], len(self.__order)
            if len(given) == len(places) * size:
                given = [list(given[at : at + size]) for at in range(0, len(given), size)]
            if len(given) != len(places):
                raise ValueError(
                    f"Unmatched number of items on RHS (expected {len(places)}, got {len(given)})."
                )
            for place, colour in zip(places, given, strict=True):
                self.__put(place, colour)
        else:
            self.__put(self.__place(where), given)
        self.__changed()

    def __changed(self) -> None:
        if self.auto_write:
            PixelBuf.show(self)

    def __place(self, where: int) -> int:
        try:
            return self.__places[where]
        except IndexError:
            raise IndexError(f"{type(self).__name__} index out of range") from None
        except TypeError:
            kind = type(where).__name__
            raise TypeError(f"{type(self).__name__} indices must be integers, not {kind}") from None

    def __colour_at(self, place: int) -> tuple[int, ...]:
        size = len(self.__order)
        return tuple(self.__data[place * size + self.__order.index(at)] for at in range(size))

    def __put(self, place: int, colour: Any) -> None:
        size = len(self.__order)
        self.__data[place * size : (place + 1) * size] = self.__encoded(colour)

    def __encoded(self, colour: Any) -> bytes:
        if isinstance(colour, (tuple, list)):
            if not 3 <= len(colour) <= 4:
                raise ValueError("color length must be 3-4")
            try:
                channels = bytes(colour)
            except (TypeError, ValueError):
                channels = bytes(map(_channel, colour))
        elif isinstance(colour, (int, float)):
            channels = (int(colour) & 0xFFFFFF).to_bytes(3)
        else:
            raise TypeError(f"object '{type(colour).__name__}' isn't a tuple or list")
        if len(channels) < len(self.__order):
            grey = channels[0] == channels[1] == channels[2]
            channels = bytes(3) + channels[:1] if grey else channels + bytes(1)
        return bytes(self.__in_order(channels))
