"""Finding and opening a board's USB console."""

import errno

import serial
from adafruit_board_toolkit import circuitpython_serial

from cribboard_sim.errors import InputError

_BAUD = 115_200  # USB ignores the rate, except that 1200 sends a board to its bootloader.
_READ_S = 0.05
_WRITE_S = 5


def find() -> str:
    found = sorted(port.device for port in circuitpython_serial.repl_comports())
    if not found:
        raise InputError(
            "no CircuitPython board found: plug it in with a data cable, or name it with --port"
        )
    if len(found) > 1:
        raise InputError(f"found boards on {' and '.join(found)}: name one with --port")
    return found[0]


def open_port(device: str) -> serial.Serial:
    try:
        return serial.Serial(device, _BAUD, timeout=_READ_S, write_timeout=_WRITE_S, exclusive=True)
    except serial.SerialException as error:
        raise InputError(_explained(error, device)) from error


def _explained(error: serial.SerialException, device: str) -> str:
    """On Windows pyserial gives only the name of the cause, and a busy port is a forbidden one."""
    if error.errno in (errno.EBUSY, errno.EAGAIN) or "PermissionError" in str(error):
        return f"{device} is busy: close the terminal or editor that has it open"
    if error.errno in (errno.EACCES, errno.EPERM):
        return (
            f"no permission to open {device}: join the dialout group with "
            "`sudo usermod -aG dialout $USER`, and log in again"
        )
    if error.errno == errno.ENOENT or "FileNotFoundError" in str(error):
        return f"there is no port {device}: plug the board in, or leave --port out to look for it"
    return f"{device} cannot be opened as a serial port: leave --port out to look for the board"
