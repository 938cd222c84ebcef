"""`keypad` and `rotaryio`, behaving as CircuitPython's do. Blinka's `keypad` runs on real time."""

from collections import deque
from collections.abc import Sequence
from itertools import product
from operator import index

from cribboard.config.checks import suits_encoder
from cribboard_sim.machine.chip import Chip, Part, Pin, gpios_of
from cribboard_sim.machine.circuit import GROUND

_3V3 = -2  # No build has a switch to it.


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True, timestamp: int = 0) -> None:
        self.key_number = key_number
        self.pressed = pressed
        self.timestamp = timestamp

    @property
    def released(self) -> bool:
        return not self.pressed

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Event) and hash(self) == hash(other)

    def __hash__(self) -> int:
        return 2 * self.key_number + bool(self.pressed)

    def __repr__(self) -> str:
        return f"<Event: key_number {self.key_number} {'pressed' if self.pressed else 'released'}>"


class EventQueue:
    def __init__(self, chip: Chip, size: int) -> None:
        self.overflowed = False
        self._poll = chip.poll
        self._size = size
        self._events: deque[Event] = deque()

    def __len__(self) -> int:
        self._poll()
        return len(self._events)

    def record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True

    def get(self) -> Event | None:
        self._poll()
        return self._events.popleft() if self._events else None

    def get_into(self, event: Event) -> bool:
        self._poll()
        if not self._events:
            return False
        vars(event).update(vars(self._events.popleft()))
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False


class Scanner(Part):
    """Each key has a counter that a scan moves towards its state; crossing zero is an event."""

    def __init__(
        self,
        chip: Chip,
        pins: Sequence[Pin],
        switches: list[tuple[int, int]],
        interval: float = 0.02,
        max_events: int = 64,
        debounce_threshold: int = 1,
    ) -> None:
        if interval < 0 or max_events < 1 or not 1 <= debounce_threshold <= 127:
            raise ValueError("interval, max_events or debounce_threshold is out of range")
        super().__init__(chip, *pins)
        self.events = EventQueue(chip, max_events)
        self.key_count = len(switches)
        wired = chip.circuit.switches.values()
        self._switches = [pair if pair in wired else (pair[1], pair[0]) for pair in switches]
        self._interval_ms = max(interval * 1000, 1)  # Scans come from the millisecond tick.
        self._closed = chip.circuit.closed
        self._threshold = debounce_threshold
        self._counters = [0] * len(switches)
        self._settled_on: set[tuple[int, int]] | None = None
        self._scan(chip.world.now)
        chip.scanners.append(self)

    def reset(self) -> None:
        self._check_open()
        self._counters = [-self._threshold] * self.key_count
        self._scan(self._chip.world.now)

    def _let_go(self) -> None:
        self._chip.scanners.remove(self)

    def scan_until(self, now: float) -> None:
        """While no switch changes, scans would find nothing, so they are only counted."""
        while self._settled_on != self._closed:
            if self._next_scan > now:
                return
            self._scan(self._next_scan)
        if self._next_scan <= now:
            self._next_scan += (
                (now - self._next_scan) // self._interval_ms + 1
            ) * self._interval_ms

    def _scan(self, now: float) -> None:
        self._next_scan = now + self._interval_ms
        closed, most = self._closed, self._threshold
        before = list(self._counters)
        for key, switch in enumerate(self._switches):
            direction = 1 if switch in closed else -1
            counter = max(-most, min(before[key] + direction, most))
            if counter == 0:
                counter = direction * most
                self.events.record(Event(key, direction > 0, self._chip.ticks_at(now)))
            self._counters[key] = counter
        self._settled_on = set(closed) if before == self._counters else None


class Keys(Scanner):
    def __init__(
        self,
        chip: Chip,
        pins: Sequence[Pin],
        *,
        value_when_pressed: bool,
        pull: bool = True,
        **scanning: int,
    ) -> None:
        if not pull:
            raise NotImplementedError("every switch here closes to ground, and needs its pull-up")
        other_side = _3V3 if value_when_pressed else GROUND
        super().__init__(chip, pins, [(gpio, other_side) for gpio in gpios_of(*pins)], **scanning)
        if value_when_pressed:
            for gpio in self._gpios:
                chip.circuit.pulled_down(gpio)


class KeyMatrix(Scanner):
    """No build's keypad has diodes, so it reads the same either way round."""

    def __init__(
        self,
        chip: Chip,
        row_pins: Sequence[Pin],
        column_pins: Sequence[Pin],
        *,
        columns_to_anodes: bool = True,
        **scanning: int,
    ) -> None:
        switches = list(product(gpios_of(*row_pins), gpios_of(*column_pins)))
        super().__init__(chip, [*row_pins, *column_pins], switches, **scanning)
        self._columns = len(column_pins)

    def key_number_to_row_column(self, key_number: int) -> tuple[int, int]:
        if not 0 <= key_number < self.key_count:
            raise ValueError(f"key_number must be 0-{self.key_count - 1}")
        return divmod(key_number, self._columns)

    def row_column_to_key_number(self, row: int, column: int) -> int:
        if not (0 <= row < self.key_count // self._columns and 0 <= column < self._columns):
            raise ValueError("row or column is out of range")
        return row * self._columns + column


class IncrementalEncoder(Part):
    def __init__(self, chip: Chip, pin_a: Pin, pin_b: Pin, divisor: int = 4) -> None:
        if not suits_encoder(*gpios_of(pin_a, pin_b)):
            raise RuntimeError("Pins must be sequential GPIO pins")
        super().__init__(chip, pin_a, pin_b)
        self.divisor = divisor
        self._position = self._edges = 0
        chip.encoders.append(self)

    @property
    def position(self) -> int:
        if not self._open:  # tested here too, since firmware reads this on every pass
            self._check_open()
        self._chip.poll()
        return self._position

    @position.setter
    def position(self, position: int) -> None:
        self._check_open()
        self._position = index(position)

    def edges(self, gpios: list[int], count: int) -> None:
        if sorted(gpios) != sorted(self._gpios):
            return
        direction = 1 if (count > 0) == (gpios == self._gpios) else -1
        for _ in range(abs(count)):
            self._edges += direction
            if abs(self._edges) >= self.divisor:
                self._position += direction
                self._edges = 0

    def _let_go(self) -> None:
        self._chip.encoders.remove(self)
