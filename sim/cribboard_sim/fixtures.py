"""pytest fixtures for testing firmware. Installing cribboard makes them available everywhere."""

import difflib
import warnings
from collections.abc import Callable, Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pytest

from cribboard_sim.errors import InputError
from cribboard_sim.machine import debugger

if TYPE_CHECKING:
    from cribboard_sim.bench import Bench

_BENCHES = pytest.StashKey[list["Bench"]]()


class FirmwareWarning(UserWarning):
    """The firmware raised an exception, and the test did not look at it."""


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption(
        "--record-boards", action="store_true", help="record cribboard's screens and tracks again"
    )
    parser.addoption(
        "--circuitpython", metavar="FILE", help="boot each board on this UF2 image of CircuitPython"
    )


@pytest.hookimpl(tryfirst=True)
def pytest_configure(config: pytest.Config) -> None:
    if config.pluginmanager.has_plugin("debugging"):  # It is about to import pdb.
        debugger.load_pythons_own_code_module()
    if given := config.getoption("--circuitpython"):
        from cribboard_sim.exact import image, node

        # A test may change the folder. What is missing gets one line, and not one for each test.
        config.option.circuitpython = config.invocation_params.dir / Path(given).expanduser()
        try:
            image.load(given)
            node.library()
        except InputError as error:
            raise pytest.UsageError(error) from None


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call(item: pytest.Item) -> Generator[None]:
    """Warns within the call, so that where the warning is an error, the test itself fails."""
    __tracebackhide__ = True
    yield
    for bench in item.stash.get(_BENCHES, []):
        if not bench.tracebacks_were_read and (tracebacks := bench.tracebacks):
            times = "once" if len(tracebacks) == 1 else f"{len(tracebacks)} times"
            summary = f"The firmware of {bench!r} crashed {times}, and the test did not read"
            message = "\n".join([f"{summary} `tracebacks`.\n", *dict.fromkeys(tracebacks)])
            line = (item.location[1] or 0) + 1
            warnings.warn_explicit(message, FirmwareWarning, str(item.path), line)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(
    item: pytest.Item,
) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    outcome = yield
    if outcome.failed:
        for number, bench in enumerate(item.stash.get(_BENCHES, []), 1):
            from cribboard_sim import report

            outcome.sections.append((f"Board {number}: {bench!r}", report.state(bench)))
    return outcome


@pytest.fixture
def boot(request: pytest.FixtureRequest) -> Iterator[Callable[..., "Bench"]]:
    """Powers a board on. Takes the arguments of `Bench`."""
    from cribboard_sim.bench import Bench  # late, so that other projects' tests do not pay for it

    benches: list[Bench] = request.node.stash.setdefault(_BENCHES, [])

    def boot(*arguments: Any, on: bool = True, **options: Any) -> Bench:
        options.setdefault("circuitpython", request.config.getoption("--circuitpython"))
        bench = Bench(*arguments, on=False, **options)
        benches.append(bench)  # first, so that one that fails to start is reported and stopped
        if on:
            bench.power_on()
        return bench

    yield boot
    while benches:
        benches.pop().power_off()


@pytest.fixture
def recorded(request: pytest.FixtureRequest) -> Iterator[Callable[["Bench", str], None]]:
    """Notes what a board shows. At the end, the notes must match the test's file in recorded/."""
    from cribboard_sim import report

    views: list[str] = []

    def note(bench: "Bench", caption: str) -> None:
        lines = report.side_by_side(bench.screen(), bench.tracks())
        views.append("\n".join([f"# {caption}", *lines, ""]))

    yield note
    record = request.config.getoption("--record-boards")
    _compare(_recording(request.node), "\n".join(views), record)


def _recording(test: pytest.Function) -> Path:
    """Tests of one name are told apart by their classes, and if need be by their files."""
    folder = test.path.parent / "recorded"
    name = test.name.removeprefix("test_").replace("[", ".").rstrip("]")
    owners = [node.name for node in test.listchain() if isinstance(node, pytest.Class)]
    if _has_namesake_in_another_file(test):
        owners.insert(0, test.path.stem)
    return folder / ".".join([name.replace("/", "%2F"), *owners, "txt"])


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
