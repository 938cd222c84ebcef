"""The built-in modules of one program: what CircuitPython has and Blinka lacks or gets wrong."""

import random
from collections.abc import Callable
from functools import cache
from types import ModuleType, SimpleNamespace
from typing import Any, NoReturn

from cribboard_sim.machine import inputs, pins, polling, pwm, standard
from cribboard_sim.machine.chip import Chip, Pin, bound
from cribboard_sim.machine.members import Members, lacking, module, names
from cribboard_sim.machine.serial import Serial, Stdio
from cribboard_sim.machine.storage import Storage
from cribboard_sim.machine.supervisor import Supervisor


class Watchdog:
    def __init__(self, chip: Chip) -> None:
        self.timeout = 0.0
        self._chip = chip
        self._mode: str | None = None

    @property
    def mode(self) -> str | None:
        return self._mode

    @mode.setter
    def mode(self, mode: str | None) -> None:
        self._chip.check_power()
        if mode not in (None, "RESET") or self.timeout > 8:
            raise ValueError("an RP2 watchdog resets, after at most 8 s")
        self._mode = mode
        if mode and self._chip.reset_reason == "SOFTWARE":
            self._chip.reset_reason = "WATCHDOG"  # An RP2 tells them apart by a mark made here.
        self.feed()

    def feed(self) -> None:
        chip = self._chip
        chip.watchdog_at = chip.world.now + (self.timeout * 1000 or 1) if self._mode else None
        chip.poll()


class Processor:
    frequency = 125_000_000
    temperature = 27.0
    voltage = None

    def __init__(self, chip: Chip) -> None:
        self._chip = chip

    @property
    def reset_reason(self) -> str:
        return self._chip.reset_reason

    @property
    def uid(self) -> bytearray:
        return bytearray(self._chip.world.uid)


class Nvm:
    """The flash, cut off from the firmware the moment that the power goes."""

    def __init__(self, chip: Chip) -> None:
        self._chip = chip
        self._flash: Any = chip.circuit.flash

    def __len__(self) -> int:
        return len(self._flash)

    def __getitem__(self, where: int | slice) -> Any:
        return self._flash[where]

    def __setitem__(self, where: int | slice, data: Any) -> None:
        self._chip.check_power()
        self._flash[where] = data
        self._chip.poll()


def built_in(
    chip: Chip,
    supervisor: Supervisor,
    storage: Storage,
    stdio: Stdio,
    i2c: Callable[[Pin, Pin], object],
) -> dict[str, ModuleType]:
    highest = max(chip.circuit.board.controller.pins.values())
    gpios = [Pin(gpio) for gpio in range(highest + 1)]
    members: dict[str, Members] = {
        "analogio": {"AnalogIn": bound(pins.AnalogIn, chip), "AnalogOut": _analog_out},
        "atexit": supervisor.atexit_members(),
        "board": _board(chip, gpios, i2c),
        # The simulator has no heap of its own to report.
        "gc": dict.fromkeys(("collect", "enable", "disable"), lambda: None)
        | dict.fromkeys(("mem_alloc", "mem_free"), lambda: 0)
        | lacking("gc", "isenabled threshold"),
        "keypad": {
            "Event": inputs.Event,
            "EventQueue": inputs.EventQueue,
            "Keys": bound(inputs.Keys, chip),
            "KeyMatrix": bound(inputs.KeyMatrix, chip),
            **lacking("keypad", "ShiftRegisterKeys"),
        },
        "microcontroller": _microcontroller(chip, gpios),
        "nvm": {"ByteArray": Nvm},
        "os": standard.os_members(chip) | storage.os_members(),
        "pwmio": {"PWMOut": bound(pwm.PWMOut, chip)},
        "random": standard.random_members(random.Random(chip.world.chance.random())),
        "rotaryio": {"IncrementalEncoder": bound(inputs.IncrementalEncoder, chip)},
        "select": polling.select_members(chip),
        "storage": storage.members(),
        "supervisor": supervisor.members(),
        "sys": standard.sys_members(chip, stdio),
        "time": standard.time_members(chip),
        "traceback": supervisor.traceback_members(),
        "usb_cdc": {"Serial": Serial, "console": Serial(chip), "data": None}
        | lacking("usb_cdc", "enable disable"),
        "watchdog": {
            "WatchDogMode": names("RESET RAISE"),
            "WatchDogTimeout": type("WatchDogTimeout", (Exception,), {}),
            "WatchDogTimer": Watchdog,
        },
    }
    return {name: module(name, its_members) for name, its_members in members.items()}


def _board(chip: Chip, gpios: list[Pin], i2c: Callable[[Pin, Pin], object]) -> Members:
    controller = chip.circuit.board.controller
    members: Members = {name: gpios[gpio] for name, gpio in controller.pins.items()}
    members["board_id"] = (*controller.board_ids, controller.chip)[0]
    if {"SCL", "SDA"} <= members.keys():
        members["I2C"] = members["STEMMA_I2C"] = cache(lambda: i2c(members["SCL"], members["SDA"]))
    elif members["board_id"].startswith("raspberry_pi_pico"):
        members["STEMMA_I2C"] = cache(lambda: i2c(gpios[5], gpios[4]))
    for bus, pin in (("SPI", "SCK"), ("UART", "TX")):
        members |= lacking("board", bus) if pin in members else {}
    return members


def _microcontroller(chip: Chip, gpios: list[Pin]) -> Members:
    cpu = Processor(chip)
    return {
        "Pin": Pin,
        "pin": SimpleNamespace(**{repr(pin): pin for pin in gpios}),
        "delay_us": lambda us: chip.sleep(us / 1000),
        "ResetReason": names(
            "POWER_ON BROWNOUT SOFTWARE DEEP_SLEEP_ALARM RESET_PIN WATCHDOG UNKNOWN RESCUE_DEBUG"
        ),
        "RunMode": names("NORMAL SAFE_MODE UF2 BOOTLOADER"),
        "cpu": cpu,
        "cpus": (cpu, cpu),
        "nvm": None if chip.circuit.flash is None else Nvm(chip),
        "reset": chip.reset,
        "watchdog": Watchdog(chip),
    } | lacking("microcontroller", "disable_interrupts enable_interrupts on_next_reset")


def _analog_out(pin: Pin) -> NoReturn:
    raise NotImplementedError("AnalogOut: an RP2 has no such output")
