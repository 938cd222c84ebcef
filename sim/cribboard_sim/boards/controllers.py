"""The supported controllers, and their pins' names."""

from dataclasses import dataclass

from cribboard_sim.errors import InputError


@dataclass(frozen=True)
class Controller:
    title: str
    board_ids: tuple[str, ...]  # as in boot_out.txt
    pins: dict[str, int]  # name in the `board` module: GPIO number
    inside: frozenset[int]  # GPIOs that are wired to something on the board itself
    supply_pin: str  # carries USB's 5 V


_PICO_PINS = {f"GP{gpio}": gpio for gpio in range(29)} | {
    **{f"A{number}": 26 + number for number in range(4)},
    **{f"GP{26 + number}_A{number}": 26 + number for number in range(3)},
    **{"SMPS_MODE": 23, "VBUS_SENSE": 24, "LED": 25, "VOLTAGE_MONITOR": 29},
}
_FEATHER_PINS = {f"D{gpio}": gpio for gpio in (4, 5, 6, 7, 9, 10, 11, 12, 13, 24, 25)} | {
    **{f"A{number}": 26 + number for number in range(4)},
    **{"RX": 1, "D0": 1, "TX": 0, "D1": 0, "SCK": 14, "MOSI": 15, "MISO": 8, "SDA": 2, "SCL": 3},
    **{"BUTTON": 7, "BOOT": 7, "LED": 13, "NEOPIXEL": 4, "ACCELEROMETER_INTERRUPT": 22},
    **{"I2S_DATA": 16, "I2S_BIT_CLOCK": 17, "I2S_WORD_SELECT": 18, "EXTERNAL_BUTTON": 19},
    **{"EXTERNAL_SERVO": 20, "EXTERNAL_NEOPIXELS": 21, "EXTERNAL_POWER": 23},
}

CONTROLLERS = {
    "pico": Controller(
        "Raspberry Pi Pico or Pico 2",
        ("raspberry_pi_pico", "raspberry_pi_pico2"),
        _PICO_PINS,
        frozenset((23, 24, 25, 29)),
        "VBUS",
    ),
    "feather-prop-maker": Controller(
        "Adafruit Feather RP2040 Prop-Maker",
        ("adafruit_feather_rp2040_prop_maker",),
        _FEATHER_PINS,
        frozenset((4, 16, 17, 18, 22)),
        "5V",
    ),
}


def controller_named(name: str, where: str) -> Controller:
    """`name` is the `controller` of the board file at `where`."""
    if name not in CONTROLLERS:
        raise InputError(f"{where}: controller must be {' or '.join(CONTROLLERS)}")
    return CONTROLLERS[name]
