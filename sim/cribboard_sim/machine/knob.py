"""A rotary encoder's two contacts, for firmware that reads them as plain pins."""

# Whether A and B are closed, in the order of a clockwise turn from rest.
_PHASES = ((False, False), (True, False), (True, True), (False, True))


class Knob:
    def __init__(self, gpios: list[int]) -> None:
        self.gpios = gpios
        self._edges = 0  # from the start to the end of the latest turn
        self._turn = (0, 0.0, 1.0)  # its edges, its start and its length

    def turn(self, edges: int, now: float, ms: float) -> None:
        self._edges += edges
        self._turn = (edges, now, ms)

    def grounds(self, gpio: int, now: float) -> bool:
        """A turn's edges are spread over its length, and the first comes at once."""
        edges, start, ms = self._turn
        to_come = max(abs(edges) - 1 - int(abs(edges) * (now - start) / ms), 0)
        phase = self._edges - to_come * (1 if edges > 0 else -1)
        return gpio in self.gpios and _PHASES[phase % 4][self.gpios.index(gpio)]
