"""The build that the drive's files describe, with a safe default for each mistake in them."""

import os

from cribboard.config import options
from cribboard.config.checks import Checker
from cribboard.config.files import (
    CHOSEN,
    LARGEST_FILE,
    NAMES,
    PREFIX,
    SETTINGS,
    UnreadableError,
    decode,
    parse_json,
    read_settings,
)
from cribboard.config.parts import read_build

if False:  # for the type checker
    from typing import Any

    from cribboard.build import Build
    from cribboard.config.checks import GpioOf


def load(gpio_of: "GpioOf") -> "Build":
    default = "pico" if gpio_of("EXTERNAL_NEOPIXELS") is None else "feather"
    problems: list[str] = []
    settings: dict[str, str] = {}
    set_in: dict[str, str] = {}  # the file that each setting came from
    for source in (CHOSEN, NAMES, SETTINGS):  # The last one wins.
        found = _settings_in(source, problems)
        if "board" in found and "board" in settings:
            _warn_of_another_build(settings["board"], found["board"], problems)
        for option in found:
            settings[option], set_in[option] = found[option], source

    def complain(option: str, complaint: str) -> None:
        problems.append(f"{set_in.get(option, SETTINGS)}: {PREFIX}{option.upper()} {complaint}")

    file = _board_file(_stem(settings.get("board", default)))
    data = None
    try:
        data = parse_json(_read(file))
    except OSError:
        complain("board", "must name a file in boards/: " + _builds())
    except UnreadableError as error:
        problems.append(f"{file}: {error}")
    except (ValueError, RuntimeError):
        problems.append(f"{file}: the file must be valid JSON")
    else:
        data = data or {}  # None stands for a file that could not be read.

    build = _sound_build(file, data, gpio_of, default, problems)
    options.apply(build, settings, complain)
    build.problems = problems
    return build


def _sound_build(
    file: str, data: "Any", gpio_of: "GpioOf", default: str, problems: list[str]
) -> "Build":
    check = Checker(gpio_of)
    build = read_build(file, data, check)
    if not check.mistakes:
        return build
    from cribboard.config.built_in import board_data, with_sound_parts

    if data is None:
        data = board_data(default)
    else:
        problems += [f"{file}: {mistake}" for mistake in check.mistakes]
    mended = with_sound_parts(file, data, gpio_of, default)
    mended.options = build.options
    return mended


def _read(file: str) -> str:
    if os.stat("/" + file)[6] > LARGEST_FILE:
        raise UnreadableError(f"the file must be at most {LARGEST_FILE // 1024} KB")
    with open("/" + file, "rb") as opened:
        return decode(opened.read())


def _settings_in(file: str, problems: list[str]) -> dict[str, str]:
    try:
        return read_settings(_read(file), problems, file)
    except OSError:
        pass
    except UnreadableError as error:
        problems.append(f"{file}: {error}")
    return {}


def _stem(name: str) -> str:
    name = name.lower()
    return name[:-5] if name.endswith(".json") else name


def _board_file(name: str) -> str:
    """A maker's own file may be in the drive's root, where no dragged folder can replace it."""
    for file in (f"boards/{name}.json", f"{name}.json"):
        try:
            os.stat("/" + file)
            break
        except OSError:
            pass
    return file


def _warn_of_another_build(installed: str, setting: str, problems: list[str]) -> None:
    """A maker's own file has no zip, so any zip may update it. A shipped build has its own."""
    if _stem(installed) == _stem(setting):
        return
    from cribboard.config.built_in import SHIPPED

    if _stem(setting) in SHIPPED.split():
        advice = f"Delete it to use {installed}, or install {setting}"
        problems.append(f"{SETTINGS}: {PREFIX}BOARD keeps this build {setting}. {advice}")


def _builds() -> str:
    try:
        files = os.listdir("/boards")
    except OSError:
        files = []
    # macOS leaves a hidden `._` twin beside each file.
    return ", ".join(sorted([f[:-5] for f in files if f.endswith(".json") and f[0] != "."]))
