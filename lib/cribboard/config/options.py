"""The options that a board file sets and settings.toml overrides."""

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.build import Build

DEFAULTS: "dict[str, Any]" = {
    "supply_ma": 500,
    "colour_order": "GRB",
    "knob_reversed": False,
    "knob_divisor": 4,
    "screen_driver": "SSD1306",
    "screen_flipped": False,
    "screen_follows": False,
    "name_1": "",
    "name_2": "",
    "name_3": "",
}
_LONGEST_NAME = 8
ACCENTED = "áàâäãåçéèêëíìîïñóòôöõøúùûüßÁÄÅÉÖØÜ"  # the screen's font has these
_LARGEST_SUPPLY_MA = 20_000
_LEAST_LIGHT_MA = 20
_TRUTH = {"TRUE": True, "YES": True, "1": True, "FALSE": False, "NO": False, "0": False}


def apply(build: "Build", given: "dict[str, Any]", spell: "Callable[[str], str]") -> None:
    """`spell` says where an option was set, for the message about a wrong one."""
    for option in sorted(DEFAULTS):
        try:
            chosen = given.get(option, build.options[option])
            build.options[option] = convert(option, chosen, build.dark_ma() + _LEAST_LIGHT_MA)
        except ValueError as allowed:
            build.problems.append(f"{spell(option)} must be {allowed}")


def convert(option: str, given: object, least_supply_ma: int) -> "Any":
    """The option's value, or ValueError saying what is allowed."""
    if DEFAULTS[option] == "":
        return _name(str(given).strip())
    text = str(given).strip().upper()
    if option == "supply_ma":
        text = text.replace("_", "")
        if text.isdigit() and len(text) < 9 and least_supply_ma <= int(text) <= _LARGEST_SUPPLY_MA:
            return int(text)
        raise ValueError(f"a whole number from {least_supply_ma} to {_LARGEST_SUPPLY_MA}")
    if option == "colour_order":
        if "".join(sorted(text)) in ("BGR", "BGRW"):
            return text
        raise ValueError("R, G and B in any order, with W if the strip has it")
    if option == "knob_divisor":
        if text in ("1", "2", "4"):
            return int(text)
        raise ValueError("1, 2 or 4")
    if option == "screen_driver":
        if text in ("SSD1306", "SSD1309", "SH1106"):
            return "SSD1306" if text == "SSD1309" else text  # which takes the same commands
        raise ValueError("SSD1306, SSD1309 or SH1106")
    if text in _TRUTH:
        return _TRUTH[text]
    raise ValueError("true or false")


def _name(name: str) -> str:
    """It must fit the screen, be in its font, and be safe in the notebook's CSV."""
    for at, letter in enumerate(name):
        is_letter = "A" <= letter <= "Z" or "a" <= letter <= "z" or letter in ACCENTED
        if at >= _LONGEST_NAME or not (is_letter or (at and letter in "0123456789 .'&-")):
            raise ValueError(f"at most {_LONGEST_NAME} letters, from A-Z and " + ACCENTED)
    return name
