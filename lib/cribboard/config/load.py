"""The build that the drive's files describe, with a safe default for each mistake in them."""

import os

from cribboard.config.build import Build
from cribboard.config.options import PREFIX, read_settings
from cribboard.config.text import LARGEST_FILE, decode, parse_json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any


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
    return ", ".join(sorted([file[:-5] for file in files if file.endswith(".json")]))


def load(default: str, is_pin: "Callable[[str], bool]") -> Build:
    """`default` names the shipped build that suits this controller."""

    def spare() -> "Any":
        return parse_json(_read(f"/lib/cribboard/spare/{default}.json"))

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
        data = spare()
    except (ValueError, RuntimeError):
        problems.append(f"{file}: the file must be valid JSON, at most {LARGEST_FILE // 1024} KB")
        data = spare()

    build = Build(file, data, is_pin, spare)
    build.problems = problems + build.problems
    build.set_options("settings.toml", settings, lambda option: PREFIX + option.upper())
    return build
