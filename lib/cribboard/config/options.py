"""The options that a board file sets and settings.toml overrides.

settings.toml is parsed here because `os.getenv` returns different types on CircuitPython 9
and 10.2, and cannot notice a misspelt key.
"""

from cribboard.config.text import without_comment

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PREFIX = "CRIB_"
DEFAULTS: "dict[str, Any]" = {
    "supply_ma": 500,
    "colour_order": "GRB",
    "knob_reversed": False,
    "knob_divisor": 4,
    "screen_driver": "SSD1306",
    "screen_flipped": False,
}
LARGEST_SUPPLY_MA = 20_000
_TRUTH = {"TRUE": True, "YES": True, "1": True, "FALSE": False, "NO": False, "0": False}


def convert(option: str, given: object, least_supply_ma: int) -> "Any":
    """The option's value, or ValueError saying what is allowed."""
    text = str(given).strip().upper()
    if option == "supply_ma":
        if text.isdigit() and len(text) < 9 and least_supply_ma <= int(text) <= LARGEST_SUPPLY_MA:
            return int(text)
        raise ValueError(f"a whole number from {least_supply_ma} to {LARGEST_SUPPLY_MA}")
    if option == "colour_order":
        if "".join(sorted(text)) in ("BGR", "BGRW"):
            return text
        raise ValueError("R, G and B in any order, with W if the strip has it")
    if option == "knob_divisor":
        if text in ("1", "2", "4"):
            return int(text)
        raise ValueError("1, 2 or 4")
    if option == "screen_driver":
        if text in ("SSD1306", "SH1106"):
            return text
        raise ValueError("SSD1306 or SH1106")
    if text in _TRUTH:
        return _TRUTH[text]
    raise ValueError("true or false")


def read_settings(text: str, problems: list[str]) -> dict[str, str]:
    """Our entries, by option name. Entries for other programs are left alone."""
    found: dict[str, str] = {}
    in_table = False
    for line in text.split("\n"):
        line = line.strip()
        in_table = in_table or line.startswith("[")
        if not line.upper().startswith("CRIB"):
            continue
        key, equals, given = without_comment(line).partition("=")
        key, given = key.strip().upper(), given.strip()
        option = key[len(PREFIX) :].lower()
        if len(given) > 1 and given[0] == given[-1] and given[0] in "\"'":
            given = given[1:-1]
        if not equals:
            complaint = "must read KEY = value"
        elif not key.startswith(PREFIX) or (option != "board" and option not in DEFAULTS):
            complaint = "is unknown. Use CRIB_ + BOARD, " + ", ".join(sorted(DEFAULTS)).upper()
        elif in_table:
            complaint = "must come before any [table]"
        elif found.get(option, given) != given:
            complaint = "must be set only once"
        else:
            found[option] = given
            continue
        problems.append(f"settings.toml: {key} {complaint}")
    return found
