"""A passive piezo, which holds a note until it is given another."""

import board
import pwmio


class Buzzer:
    def __init__(self, pin: str) -> None:
        self._pwm = pwmio.PWMOut(getattr(board, pin), variable_frequency=True)

    def sound(self, hertz: int, duty: int) -> None:
        """A smaller `duty` is softer, and 0 is silence."""
        if duty:
            self._pwm.frequency = hertz
        self._pwm.duty_cycle = duty
