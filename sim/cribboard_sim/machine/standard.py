"""`time`, `random`, `os` and `sys`: a board has much less of each than a desktop."""

import calendar
import random
import time
from collections import namedtuple
from functools import partial
from operator import index
from types import SimpleNamespace
from typing import Any, NoReturn

from cribboard_sim.machine import settings
from cribboard_sim.machine.chip import READ_MS, Chip
from cribboard_sim.machine.members import Members
from cribboard_sim.machine.serial import Stdio

_VERSION = (10, 2, 1)
_YEAR_2000 = 946_684_800  # The calendar starts here at each power-on.
_Uname = namedtuple("_Uname", "sysname nodename release version machine")


def time_members(chip: Chip) -> Members:
    def running_ms() -> float:
        chip.poll()
        return chip.world.now - chip.started

    def monotonic_ns() -> int:
        chip.spend(READ_MS)  # This clock is fine enough to see a single read go by.
        return int(running_ms() * 1_000_000)

    def sleep(seconds: float) -> None:
        if seconds < 0:
            raise ValueError("seconds must be >= 0")
        chip.sleep(int(seconds * 1000 + 0.5))

    def seconds_now() -> int:
        return _YEAR_2000 + int(running_ms() / 1000)

    def localtime(seconds: float | None = None) -> time.struct_time:
        if seconds is not None and seconds < _YEAR_2000:
            raise OverflowError("timestamp out of range for platform time_t")
        fields = time.gmtime(seconds_now() if seconds is None else seconds)
        return time.struct_time((*fields[:8], -1))

    def mktime(fields: tuple[int, ...]) -> int:
        if time.struct_time(fields).tm_year < 2000:
            raise OverflowError("tm_year out of range")
        return calendar.timegm(fields)

    return {
        "sleep": sleep,
        "monotonic": lambda: int(running_ms()) / 1000,
        "monotonic_ns": monotonic_ns,
        "time": seconds_now,
        "localtime": localtime,
        "mktime": mktime,
        "struct_time": time.struct_time,
    }


def random_members(chance: random.Random) -> Members:
    def getrandbits(bits: int) -> int:
        if bits > 32:
            raise ValueError("getrandbits gives at most 32 bits")
        return chance.getrandbits(bits)

    return {
        "seed": lambda seed: chance.seed(index(seed)),
        "getrandbits": getrandbits,
        "randrange": lambda *bounds: chance.randrange(*map(index, bounds)),
        "randint": lambda low, high: chance.randint(index(low), index(high)),
        "choice": chance.choice,
        "random": chance.random,
        "uniform": chance.uniform,
    }


def os_members(chip: Chip) -> Members:
    controller, release = chip.circuit.board.controller, ".".join(map(str, _VERSION))
    machine = f"{controller.title} with {controller.chip}"
    return {
        "sep": "/",
        "getcwd": lambda: "/",
        "getenv": partial(settings.getenv, chip),
        "uname": lambda: _Uname(controller.chip, controller.chip, release, release, machine),
        "urandom": chip.world.chance.randbytes,
    }


def sys_members(chip: Chip, stdio: Stdio) -> Members:
    def leave(status: Any = None) -> NoReturn:
        raise SystemExit(status)

    return {
        "argv": [],
        "byteorder": "little",
        "exit": leave,
        "implementation": SimpleNamespace(name="circuitpython", version=_VERSION),
        "maxsize": 2**31 - 1,
        "path": ["", "/", "/lib"],
        "platform": chip.world.platform,
        "version": "3.4.0; CircuitPython " + ".".join(map(str, _VERSION)),
        "version_info": (3, 4, 0),
        **dict.fromkeys(("stdin", "stdout", "stderr"), stdio),
    }
