import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from cribboard_sim import sources
from cribboard_sim.errors import InputError
from cribboard_sim.install import circuitpy
from cribboard_sim.install.plan import MANIFEST, install
from helpers import board_data


def circuitpy_drive(path, version="10.2.1", board_id="raspberry_pi_pico"):
    path.mkdir(parents=True, exist_ok=True)
    (path / "boot_out.txt").write_text(
        f"Adafruit CircuitPython {version} on 2026-05-12; A board\r\nBoard ID:{board_id}\r\n"
    )
    return path


def contents(folder):
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*")
        if path.is_file()
    }


def test_what_it_writes_boots_and_code_py_comes_last(boot, tmp_path, monkeypatch):
    order, real_open = [], Path.open
    monkeypatch.setattr(
        Path,
        "open",
        lambda path, mode="r", *a, **k: (
            mode == "wb" and order.append(path.name),
            real_open(path, mode, *a, **k),
        )[1],
    )
    install(tmp_path, "keypad")
    assert order[-1] == "code.py"
    board = boot("keypad", on=False)
    board.machine.files = lambda: contents(tmp_path)
    board.power_on()
    board.press("7", "side1")
    assert (board.status()["scores"], board.status()["problems"]) == ([7, 0], [])


def test_an_upgrade_keeps_what_is_the_users_and_clears_what_is_stale(tmp_path):
    (tmp_path / "code.py").write_text("print('mine')")
    (tmp_path / "settings.toml").write_bytes(
        'WIFI = "café"\r\n[extra]\r\nx = 1\r\n'.encode("utf-16")
    )
    assert "Backed up your code.py as code.py.bak." in install(tmp_path, "knob")
    (tmp_path / "boards/knob.json").write_text(json.dumps(board_data("knob") | {"supply_ma": 900}))
    for stale in ("lib/cribboard/old/gone.py", "lib/theirs.py"):
        (tmp_path / stale).parent.mkdir(exist_ok=True)
        (tmp_path / stale).write_text("")

    report = install(tmp_path)
    assert "Kept your edited boards/knob.json." in report
    files = contents(tmp_path)
    assert files["settings.toml"].decode() == 'CRIB_BOARD = "knob"\nWIFI = "café"\n[extra]\nx = 1\n'
    assert files["code.py.bak"] == b"print('mine')" and "code.py.bak2" not in files
    assert b"900" in files["boards/knob.json"] and "lib/theirs.py" in files
    assert not (tmp_path / "lib/cribboard/old").exists()


def test_an_unedited_board_file_from_an_older_release_is_brought_up_to_date(tmp_path, monkeypatch):
    older = shutil.copytree(sources.BOARDS, tmp_path / "older")
    (older / "knob.json").write_text(json.dumps(board_data("knob")))
    with monkeypatch.context() as patched:
        patched.setattr(sources, "BOARDS", older)
        install(tmp_path / "drive")
    install(tmp_path / "drive")
    assert contents(tmp_path / "drive/boards") == contents(sources.BOARDS)


def test_reinstalling_leaves_the_chosen_board_alone_and_names_a_spoilt_one(tmp_path):
    install(tmp_path)
    (tmp_path / "boards/mine.v2.json").write_text(json.dumps(board_data()))
    (tmp_path / "settings.toml").write_text('CRIB_BOARD = "mine.v2"')
    (tmp_path / "boards/knob.json").write_text("{")
    (tmp_path / "lib/neopixel.py").write_text("mine")
    assert "knob.json: line 1: not valid JSON" in "".join(install(tmp_path))
    assert contents(tmp_path)["settings.toml"] == b'CRIB_BOARD = "mine.v2"'
    assert contents(tmp_path)["lib/neopixel.py.bak"] == b"mine"


def test_a_makers_own_board_file_goes_on_the_drive_and_stays_chosen(tmp_path):
    (tmp_path / "My Board.json").write_text(json.dumps(board_data()))
    install(tmp_path / "drive", str(tmp_path / "My Board.json"))
    (tmp_path / "drive" / MANIFEST).write_text("[1")
    assert "the my-board build" in "".join(install(tmp_path / "drive"))


@pytest.mark.parametrize(
    ("version", "board_id", "cause"),
    [
        ("8.2.10", "raspberry_pi_pico", "needs 9.2.0 or later"),
        ("9.2.0", "raspberry_pi_pico2", "needs 9.2.1 or later"),
        ("10.2.1", "adafruit_qtpy_esp32s3", "is adafruit_qtpy_esp32s3, which is not supported"),
        ("10.2.1", "adafruit_feather_rp2040_prop_maker", "choose with --board"),
    ],
)
def test_the_wrong_circuitpython_or_controller_is_refused(tmp_path, version, board_id, cause):
    with pytest.raises(InputError, match=cause):
        install(circuitpy_drive(tmp_path, version, board_id))
    assert list(contents(tmp_path)) == ["boot_out.txt"]


def test_a_full_drive_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=50_000))
    with pytest.raises(InputError, match=r"too full: \d+ KB needed, 48 KB free"):
        install(tmp_path)
    assert not contents(tmp_path)


def test_a_read_only_drive_is_named(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    monkeypatch.setattr(Path, "mkdir", refuse)
    with pytest.raises(InputError, match="is read-only"):
        install(tmp_path)


@pytest.mark.parametrize(
    "mount", ["media/me/CIRCUITPY", "run/media/me/CIRCUITPY", "Volumes/CIRCUITPY 1"]
)
def test_one_drive_is_found_and_none_or_two_are_explained(tmp_path, mount):
    with pytest.raises(InputError, match="no CIRCUITPY drive"):
        circuitpy.find(circuitpy.candidates(tmp_path))
    first = circuitpy_drive(tmp_path / mount)
    assert circuitpy.find(circuitpy.candidates(tmp_path)) == first
    circuitpy_drive(tmp_path / "mnt/CIRCUITPY")
    with pytest.raises(InputError, match="name the drive to install on"):
        circuitpy.find(circuitpy.candidates(tmp_path))


def test_on_windows_every_drive_letter_is_tried(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    letters = list(map(str, circuitpy.candidates()))
    assert (letters[0], letters[-1]) == ("D:\\", "Z:\\")


def test_a_built_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=sources.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "game").write_text("game pegboard\npeg 1 8")
    script = """if True:
        from cribboard_sim import cli
        from cribboard_sim import sources
        from cribboard_sim.web import server
        assert all("site" in path.parts for path in (sources.ROOT, sources.FIRMWARE))
        assert (server._PAGE / "index.html").exists()
        cli.main(["play", "--board", "knob", "game"]), cli.main(["install", "drive"])"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        text=True,
    )
    assert "game: 8-0" in done.stdout, done.stderr
    assert contents(tmp_path / "drive").keys() >= sources.program_files().keys()
