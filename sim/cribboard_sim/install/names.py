"""The sides' names, as `--names` takes them."""

from cribboard.config import options
from cribboard_sim.errors import InputError


def split(typed: str) -> list[str]:
    names = [" ".join(name.split()) for name in typed.split(",")]
    if len(names) not in (2, 3) or not all(names):
        raise InputError(
            "--names takes two or three names with commas between, as in Ann,Bob. "
            "Put quotes round them all if there is a space"
        )
    return names


def parse(typed: str) -> dict[str, str]:
    """Return each name as the board will show it, by its option in settings.toml."""
    names = enumerate(split(typed), 1)
    return {f"name_{side}": _checked(f"name_{side}", name) for side, name in names}


def wins_taken_over(before: dict[str, str], given: dict[str, str]) -> list[str]:
    """Say what each new name inherits, since the notebook keeps wins by side."""
    lines = []
    for option, name in given.items():
        side, old_name = option.replace("name_", "side "), before.get(option)
        if name != old_name:
            whose = f"{old_name}'s wins, on {side}" if old_name else f"any wins of {side}"
            lines.append(f"{name} takes over {whose}.")
    hint = "Wins belong to a side. To change them, use Notebook in the board's menu."
    return [*lines, hint] if lines else []


def _checked(option: str, name: str) -> str:
    try:
        return str(options.convert(option, name, 0))
    except ValueError as allowed:
        raise InputError(f"--names: {name!r} must be {allowed}") from None
