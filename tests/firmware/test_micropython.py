"""Desktop-only Python cannot slip into the firmware."""

import json
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from cribboard_sim import sources
from drives import put
from helpers import needs, play, precompiled
from oracle import RandomGame
from workshop.script import ScriptingBench

HEAP = "340K"  # a little over twice a Pico's, since this build's words are twice as wide
SOURCES = {name: path for name, path in sources.firmware_files().items() if name.endswith(".py")}


@pytest.mark.parametrize("form", ["source", "precompiled"])
def test_every_module_imports_and_games_play_under_micropython(tmp_path, form):
    micropython = needs(shutil.which("micropython"), "micropython on PATH")
    refereed = RandomGame(random.Random(0), "partners")
    with ScriptingBench() as bench:
        play(bench, "game pegboard / peg 1 2 / claim 20 / count 2 5 5 5 J 5 nobs / peg 1 90 / undo")
        bench.mark("game")
        play(bench, refereed.text)
        bench.mark("game")
    (tmp_path / "script").write_text(bench.script, encoding="utf-8")
    modules = [
        name[4:-3].replace("/", ".")
        for name in SOURCES
        if "hardware" not in name and "__" not in name
    ]
    root = sources.ROOT
    if form == "precompiled":
        root = put(tmp_path, {name: b"M" + mpy[1:] for name, mpy in precompiled().items()})
        shutil.copytree(sources.BOARDS, root / "boards")
    program = Path(__file__).with_name("on_micropython.py")
    command = [
        micropython,
        "-X",
        f"heapsize={HEAP}",
        program,
        root,
        tmp_path / "script",
        *modules,
    ]
    done = subprocess.run(command, capture_output=True, text=True, encoding="utf-8")
    assert done.returncode == 0, done.stdout + done.stderr
    assert list(map(json.loads, done.stdout.splitlines())) == [[11, 20], refereed.scores]
