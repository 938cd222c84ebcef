"""The `._` twins that macOS puts beside files and folders on a FAT drive."""

import os
import shutil
from pathlib import Path
from types import SimpleNamespace

import pytest

from cribboard_sim import sources
from cribboard_sim.errors import InputError
from cribboard_sim.install.plan import install
from drives import LOOP, circuitpy_drive, contents, put

TWIN = b"\0\5\x16\7".ljust(4096, b"\0")


def add_twin(path):
    Path(path).with_name("._" + Path(path).name).write_bytes(TWIN)


def twins(drive):
    return {name for name in contents(drive) if "._" in name}


def test_ours_are_removed_as_each_file_is_written(tmp_path, small, monkeypatch):
    drive = put(circuitpy_drive(tmp_path), {"._notes.txt": TWIN})
    replace, mkdir, seen = os.replace, os.mkdir, []
    monkeypatch.setattr(os, "replace", lambda old, new: (replace(old, new), add_twin(new)))
    monkeypatch.setattr(os, "mkdir", lambda path, mode: (mkdir(path, mode), add_twin(path)))
    install(drive, source=True, progress=lambda *_: seen.append(twins(drive)))
    assert len(seen) > 5 and all(found == {"._notes.txt"} for found in seen)


def test_those_of_an_earlier_install_go_and_their_room_counts(tmp_path, small, monkeypatch):
    older = sources.program_files() | {"lib/cribboard/old/gone.py": small / LOOP}
    with monkeypatch.context() as earlier:
        earlier.setattr(sources, "program_files", lambda: older)
        install(tmp_path)
    put(small, {LOOP: "# a later release\n" * 500})
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
    with pytest.raises(InputError, match="too full"):
        install(tmp_path)

    for path in list(tmp_path.rglob("*")):
        add_twin(path)
    install(tmp_path)
    assert twins(tmp_path) == {"._boards", "._lib", "._settings.toml"}
    assert not (tmp_path / "lib/cribboard/old").exists()
