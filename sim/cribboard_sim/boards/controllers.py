"""The RP2040 and RP2350 controllers, and their pins' names."""

import csv
import re
from dataclasses import dataclass, replace
from pathlib import Path

from cribboard_sim.errors import InputError

TABLE = Path(__file__).with_suffix(".tsv")  # every such board of CircuitPython 10.2.1
_POWER_CIRCUIT = ("SMPS_MODE", "VBUS_SENSE", "VOLTAGE_MONITOR")


@dataclass(frozen=True)
class Controller:
    title: str
    board_ids: tuple[str, ...]  # as in boot_out.txt
    pins: dict[str, int]  # name in the `board` module: GPIO number
    inside: frozenset[int] = frozenset()  # GPIOs that are wired to something on the board itself
    supply_pin: str = "5V"  # carries USB's 5 V
    chip: str = "rp2040"
    radio: bool = False

    def has_enough_memory(self) -> bool:
        return not (self.radio and self.chip == "rp2040")

    def lack_of_memory(self) -> str:
        lack = "has too little memory: a radio leaves an RP2040 about 126 KB of heap"
        remedy = ". The plain Pico's UF2 should serve it, as a Pico, but that is untried"
        return lack + (remedy if "raspberry_pi_pico_w" in self.board_ids else "")


def _listed(row: dict[str, str]) -> Controller:
    pins = {
        name: gpio
        for gpio, names in enumerate(row["names_by_gpio"].split())
        for name in re.findall(r"\w+", names)
    }
    inside = frozenset(pins[name] for name in _POWER_CIRCUIT if name in pins)
    return Controller(
        row["title"],
        (row["board_id"],),
        pins,
        inside,
        chip=row["chip"],
        radio=row["radio"] == "yes",
    )


def _bare(chip: str, gpios: int) -> Controller:
    pins = {f"GP{gpio}": gpio for gpio in range(gpios)}
    return Controller(f"{chip.upper()} board", (), pins, chip=chip)


BY_BOARD_ID = {
    row["board_id"]: _listed(row)
    for row in csv.DictReader(TABLE.read_text(encoding="utf-8").splitlines(), delimiter="\t")
}
CHIPS = {"rp2040": _bare("rp2040", 30), "rp2350": _bare("rp2350", 48)}
CONTROLLERS = {  # those that the shipped builds are designed for
    "pico": replace(
        BY_BOARD_ID["raspberry_pi_pico"],
        title="Raspberry Pi Pico or Pico 2",
        board_ids=("raspberry_pi_pico", "raspberry_pi_pico2"),
        inside=frozenset((23, 24, 25, 29)),
        supply_pin="VBUS",
    ),
    "feather-prop-maker": replace(
        BY_BOARD_ID["adafruit_feather_rp2040_prop_maker"], inside=frozenset((4, 16, 17, 18, 22))
    ),
}
BY_BOARD_ID |= {
    board_id: replace(BY_BOARD_ID[board_id], inside=known.inside, supply_pin=known.supply_pin)
    for known in CONTROLLERS.values()
    for board_id in known.board_ids
}


def controller_named(name: str, where: str) -> Controller:
    """`name` is the `controller` of the board file at `where`."""
    for key, controller in (CONTROLLERS | CHIPS).items():
        if _words(key) == _words(name):
            return controller
    board_ids = _board_ids_called(name)
    if not board_ids:
        raise InputError(
            f"{where}: controller must be {' or '.join(CONTROLLERS)}, another RP2040 or RP2350 "
            f"board by the Board ID in its boot_out.txt, or just the chip: {' or '.join(CHIPS)}"
        )
    first, *others = (BY_BOARD_ID[board_id] for board_id in board_ids)
    if any(_wiring(other) != _wiring(first) for other in others):
        some = ", ".join(board_ids[:6]) + (" and more" if board_ids[6:] else "")
        raise InputError(f"{where}: controller must name one board, but {name} could be {some}")
    if not first.has_enough_memory():
        raise InputError(f"{where}: the {first.title} {first.lack_of_memory()}")
    return first


def _wiring(controller: Controller) -> object:
    return controller.pins, controller.has_enough_memory()


def _words(name: str) -> list[str]:
    return re.findall(r"[a-z]+|[0-9]+", name.lower())


def _board_ids_called(name: str) -> list[str]:
    """Those with this name, its maker aside, or else those with these words in their name."""
    words = " ".join(_words(name))
    whole = re.compile(rf"(raspberry pi |\w+ )?{words}")
    names = [
        (board_id, " ".join(_words(spelling)))
        for board_id, controller in BY_BOARD_ID.items()
        for spelling in (board_id, controller.title)
    ]
    found = (
        {board_id for board_id, spelling in names if spelling == words}
        or {board_id for board_id, spelling in names if whole.fullmatch(spelling)}
        or {board_id for board_id, spelling in names if f" {words} " in f" {spelling} "}
    )
    return sorted(found)
