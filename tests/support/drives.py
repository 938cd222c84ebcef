"""Folders that stand in for a CIRCUITPY drive."""

import os
import shutil
from functools import cache

import pytest

from cribboard_sim import sources
from cribboard_sim.boards import boardfile

LOOP = "lib/cribboard/loop.py"
PRIVILEGE_NOT_HELD = 1314
_parse_once = cache(boardfile.parse)  # Checking a board file is a third of a small install's time.


def circuitpy_drive(path, version="10.2.1", board_id="raspberry_pi_pico", chip="rp2040"):
    """As CircuitPython leaves a new one."""
    banner = f"Adafruit CircuitPython {version} on 2026-05-12; A board with {chip}"
    put(
        path,
        {
            "boot_out.txt": f"{banner}\r\nBoard ID:{board_id}\r\n",
            "code.py": 'print("Hello World!")\n',
            "settings.toml": "",
        },
    )
    (path / "lib").mkdir(exist_ok=True)
    return path


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
    return folder


def link(path, target):
    """Windows lets only an administrator, or a machine in Developer Mode, make symbolic links."""
    try:
        path.symlink_to(target, target_is_directory=os.path.isdir(path.parent / target))
    except OSError as error:
        if getattr(error, "winerror", None) == PRIVILEGE_NOT_HELD:
            pytest.skip("needs the right to make symbolic links")
        raise


def settings_of(drive):
    return (drive / "settings.toml").read_text(encoding="utf-8")


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def backups(folder):
    return {name: data for name, data in contents(folder).items() if ".bak" in name}


def shrink_the_release(monkeypatch, folder):
    """One file of each kind, so that a test can afford many installs. Returns their folder."""
    names = ["lib/neopixel.py", LOOP, sources.SPARE, "boot.py", "safemode.py", "code.py"]
    real = sources.program_files()
    put(folder, {name: real[name].read_bytes() for name in names})
    (folder / "boards").mkdir()
    for build in ("pico", "knob", "feather"):
        shutil.copy(sources.BOARDS / f"{build}.json", folder / "boards")
    monkeypatch.setattr(sources, "program_files", lambda: {name: folder / name for name in names})
    monkeypatch.setattr(sources, "BOARDS", folder / "boards")
    monkeypatch.setattr(boardfile, "BOARDS", folder / "boards")
    monkeypatch.setattr(boardfile, "parse", _parse_once)
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    return folder
