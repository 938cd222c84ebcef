"""What `cribboard install` writes, and on which boards."""

import ctypes
import errno
import json
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from cribboard.config.files import read_settings
from cribboard.config.options import DEFAULTS
from cribboard_sim import cli, sources
from cribboard_sim.errors import InputError
from cribboard_sim.install import circuitpy, settings
from cribboard_sim.install.plan import install
from drives import backups, circuitpy_drive, contents, put, settings_of
from helpers import board_data


def test_what_it_writes_boots_and_code_py_comes_last(boot, tmp_path):
    has_code = []
    install(
        tmp_path, "keypad", progress=lambda *_: has_code.append(Path(tmp_path, "code.py").exists())
    )
    assert has_code.index(True) == len(has_code) - 1 == len(contents(tmp_path)) - 2
    board = boot("keypad", on=False)
    board.machine.files = lambda: contents(tmp_path)
    board.power_on()
    board.press("7", "side1")
    assert (board.status()["scores"], board.status()["problems"]) == ([7, 0], [])


def test_the_command_shows_progress_and_takes_source(tmp_path, small, capsys):
    assert cli.main(["install", "--source", str(circuitpy_drive(tmp_path))]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert lines[0] == "Copying: 10% 20% 30% 40% 50% 60% 70% 80% 100%"
    assert "The firmware is source files, as you asked." in lines


def test_a_new_drive_gets_help_for_every_setting_and_no_backup(tmp_path, small, monkeypatch):
    options = DEFAULTS | {"motto": ""}
    monkeypatch.setattr(settings, "DEFAULTS", options)
    install(circuitpy_drive(tmp_path))
    assert not backups(tmp_path)
    switched_on = settings_of(tmp_path).replace("# CRIB_", "CRIB_")
    wanted = {f"CRIB_{option.upper()}": value for option, value in options.items()}
    assert tomllib.loads(switched_on) == wanted | {"CRIB_BOARD": "pico"}
    assert read_settings(switched_on, []).keys() == {"board", *DEFAULTS}


@pytest.mark.parametrize(
    "line", ['crib_board="pico"', '"CRIB_BOARD" = "pico"', "\ufeffCRIB_BOARD pico"]
)
def test_choosing_a_board_replaces_its_line_and_reports_mistakes(tmp_path, small, line):
    put(tmp_path, {"settings.toml": f"# CRIB_BOARD = 1\n{line}\nCRIB_SUPLY = 9\n"})
    assert "needs fixing: settings.toml: CRIB_SUPLY is unknown" in "".join(
        install(tmp_path, "knob")
    )
    saved = settings_of(tmp_path)
    assert saved == 'CRIB_BOARD = "knob"\n# CRIB_BOARD = 1\nCRIB_SUPLY = 9\n'


def test_a_makers_own_board_file_goes_on_the_drive_and_stays_chosen(tmp_path, small):
    put(tmp_path, {"My Board.json": json.dumps(board_data())})
    install(tmp_path / "drive", str(tmp_path / "My Board.json"))
    assert "the my-board build" in "".join(install(tmp_path / "drive"))
    (tmp_path / "drive/boards/my-board.json").rename(tmp_path / "drive/my-board.json")
    assert "the my-board build" in "".join(install(tmp_path / "drive"))
    (tmp_path / "drive/my-board.json").unlink()
    with pytest.raises(InputError, match="names the board 'my-board', but there is no"):
        install(tmp_path / "drive")


@pytest.mark.parametrize(
    ("board_id", "chip", "build", "untried"),
    [
        ("raspberry_pi_pico2", "rp2350a", "pico", False),
        ("adafruit_feather_rp2040_prop_maker", "rp2040", "feather", False),
        ("raspberry_pi_pico2_w", "rp2350a", "pico", True),
        ("vcc_gnd_yd_rp2040", "rp2040", "pico", True),
        ("waveshare_rp2040_zero", "rp2040", "pico", True),
        ("not_made_yet", "rp2350b", "pico", True),
    ],
)
def test_any_rp2_board_with_the_pins_installs(tmp_path, small, board_id, chip, build, untried):
    report = "".join(install(circuitpy_drive(tmp_path, "10.2.1", board_id, chip)))
    assert f"Installed the {build} build" in report
    assert ("untried" in report) == untried


@pytest.mark.parametrize(
    ("version", "board_id", "chip", "cause"),
    [
        ("8.2.10", "raspberry_pi_pico", "rp2040", "needs 9.2.0 or later"),
        ("9.2.0", "waveshare_rp2350_plus", "rp2350", "needs 9.2.1 or later"),
        ("10.2.1", "adafruit_qtpy_esp32s3", "ESP32S3", "not supported: only an RP2040 or RP2350"),
        ("10.2.1", "raspberry_pi_pico_w", "rp2040", "too little memory.*plain Pico's UF2.*untried"),
        ("10.2.1", "adafruit_qtpy_rp2040", "rp2040", "choose with --board: .* not GP2"),
        ("10.2.1", "adafruit_feather_rp2040_prop_maker", "rp2040", "choose with --board"),
        ("ten", "raspberry_pi_pico", "rp2040", "names no CircuitPython version"),
    ],
)
def test_the_wrong_circuitpython_or_controller_is_refused(tmp_path, version, board_id, chip, cause):
    before = contents(circuitpy_drive(tmp_path, version, board_id, chip))
    with pytest.raises(InputError, match=cause):
        install(tmp_path, "pico")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("version", ["9.2.2", "9.2.3", "9.2.4"])
def test_two_knobs_are_refused_where_they_would_hang(tmp_path, version):
    before = contents(circuitpy_drive(tmp_path, version))
    with pytest.raises(InputError, match=f"two knobs.* {version}: update the board to 9.2.5"):
        install(tmp_path, "duo")
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("version", "build"), [("9.2.1", "duo"), ("9.2.5", "duo"), ("9.2.3", "knob")]
)
def test_other_pairings_of_knobs_and_versions_install(tmp_path, small, version, build):
    report = install(circuitpy_drive(tmp_path, version), str(sources.ROOT / f"boards/{build}.json"))
    assert f"Installed the {build} build" in "".join(report)


def test_it_is_the_edited_board_file_that_must_fit_the_controller(tmp_path, small):
    edited = board_data() | {"controller": "rp2040-zero", "power_pin": "GP29"}
    for board_id in ("waveshare_rp2040_zero", "raspberry_pi_pico"):
        circuitpy_drive(tmp_path / board_id, board_id=board_id)
        put(tmp_path / board_id, {"boards/pico.json": json.dumps(edited)})
    assert "Kept your edited boards/pico.json." in install(tmp_path / "waveshare_rp2040_zero")
    with pytest.raises(InputError, match="not GP29"):
        install(tmp_path / "raspberry_pi_pico")


def test_a_full_drive_is_refused_before_anything_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=50_000))
    with pytest.raises(InputError, match=r"too full: \d+ KB needed, 48 KB free"):
        install(tmp_path)
    assert not contents(tmp_path)


def windows_error(code, *files):
    error = PermissionError(errno.EACCES, "Forbidden", files[0], None, *files[1:])
    error.winerror = code
    return error


@pytest.mark.parametrize(
    ("error", "said"),
    [
        (OSError(errno.EROFS, "Read-only file system"), "is read-only"),
        (windows_error(19, "lib"), "is read-only"),
        (PermissionError(errno.EACCES, "Forbidden", "cribboard.tmp"), "is read-only"),
        (windows_error(5, "cribboard.tmp", "code.py"), "^code.py is in use by another program"),
        (windows_error(32, "cribboard.tmp"), "^cribboard.tmp is in use by another program"),
        (PermissionError(errno.EACCES, "Forbidden", "code.py"), "^code.py is in use"),
        (OSError(errno.EIO, "Input/output error", "code.py"), "^code.py: Input/output error"),
    ],
)
def test_a_read_only_drive_is_told_from_a_file_that_is_held(
    tmp_path, small, monkeypatch, error, said
):
    def refuse(*_):
        raise error

    monkeypatch.setattr(os, "replace", refuse)
    with pytest.raises(InputError, match=said):
        install(tmp_path)


def test_a_folder_that_had_to_be_created_is_mentioned(tmp_path, small):
    folder = tmp_path / "media/CIRCUTPY"
    assert install(folder)[0] == f"Created the folder {folder}, which did not exist."
    assert "Created" not in "".join(install(folder))
    with pytest.raises(InputError, match="is not a drive or a folder"):
        install(folder / "code.py")


@pytest.mark.parametrize(
    "mount",
    ["media/me/CIRCUITPY", "run/media/me/CIRCUITPY", "Volumes/CIRCUITPY 1", "media/me/CRIB"],
)
def test_one_drive_is_found_and_none_or_two_are_explained(tmp_path, monkeypatch, mount):
    monkeypatch.setattr(circuitpy, "sys", SimpleNamespace(platform="linux"))
    with pytest.raises(InputError, match="no CIRCUITPY drive"):
        circuitpy.find(circuitpy.candidates(tmp_path))
    first = circuitpy_drive(tmp_path / mount)
    assert circuitpy.find(circuitpy.candidates(tmp_path)) == first
    circuitpy_drive(tmp_path / "mnt/CIRCUITPY")
    with pytest.raises(InputError, match="name the drive to install on"):
        circuitpy.find(circuitpy.candidates(tmp_path))


def test_the_bootloaders_drive_is_refused_whether_named_or_found(tmp_path, monkeypatch):
    monkeypatch.setattr(circuitpy, "sys", SimpleNamespace(platform="linux"))
    drive = put(tmp_path / "media/me/RP2350", {"INFO_UF2.TXT": "UF2 Bootloader v1.0"})
    for attempt in (lambda: install(drive), lambda: circuitpy.find(circuitpy.candidates(tmp_path))):
        with pytest.raises(InputError, match="Load CircuitPython first"):
            attempt()
    assert contents(drive).keys() == {"INFO_UF2.TXT"}


def test_installing_again_keeps_the_spare_and_mends_one_that_is_missing_or_short(tmp_path):
    install(tmp_path)
    spare, plug = tmp_path / sources.SPARE, tmp_path / (sources.SPARE + ".plug")
    blank = spare.read_bytes()
    for found, left in ((b"x" + blank, b"x" + blank), (b"short", blank), (None, blank)):
        spare.write_bytes(found) if found else spare.unlink()
        plug.write_bytes(b"left by a cut")
        install(tmp_path)
        assert spare.read_bytes() == left and not backups(tmp_path) and not plug.exists()


def test_every_install_converts_what_the_firmware_could_not_read(tmp_path, small):
    mine = {"settings.toml": 'CRIB_BOARD = "mine"', "boards/mine.json": json.dumps(board_data())}
    install(put(tmp_path, {name: text.encode("utf-16") for name, text in mine.items()}))
    assert {name: contents(tmp_path)[name].decode() for name in mine} == mine
    assert backups(tmp_path).keys() == {name + ".bak" for name in mine}


def test_on_windows_every_drive_letter_is_tried_with_dialogs_off(monkeypatch):
    calls = []
    kernel32 = SimpleNamespace(SetErrorMode=calls.append)
    with monkeypatch.context() as windows:
        windows.setattr(sys, "platform", "win32")
        windows.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
        windows.setattr(os.path, "isfile", lambda path: calls.append(str(path)[:2]))
        with pytest.raises(InputError, match="no CIRCUITPY drive"):
            circuitpy.find(circuitpy.candidates())
    assert (calls[:2], calls[-1]) == ([1, "D:"], "Z:")


def test_a_built_wheel_works_outside_the_checkout(tmp_path):
    build = [sys.executable, "-P", "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=sources.ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "site")
    (tmp_path / "game").write_text("game pegboard\npeg 1 8", encoding="utf-8")
    script = """if True:
        from cribboard_sim import cli
        from cribboard_sim import sources
        from cribboard_sim.web import server
        assert all("site" in path.parts for path in (sources.ROOT, sources.FIRMWARE))
        assert (sources.Path(server.__file__).parent / "page/index.html").exists()
        cli.main(["play", "--board", "knob", "game"]), cli.main(["install", "drive"])"""
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
    done = subprocess.run(
        [sys.executable, "-c", script],
        cwd=tmp_path,
        env=environment,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    assert "game: 8-0" in done.stdout, done.stderr
    assert contents(tmp_path / "drive").keys() >= sources.program_files().keys()
