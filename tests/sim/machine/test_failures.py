"""A failure explains itself: the warning, the report, the debugger and coverage."""

import bdb
import os
import re
import shutil
import subprocess
import sys
import threading
import tomllib
from pathlib import Path

import coverage
import pytest

from cribboard_sim import sources
from cribboard_sim.machine import debugger
from serving import session_of

pytest_plugins = ["pytester"]

MANUAL = (sources.ROOT / "docs/simulator.md").read_text(encoding="utf-8")
WARNING = "cribboard_sim.fixtures.FirmwareWarning"
TESTS = """
CRASH = {"code.py": "import time\\ntime.sleep(1)\\nraise KeyError('oops')"}
DOT = '''
import board
bus = board.STEMMA_I2C()
bus.try_lock()
bus.writeto(0x3C, bytes([0, 0xA1, 0xC8, 0xAF]))
bus.writeto(0x3C, bytes([0x40, 0, 0, 1]))
print("a dot")
'''

def test_unread(boot):
    boot(files=CRASH).wait(1000)

def test_read_too_soon(boot):
    board = boot(files=CRASH)
    assert not board.tracebacks
    board.wait(1000)

def test_read(boot):
    board = boot(files=CRASH)
    board.wait(1000)
    assert board.tracebacks

def test_fails(boot):
    ours, other = boot(), boot(files={"code.py": DOT})
    ours.press("side1")
    ours.settle()
    assert ours.front_peg(1) == 99
"""


@pytest.fixture
def run_tests(pytester, monkeypatch):
    monkeypatch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
    pytester.makepyfile(TESTS)
    return lambda *options: pytester.runpytest("-p", "cribboard_sim.fixtures", *options)


def test_a_crash_that_a_test_never_read_is_a_warning(run_tests):
    result = run_tests("-k", "not fails", "-W", "ignore", "-W", f"always::{WARNING}")
    result.assert_outcomes(passed=3, warnings=2)
    result.stdout.fnmatch_lines(["*::test_unread", "*crashed once*", "*raise KeyError('oops')"])


def test_the_manuals_line_makes_that_warning_a_failure(run_tests, pytester, pytestconfig):
    (line,) = re.findall(r"```toml\n(.*?)```", MANUAL, re.DOTALL)
    (ours,) = tomllib.loads(line)["filterwarnings"]
    assert ours in pytestconfig.getini("filterwarnings")
    pytester.makepyprojecttoml("[tool.pytest.ini_options]\n" + line)
    run_tests("-k", "not fails").assert_outcomes(passed=1, failed=2)


def test_a_failed_tests_report_shows_each_board(run_tests):
    run_tests("-k", "test_fails").stdout.fnmatch_lines(
        [
            "*front_peg*<pico board at *",
            "*Board 1: *",
            "|Red*Blue|  1   1 R....*",
            "peg 1 1",
            "*Board 2: *",
            "|\u2800\u2801\u2800*|",
            "a dot",
        ]
    )


def test_a_stuck_loop_is_ended_with_a_traceback_through_the_real_files(boot, tmp_path):
    (tmp_path / "code.py").write_text("import spin", encoding="utf-8")
    (tmp_path / "spin.py").write_text("n = 1\nwhile n: n = 2", encoding="utf-8")
    board = boot(drive=tmp_path, on=False)
    board.machine.hang_seconds = 0.1
    board.power_on()
    (traceback,) = board.tracebacks
    files = re.findall(r'File "(.*)", line', traceback)
    assert files == [str(tmp_path.resolve() / name) for name in ("code.py", "spin.py")]
    assert "while n: n = 2" in traceback and "never sleeps" in traceback


def test_coverage_measures_the_real_files(boot, tmp_path):
    code = tmp_path.resolve() / "code.py"
    code.write_text("if __file__:\n    import text\nelse:\n    a = 2\n", encoding="utf-8")
    measuring = coverage.Coverage(
        data_file=None, config_file=False, include=[str(code), "*/text.py"]
    )
    with measuring.collect():
        boot(drive=tmp_path, files={"text.py": "b = 1"}).power_off()
    assert measuring.get_data().measured_files() == {str(code)}
    assert measuring.analysis(str(code))[1:3] == ([1, 2, 4], [4])


def stopping_with(visit, monkeypatch):
    class Debugger(bdb.Bdb):
        def user_line(self, frame):
            visit(self, frame)

    monkeypatch.setattr(sys, "breakpointhook", lambda: Debugger().set_trace(sys._getframe(1)))


def test_the_clock_and_the_hang_detector_wait_for_a_debugger(boot, monkeypatch):
    board = boot(files={"code.py": "import time\nbreakpoint()\nprint(time.monotonic())"}, on=False)
    looks, has_stopped = threading.Semaphore(0), debugger.has_stopped

    def linger(session, frame):
        for _ in range(4):
            looks.acquire(timeout=30)
        session.set_continue()

    stopping_with(linger, monkeypatch)
    monkeypatch.setattr(debugger, "has_stopped", lambda it: looks.release() or has_stopped(it))
    board.machine.hang_seconds = 0.05
    board.power_on()
    assert board.console == "0.0\nCode done running.\n"


def test_quitting_the_debugger_ends_a_test_but_not_the_page(boot, monkeypatch, tmp_path):
    stopping_with(lambda session, frame: session.set_quit(), monkeypatch)
    (tmp_path / "code.py").write_text("breakpoint()\nprint('on')", encoding="utf-8")
    with pytest.raises(bdb.BdbQuit):
        boot(drive=tmp_path)
    with session_of("pico", tmp_path / "flash", tmp_path) as session:
        assert session.state["caption"]["asking"] == "The board is switched off"


def test_the_manuals_walk_passes_outside_the_checkout_and_can_be_debugged(tmp_path):
    """A built wheel stands in for the walk's `pip install`, which would need the network."""
    build = [sys.executable, "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=sources.ROOT, check=True, capture_output=True)
    site, empty = tmp_path / "site", tmp_path / "empty"
    shutil.unpack_archive(next(tmp_path.glob("*.whl")), site, "zip")
    empty.mkdir()
    walk = MANUAL.split("\n## ")[1]
    for name, text in re.findall(r"Save this as `(.*?)`.*?```python\n(.*?)```", walk, re.DOTALL):
        (empty / name).write_text(text, encoding="utf-8")
    _, command = re.findall(r"```sh\n(.*?)\n```", walk, re.DOTALL)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])

    def output_of(command, typed=""):
        environment = os.environ | {"PYTHONPATH": str(site), "PATH": path}
        how = {"cwd": empty, "env": environment, "capture_output": True, "encoding": "utf-8"}
        return subprocess.run(command, shell=True, input=typed, timeout=120, **how).stdout

    assert " 1 passed in " in output_of(command)

    # `python -m` puts the folder, and so a code.py that hides Python's own, on the path.
    code = (empty / "code.py").read_text(encoding="utf-8")
    stopping = code.replace("score = 0", "score = 0\nbreakpoint()")
    (empty / "code.py").write_text(stopping, encoding="utf-8")
    session = output_of("python -m pytest", "where\np len(pixels)\ncontinue\n")
    assert "(Pdb) 242" in session and " 1 passed in " in session
    for place in (f"> {empty.resolve() / 'code.py'}(", str(site / "cribboard_sim")):
        assert place.lower() in session.lower()  # On Windows, pdb prints paths in lower case.
