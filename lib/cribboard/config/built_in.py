"""The wiring of the shipped `pico` and `feather`, for when a board file cannot be used."""

if False:  # for the type checker
    from typing import Any

_PINS = {  # data, power, SDA, SCL, knob A and B, OK, Undo, side 1, side 2
    "pico": ("GP2", None, "GP4", "GP5", "GP10", "GP11", "GP12", "GP15", "GP13", "GP14"),
    "feather": ("EXTERNAL_NEOPIXELS", "EXTERNAL_POWER", "SDA", "SCL", "D5", "D6")
    + ("D9", "D12", "D10", "D11"),
}


def board_data(name: str) -> "dict[str, Any]":
    data, power, sda, scl, a, b, *buttons = _PINS[name]
    return {
        "tracks": [{"pin": data, "runs": [{"pixels": ends}]} for ends in ([0, 120], [241, 121])],
        "power_pin": power,
        "screen": {"sda": sda, "scl": scl},
        "knob": {"a": a, "b": b},
        "buttons": {
            button: {"pin": pin} for button, pin in zip(("ok", "undo", "side1", "side2"), buttons)
        },
    }
