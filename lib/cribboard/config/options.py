"""The options that a board file sets and settings.toml overrides."""

if False:  # for the type checker
    from collections.abc import Callable
    from typing import Any

    from cribboard.build import Build

    Converter = Callable[[str], Any]

ACCENTED = "áàâäãåçéèêëíìîïñóòôöõøúùûüßÁÄÅÉÖØÜ"  # The screen's font has these.
# An accent can be typed as a code point of its own, after one of these letters.
_COMPOSED = (
    ("\u0301", "aeiouAE", "áéíóúÁÉ"),
    ("\u0300", "aeiou", "àèìòù"),
    ("\u0302", "aeiou", "âêîôû"),
    ("\u0308", "aeiouAOU", "äëïöüÄÖÜ"),
    ("\u0303", "ano", "ãñõ"),
    ("\u030a", "aA", "åÅ"),
    ("\u0327", "c", "ç"),
)
_APOSTROPHES = "’‘ʼ"
_LONGEST_NAME = 8
_LARGEST_SUPPLY_MA = 20_000
_LEAST_LIGHT_MA = 20
_TRUTH = {"TRUE": True, "YES": True, "1": True, "FALSE": False, "NO": False, "0": False}
_DIVISORS = {"1": 1, "2": 2, "4": 4}
_DRIVERS = {"SSD1306": "SSD1306", "SSD1309": "SSD1306", "SH1106": "SH1106"}  # Two share commands.


def _one_of(choices: "dict[str, Any]") -> "Converter":
    return lambda text: choices.get(text.upper())


def _whole(least: int, most: int) -> "Converter":
    def converter(text: str) -> int | None:
        text = text.replace("_", "")
        return (
            int(text) if text.isdigit() and len(text) < 9 and least <= int(text) <= most else None
        )

    return converter


def _colour_order(text: str) -> str | None:
    return text.upper() if "".join(sorted(text.upper())) in ("BGR", "BGRW") else None


def _name(name: str) -> str | None:
    """A name must fit the screen, be in its font, and be safe in the notebook's CSV."""
    for apostrophe in _APOSTROPHES:
        name = name.replace(apostrophe, "'")
    for accent, letters, composed in _COMPOSED:
        for plain, accented in zip(letters, composed) if accent in name else ():
            name = name.replace(plain + accent, accented)
    for at, letter in enumerate(name):
        is_letter = "A" <= letter <= "Z" or "a" <= letter <= "z" or letter in ACCENTED
        if at >= _LONGEST_NAME or not (is_letter or (at and letter in "0123456789 .'&-")):
            return None
    return name


def _rows(least_supply_ma: int) -> "dict[str, tuple[Any, Converter, str]]":
    """Each option has a default, a converter that returns None for a mistake, and a complaint."""
    switch = False, _one_of(_TRUTH), "true or false"
    name = "", _name, f"at most {_LONGEST_NAME} letters, from A-Z and " + ACCENTED
    return {
        "supply_ma": (
            500,
            _whole(least_supply_ma, _LARGEST_SUPPLY_MA),
            f"a whole number from {least_supply_ma} to {_LARGEST_SUPPLY_MA}",
        ),
        "colour_order": (
            "GRB",
            _colour_order,
            "R, G and B in any order, with W if the strip has it",
        ),
        "knob_reversed": switch,
        "knob_divisor": (4, _one_of(_DIVISORS), "1, 2 or 4"),
        "screen_driver": ("SSD1306", _one_of(_DRIVERS), "SSD1306, SSD1309 or SH1106"),
        "screen_flipped": switch,
        "screen_follows": switch,
        "hold_ms": (1000, _whole(500, 3000), "a whole number from 500 to 3000"),
        "name_1": name,
        "name_2": name,
        "name_3": name,
    }


DEFAULTS = {option: row[0] for option, row in _rows(0).items()}


def apply(build: "Build", given: "dict[str, Any]", complain: "Callable[[str, str], None]") -> None:
    """`complain` is told the name of each wrong option, and what it must be."""
    for option in sorted(DEFAULTS):
        try:
            chosen = given.get(option, build.options[option])
            build.options[option] = convert(option, chosen, build.dark_ma() + _LEAST_LIGHT_MA)
        except ValueError as allowed:
            complain(option, f"must be {allowed}")


def convert(option: str, given: object, least_supply_ma: int) -> "Any":
    """Return the option's value, or raise a ValueError that says what is allowed."""
    _, converter, complaint = _rows(least_supply_ma)[option]
    value = None if given is None else converter(str(given).strip())
    if value is None:
        raise ValueError(complaint)
    return value
