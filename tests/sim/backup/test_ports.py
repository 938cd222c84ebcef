"""Each way of not reaching a board gets one line. The list of ports is always a made-up one."""

import errno
import os
import re
import subprocess
import sys
from itertools import count
from pathlib import Path
from types import SimpleNamespace

import pytest
import serial
from adafruit_board_toolkit import circuitpython_serial

from cable import Cable
from cribboard_sim.backup import console
from drives import put

PROMPT = ">>> \n>>> backup\nNameError: name 'backup' is not defined\n"


@pytest.fixture
def plug_in(monkeypatch):
    def plug_in(*devices, interface="CircuitPython CDC control"):
        found = [SimpleNamespace(device=device, interface=interface) for device in devices]
        monkeypatch.setattr(circuitpython_serial, "comports", lambda: found)

    return plug_in


def test_one_board_is_found_and_none_or_two_are_explained(boot, run, plug_in):
    plug_in("data", interface="CircuitPython CDC2 control")
    assert "no CircuitPython board found" in run("backup", fails=True)
    plug_in("second", "first")
    assert "boards on first and second: name one with --port" in run("backup", fails=True)
    with Cable(boot()) as cable:
        plug_in(cable.port)
        assert "Game: Red 0, Blue 0." in run("backup")


def test_a_port_that_another_program_has_is_busy(boot, run):
    with Cable(boot(on=False)) as cable, serial.Serial(cable.port, exclusive=True):
        assert "is busy: close the terminal" in run("backup", "--port", cable.port, fails=True)


def test_what_is_no_port_is_left_alone(run):
    pytest.importorskip("termios")
    assert "there is no port missing" in run("backup", "--port", "missing", fails=True)
    Path("notes").write_bytes(b"mine")
    assert "as a serial port" in run("backup", "--port", "notes", fails=True)
    assert Path("notes").read_bytes() == b"mine"


@pytest.mark.parametrize(
    ("cause", "said"),
    [
        ((errno.EACCES, "Permission denied"), "join the dialout group"),
        ((errno.EBUSY, "Device or resource busy"), "is busy"),
        (("could not open port: PermissionError(13, 'Access is denied.', None, 5)",), "is busy"),
        (("could not open port: FileNotFoundError(2, 'Not found.', None, 2)",), "there is no port"),
    ],
)
def test_a_port_that_does_not_open_gets_its_remedy(run, monkeypatch, cause, said):
    def refuse(*_, **__):
        raise serial.SerialException(*cause)

    monkeypatch.setattr(serial, "Serial", refuse)
    assert said in run("backup", "--port", "port", fails=True)


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ("backup\ncommands: status, log, notebook, memory\n", "too old.*cribboard install"),
        (PROMPT + "This CircuitPython cannot load the firmware.\n", "refuses.*cribboard install"),
        (PROMPT + "Hello World!\nCode done running.\n", "ends at once.*cribboard install"),
        ("backup\nrefused: no flash\n", "the board refused: no flash"),
    ],
)
def test_a_board_that_cannot_back_up_is_explained(boot, run, answer, said):
    with Cable(boot(), lambda text: answer) as cable:
        assert re.search(said, run("backup", "--port", cable.port, fails=True))
    assert not list(Path().iterdir())


def test_silence_is_not_waited_out_for_ever(boot, run, monkeypatch):
    seconds = count(0, 5)
    monkeypatch.setattr(console, "time", SimpleNamespace(monotonic=lambda: next(seconds)))
    with Cable(boot(on=False)) as cable:
        assert "does not answer" in run("backup", "--port", cable.port, fails=True)


def test_another_package_called_serial_stops_only_the_commands_that_need_pyserial(tmp_path):
    put(tmp_path, {"serial/__init__.py": ""})
    path = os.pathsep.join([str(tmp_path), *sys.path])
    script = "from cribboard_sim.cli import main; main(['count', '5 5 5 J 5']); main(['backup'])"
    done = subprocess.run(
        [sys.executable, "-P", "-c", script],
        env=os.environ | {"PYTHONPATH": path},
        cwd=tmp_path,
        capture_output=True,
        encoding="utf-8",
    )
    assert "28" in done.stdout
    assert "pip install pyserial" in done.stderr and done.stderr.count("\n") == 1
