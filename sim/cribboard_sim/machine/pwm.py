"""`pwmio`, with the limits of an RP2's eight two-channel slices."""

from operator import index

from cribboard_sim.machine.chip import Chip, Part, Pin

_SLICES = 8
_HIGHEST_HERTZ = 62_500_000


def _checked_hertz(frequency: int) -> int:
    if not 0 < index(frequency) <= _HIGHEST_HERTZ:
        raise ValueError("Invalid frequency")
    return frequency


class PWMOut(Part):
    def __init__(
        self,
        chip: Chip,
        pin: Pin,
        *,
        duty_cycle: int = 0,
        frequency: int = 500,
        variable_frequency: bool = False,
    ) -> None:
        self._duty = index(duty_cycle) & 0xFFFF  # Only the property checks the range.
        self._hertz = _checked_hertz(frequency)
        self._variable = variable_frequency
        super().__init__(chip, pin)
        try:
            self._check_slice()
        except (ValueError, RuntimeError):
            self.deinit()
            raise
        self._drive()

    @property
    def duty_cycle(self) -> int:
        self._check_open()
        return self._duty

    @duty_cycle.setter
    def duty_cycle(self, duty: int) -> None:
        self._check_open()
        if not 0 <= index(duty) <= 0xFFFF:
            raise ValueError("duty_cycle must be 0-65535")
        self._duty = duty
        self._drive()

    @property
    def frequency(self) -> int:
        self._check_open()
        return self._hertz

    @frequency.setter
    def frequency(self, hertz: int) -> None:
        self._check_open()
        if not self._variable:
            raise AttributeError("Invalid variable_frequency")
        self._hertz = _checked_hertz(hertz)
        self._drive()

    def _let_go(self) -> None:
        self._duty = 0
        self._drive()

    def _check_slice(self) -> None:
        slice_number, channel = divmod(self._gpios[0] % (2 * _SLICES), 2)
        for other in self._chip.parts:
            if other is self or not isinstance(other, PWMOut):
                continue
            its_slice, its_channel = divmod(other._gpios[0] % (2 * _SLICES), 2)
            if its_slice != slice_number:
                continue
            if its_channel != channel and self._variable:
                raise ValueError("Invalid variable_frequency")
            if its_channel == channel or other._variable:
                raise RuntimeError("Internal resource(s) in use")
            if other._hertz != self._hertz:
                raise ValueError("Invalid frequency")

    def _drive(self) -> None:
        buzzer = self._chip.circuit.buzzer
        if buzzer.gpio in self._gpios:
            buzzer.sound(self._hertz if self._duty else 0, self._chip.world.now)
