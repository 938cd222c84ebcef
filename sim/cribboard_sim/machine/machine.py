"""The controller across power cycles, and its virtual clock."""

from collections.abc import Callable

from cribboard_sim.machine.circuit import Circuit
from cribboard_sim.machine.run import Run
from cribboard_sim.machine.world import Files, World


class Machine(World):
    def __init__(self, circuit: Circuit, files: Callable[[], Files], seed: int | None) -> None:
        super().__init__(circuit, seed)
        self.files = files  # the drive, looked at afresh at each power-on
        self.boots = 0
        self.run_class = Run
        self.run: Run | None = None
        self.last_run: Run | None = None  # the one that was stopped most recently
        self.on_saved: Callable[[], None] = lambda: None
        circuit.flash.on_write = self._flash_written
        circuit.flash.on_cut = self._cut_while_writing

    @property
    def powered(self) -> bool:
        return self.run is not None

    @property
    def files_sought(self) -> set[str]:
        """The paths that the firmware has tried to read since it was switched on."""
        return self.run.files_sought if self.run else set()

    def type(self, data: bytes) -> None:
        if self.run:
            self.run.typed += data

    def power_on(self, reset_reason: str = "POWER_ON") -> None:
        if not self.run:
            self.boots += 1
            self.run = self.run_class(self, self.with_what_was_written(self.files()), reset_reason)

    def power_off(self) -> None:
        self._stop()
        self.circuit.power_off()

    def advance(self, ms: float) -> None:
        until = self.now + ms
        while self.run and self.now < until:
            self.run.advance(until)
            if not self.run.powered:
                self.power_off()
            elif self.run.watchdog_fired():
                reason = self.run.next_reset_reason
                self._stop()  # the LEDs and the screen keep their power, and their picture
                self.power_on(reason)
        self.now = max(self.now, until)

    def turn(self, detents: int, knob: int = 0, ms: float = 1) -> None:
        """An encoder object counts the edges at once. On the pins they take `ms`."""
        contacts, edges = self.circuit.knobs[knob], detents * self.circuit.edges_per_detent
        contacts.turn(edges, self.now, ms)
        for encoder in self.run.encoders if self.run else ():
            encoder.edges(contacts.gpios, edges)

    def _stop(self) -> None:
        if self.run:
            self.run.stop()
            self.run, self.last_run = None, self.run

    def _flash_written(self, ms: float) -> None:
        self.on_saved()
        if self.run:
            self.run.spend(ms)

    def _cut_while_writing(self) -> None:
        self.on_saved()
        if self.run:
            self.run.powered = False
