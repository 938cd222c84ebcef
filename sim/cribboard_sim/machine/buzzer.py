"""A passive piezo, which knows only the square wave on its pin."""

Tone = tuple[int, int, int]  # start in ms, hertz, length in ms


class Buzzer:
    def __init__(self, gpio: int | None) -> None:
        self.gpio = gpio
        self._ended: list[tuple[float, int, float]] = []  # start, hertz, end
        self._since = 0.0
        self._hertz = 0

    def sound(self, hertz: int, now: float) -> None:
        """Change the note. Zero is silence."""
        if hertz != self._hertz:
            self._ended += self._sounding(now)
            self._since, self._hertz = now, hertz

    def tones(self, now: float) -> list[Tone]:
        """A tone that is still sounding has its length so far."""
        return [
            (round(start), hertz, round(end - start))
            for start, hertz, end in self._ended + self._sounding(now)
        ]

    def _sounding(self, now: float) -> list[tuple[float, int, float]]:
        return [(self._since, self._hertz, now)] if self._hertz and now > self._since else []
