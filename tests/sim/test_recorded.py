"""The `recorded` fixture keeps a file for each test."""

import pytest

pytest_plugins = ["pytester"]

TEST = """
    def test_it(self, recorded):
        recorded(SimpleNamespace(screen=str, tracks=str), "{}")
"""


def module(*classes):
    tests = [f"class Test{name}:" + TEST.format(name) for name in classes]
    return "\n".join(["from types import SimpleNamespace", *tests])


def function(caption):
    return module() + "\n" + TEST.format(caption).strip().replace("self, ", "")


@pytest.fixture
def passes(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")

    def passes(*options):
        plugins = ("-p", "cribboard_sim.fixtures", "-p", "no:debugging")
        return pytester.runpytest(*plugins, *options).ret == pytest.ExitCode.OK

    return passes


def test_namesakes_in_two_classes_or_two_files_are_kept_apart(pytester, passes):
    pytester.makepyfile(test_a=module("One", "Two"), test_b=function("b"), test_c=function("c"))
    assert passes("--record-boards") and passes() and passes("test_a.py::TestTwo")
    names = sorted(path.name for path in (pytester.path / "recorded").iterdir())
    assert names == [
        "it.test_a.TestOne.txt",
        "it.test_a.TestTwo.txt",
        "it.test_b.txt",
        "it.test_c.txt",
    ]


def test_a_recording_that_is_missing_or_differs_fails_until_it_is_made_again(pytester, passes):
    pytester.makepyfile(test_a=function("now"))
    assert not passes()
    (pytester.mkdir("recorded") / "it.txt").write_text("# before\n\n", encoding="utf-8")
    assert not passes()
    assert passes("--record-boards") and passes()
