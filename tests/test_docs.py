"""What is generated has not drifted from its source, and the docs' examples work."""

import re
from pathlib import Path

import pytest

from cribboard.config.files import PREFIX
from cribboard.config.options import DEFAULTS
from cribboard_sim import sources
from cribboard_sim.records import reader
from workshop import font, wiring

DOCS = [*sources.ROOT.glob("*.md"), *(sources.ROOT / "docs").glob("*.md")]


@pytest.mark.parametrize(("maker", "command"), [(font, "make font"), (wiring, "make pictures")])
def test_generated_files_are_up_to_date(maker, command):
    for path, content in maker.files().items():
        assert path.read_bytes() == content, f"{path.name} is stale: run `{command}`"


def test_every_link_leads_somewhere():
    for doc in DOCS:
        for target, heading in re.findall(
            r"\]\((?!http)([^)#]*)#?([^)]*)\)", doc.read_text(encoding="utf-8")
        ):
            path = doc.parent / target if target else doc
            assert path.exists(), f"{doc.name}: {target}"
            if heading:
                titles = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
                assert heading in [
                    re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in titles
                ], f"{doc.name}: {target}#{heading}"


def test_every_setting_is_documented():
    manual = (sources.ROOT / "docs/settings.md").read_text(encoding="utf-8")
    assert all(PREFIX + option.upper() in manual for option in DEFAULTS)


def test_the_example_records_are_sound():
    examples = re.findall(
        r"```\n(game .*?)```",
        (sources.ROOT / "docs/records.md").read_text(encoding="utf-8"),
        re.DOTALL,
    )
    assert len(examples) == 2 and all(reader.parse(text).steps for text in examples)


def test_the_example_test_passes(boot):
    manual = (sources.ROOT / "docs/simulator.md").read_text(encoding="utf-8")
    (example,) = re.findall(r"```python\n(def test.*?)```", manual, re.DOTALL)
    scope = {}
    exec(example, scope)
    scope["test_a_peg_survives_a_power_cut"](boot)


def test_no_recording_has_outlived_its_test():
    recordings = list(Path(__file__).parent.rglob("recorded/*.txt"))
    assert recordings
    for path in recordings:
        tests = "".join(
            test.read_text(encoding="utf-8") for test in path.parent.parent.glob("test_*.py")
        )
        assert f"def test_{path.name.split('.')[0]}(" in tests, path
