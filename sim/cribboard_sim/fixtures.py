"""pytest fixtures for testing firmware. Installing cribboard makes them available everywhere."""

import difflib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

if TYPE_CHECKING:
    from cribboard_sim.bench import Bench


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--record-boards", action="store_true", help="record cribboard's screens and tracks again"
    )


@pytest.fixture
def boot() -> Iterator[Callable[..., "Bench"]]:
    """Powers a board on. Takes the arguments of `Bench`."""
    from cribboard_sim.bench import Bench  # late, so that other projects' tests do not pay for it

    benches: list[Bench] = []

    def boot(*arguments: Any, **options: Any) -> Bench:
        benches.append(Bench(*arguments, **options))
        return benches[-1]

    yield boot
    for bench in benches:
        bench.power_off()


@pytest.fixture
def recorded(request: pytest.FixtureRequest) -> Iterator[Callable[["Bench", str], None]]:
    """Notes what a board shows. At the end, the notes must match the test's file in recorded/."""
    views: list[str] = []

    def note(bench: "Bench", caption: str) -> None:
        screen = [f"|{line:<21}|" for line in bench.screen().split("\n")] if bench.screen() else []
        tracks = bench.tracks().split("\n")
        rows = max(len(screen), len(tracks))
        screen, tracks = screen + [""] * (rows - len(screen)), tracks + [""] * (rows - len(tracks))
        lines = [
            f"{left:<23}  {right}".rstrip() for left, right in zip(screen, tracks, strict=True)
        ]
        views.append("\n".join([f"# {caption}", *lines, ""]))

    yield note
    name = request.node.name.removeprefix("test_").replace("[", ".").rstrip("]")
    _compare(
        request.path.parent / "recorded" / f"{name}.txt",
        "\n".join(views),
        request.config.getoption("--record-boards"),
    )


def _compare(path: Path, seen: str, record: bool) -> None:
    if record:
        path.parent.mkdir(exist_ok=True)
        path.write_text(seen, encoding="utf-8", newline="\n")
    expected = path.read_text(encoding="utf-8") if path.exists() else ""
    if seen != expected:
        diff = difflib.unified_diff(
            expected.split("\n"), seen.split("\n"), path.name, "now", lineterm=""
        )
        pytest.fail(
            "\n".join([*diff, "If this is meant, run pytest --record-boards."]), pytrace=False
        )
