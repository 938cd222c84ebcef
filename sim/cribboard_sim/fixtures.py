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
    record = request.config.getoption("--record-boards")
    _compare(_recording(request.node, record), "\n".join(views), record)


def _recording(test: pytest.Function, record: bool) -> Path:
    """Tests of one name are told apart by their classes, and if need be by their files."""
    folder = test.path.parent / "recorded"
    name = test.name.removeprefix("test_").replace("[", ".").rstrip("]")
    owners = [node.name for node in test.listchain() if isinstance(node, pytest.Class)]
    if _has_namesake_in_another_file(test):
        owners.insert(0, test.path.stem)
    own = folder / ".".join([name.replace("/", "%2F"), *owners, "txt"])
    by_name_alone = folder / f"{name}.txt"  # as version 1.0 recorded every test
    return own if record or own.exists() else by_name_alone


def _has_namesake_in_another_file(test: pytest.Function) -> bool:
    """Goes by the files, so that the answer does not depend on which tests were selected."""
    definition = f"def {test.originalname}(".encode()
    others = (path for path in test.path.parent.glob("*.py") if path != test.path)
    return any(definition in path.read_bytes() for path in others)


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
