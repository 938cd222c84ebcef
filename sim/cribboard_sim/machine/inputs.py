"""`keypad` and `rotaryio`, behaving as CircuitPython's do. Blinka's `keypad` runs on real time."""

from collections import deque
from collections.abc import Sequence

from cribboard.config.checks import suits_encoder
from cribboard_sim.machine.chip import Chip, Pin
from cribboard_sim.machine.circuit import GROUND


class Event:
    def __init__(self, key_number: int = 0, pressed: bool = True, timestamp: int = 0) -> None:
        self.key_number = key_number
        self.pressed = pressed
        self.timestamp = timestamp

    @property
    def released(self) -> bool:
        return not self.pressed


class EventQueue:
    def __init__(self, size: int) -> None:
        self.overflowed = False
        self._size = size
        self._events: deque[Event] = deque()

    def __len__(self) -> int:
        return len(self._events)

    def record(self, event: Event) -> None:
        if len(self._events) < self._size:
            self._events.append(event)
        else:
            self.overflowed = True

    def get(self) -> Event | None:
        return self._events.popleft() if self._events else None

    def get_into(self, event: Event) -> bool:
        if not self._events:
            return False
        vars(event).update(vars(self._events.popleft()))
        return True

    def clear(self) -> None:
        self._events.clear()
        self.overflowed = False


class Scanner:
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
        self.events = EventQueue(max_events)
        self.key_count = len(switches)
        self._chip = chip
        self._gpios = chip.pins.claim(*pins)
        self._switches = switches
        self._interval_ms = interval * 1000
        self._threshold = debounce_threshold
        self._counters = [0] * len(switches)
        self._settled_on: set[tuple[int, int]] | None = None
        self._scan(chip.world.now)
        chip.scanners.append(self)

    def reset(self) -> None:
        self._counters = [-self._threshold] * self.key_count
        self._scan(self._chip.world.now)

    def deinit(self) -> None:
        self._chip.scanners.remove(self)
        self._chip.pins.release(*self._gpios)

    def scan_until(self, now: float) -> None:
        while self._next_scan <= now:
            if self._settled_on == self._chip.circuit.closed:
                self._next_scan += self._interval_ms
            else:
                self._scan(self._next_scan)

    def _scan(self, now: float) -> None:
        self._next_scan = now + self._interval_ms
        closed, most = self._chip.circuit.closed, self._threshold
        before = list(self._counters)
        for key, switch in enumerate(self._switches):
            direction = 1 if switch in closed else -1
            counter = max(-most, min(before[key] + direction, most))
            if counter == 0:
                counter = direction * most
                self.events.record(Event(key, direction > 0, self._chip.ticks_at(now)))
            self._counters[key] = counter
        self._settled_on = set(closed) if before == self._counters else None


def keys(
    chip: Chip, pins: Sequence[Pin], *, value_when_pressed: bool, pull: bool = True, **scanning: int
) -> Scanner:
    if value_when_pressed or not pull:
        raise NotImplementedError("every switch here closes to ground, and needs its pull-up")
    return Scanner(chip, pins, [(pin.id, GROUND) for pin in pins], **scanning)


def key_matrix(
    chip: Chip, row_pins: Sequence[Pin], column_pins: Sequence[Pin], **scanning: int
) -> Scanner:
    switches = [(row.id, column.id) for row in row_pins for column in column_pins]
    return Scanner(chip, [*row_pins, *column_pins], switches, **scanning)


class IncrementalEncoder:
    def __init__(self, chip: Chip, pin_a: Pin, pin_b: Pin, divisor: int = 4) -> None:
        if not suits_encoder(pin_a.id, pin_b.id):
            raise RuntimeError("Pins must be sequential GPIO pins")
        self.position = 0
        self.divisor = divisor
        self._chip = chip
        self._gpios = chip.pins.claim(pin_a, pin_b)
        self._edges = 0
        chip.encoders.append(self)

    def deinit(self) -> None:
        self._chip.encoders.remove(self)
        self._chip.pins.release(*self._gpios)

    def edges(self, gpios: list[int], count: int) -> None:
        if sorted(gpios) != sorted(self._gpios):
            return
        direction = 1 if (count > 0) == (gpios == self._gpios) else -1
        for _ in range(abs(count)):
            self._edges += direction
            if abs(self._edges) >= self.divisor:
                self.position += direction
                self._edges = 0
