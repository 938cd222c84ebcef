"""The build that the drive's files describe, with a safe default for each mistake in them."""

import os

from cribboard.config import options
from cribboard.config.checks import Pins
from cribboard.config.files import LARGEST_FILE, PREFIX, decode, parse_json, read_settings
from cribboard.config.parts import read_build

if False:  # for the type checker
    from typing import Any

    from cribboard.build import Build
    from cribboard.config.checks import GpioOf


def _read(path: str) -> str:
    if os.stat(path)[6] > LARGEST_FILE:
        raise ValueError(f"must be at most {LARGEST_FILE // 1024} KB")
    with open(path, "rb") as file:
        return decode(file.read())


def _builds() -> str:
    try:
        files = os.listdir("/boards")
    except OSError:
        files = []
    # macOS leaves a hidden `._` twin beside each file.
    return ", ".join(sorted([f[:-5] for f in files if f.endswith(".json") and f[0] != "."]))


def load(gpio_of: "GpioOf") -> "Build":
    default = "pico" if gpio_of("EXTERNAL_NEOPIXELS") is None else "feather"

    def built_in() -> "Any":
        from cribboard.config.built_in import board_data

        return board_data(default)

    problems: list[str] = []
    settings = {}
    try:
        settings = read_settings(_read("/settings.toml"), problems)
    except OSError:
        pass
    except ValueError as error:
        problems.append(f"settings.toml: the file {error}")

    name = settings.get("board", default).lower()
    file = "boards/" + (name if name.endswith(".json") else name + ".json")
    try:
        data = parse_json(_read("/" + file))
    except OSError:
        problems.append(f"settings.toml: {PREFIX}BOARD must name a file in boards/: {_builds()}")
        data = built_in()
    except (ValueError, RuntimeError):
        problems.append(f"{file}: the file must be valid JSON, at most {LARGEST_FILE // 1024} KB")
        data = built_in()

    build = read_build(file, data, Pins(gpio_of), built_in)
    build.problems = problems + build.problems
    options.apply(build, settings, lambda option: "settings.toml: " + PREFIX + option.upper())
    return build
