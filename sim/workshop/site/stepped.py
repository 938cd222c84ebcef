"""A power-on with no thread, since Python in a browser has none."""

from collections.abc import Iterator
from typing import Any

from cribboard_sim.machine.run import Run


class SteppedRun(Run):
    """Only cribboard's firmware can run like this, because its loop is a generator of rests."""

    def _begin(self) -> None:
        self._passes = self._life()

    def _end(self) -> None:
        """There is no thread to wait for."""

    def _execute(self, filename: str) -> Iterator[None]:
        """code.py ends by handing the device to `run`, whose place the loop below takes."""
        loop: Any = self.loader.find("cribboard.loop")
        devices: list[Any] = []
        loop.run = devices.append
        self.loader.run_main(filename)
        (device,) = devices
        for ms in loop._keep_playing(device):
            device.chip.rest(ms)
            yield
            self._wake()

    def _give_the_firmware_a_turn(self) -> None:
        for _ in self._passes:
            if self.world.now >= self._until:
                return

    def _run_until(self, wakes_at: float) -> None:
        """Within a pass there is no way to take turns, so time simply goes on."""
        self.check_power()
        self._pass(wakes_at)
