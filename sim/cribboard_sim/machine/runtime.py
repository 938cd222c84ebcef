"""What CircuitPython's supervisor keeps from one program to the next, until a reset."""

from collections.abc import Callable
from dataclasses import dataclass

from cribboard_sim.machine.world import World


class ReloadException(BaseException):
    """Ends the program so that it can start again. CircuitPython has it among the built-ins."""


@dataclass(kw_only=True)
class NextCode:
    """The arguments of `supervisor.set_next_code_file`."""

    filename: str | None = None
    reload_on_success: bool = False
    reload_on_error: bool = False
    sticky_on_success: bool = False
    sticky_on_error: bool = False
    sticky_on_reload: bool = False


class Runtime:
    """`supervisor.runtime`."""

    safe_mode_reason = "NONE"
    usb_connected = True
    display = None

    def __init__(self, world: World, count_typed: Callable[[], int]) -> None:
        self.autoreload = True
        self.run_reason = "STARTUP"
        self.rgb_status_brightness = 63
        self._world = world
        self._count_typed = count_typed

    @property
    def serial_connected(self) -> bool:
        self._count_typed()  # A loop that waits for a terminal takes time, as one for a key does.
        return self._world.terminal != "closed"

    @property
    def serial_bytes_available(self) -> int:
        return self._count_typed()
