"""`cribboard install --zip`."""

import ast
import io
import json
import zipfile

import pytest

from cribboard.config.files import CHOSEN
from cribboard_sim import cli, sources
from cribboard_sim.boards import boardfile
from cribboard_sim.install.archive import zipped
from cribboard_sim.install.plan import install
from drives import backups, circuitpy_drive, contents, put
from helpers import board_data, firmware_sources, precompiled

PICO_DRIVE, CLUSTER, TWIN = 1_028_608, 512, 4096


def files_of(archive):
    precompiled()
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        return {name: opened.read(name) for name in opened.namelist()}


def booted(boot, drive, build):
    """The quick machine cannot load .mpy files, so it is given only the drive's other files."""
    own = {name: data for name, data in contents(drive).items() if not name.startswith("lib/")}
    return boot(build, files=own)


def test_it_holds_what_the_installer_writes_and_no_settings(tmp_path):
    install(circuitpy_drive(tmp_path))
    other_builds = {f"boards/{name}.json" for name in boardfile.shipped() if name != "strip"}
    installed, files = contents(tmp_path), files_of(zipped("strip"))
    assert installed.keys() - files.keys() == {"boot_out.txt", "settings.toml", *other_builds}
    assert [name for name in files if files[name] != installed.get(name)] == [
        "lib/cribboard/installed.json",
        CHOSEN,
    ]
    assert list(files)[-1] == "code.py"


def test_it_selects_its_build_and_a_newer_one_keeps_names_and_settings(boot, tmp_path):
    drive = put(circuitpy_drive(tmp_path), files_of(zipped("keypad", {"name_1": "Zoë"})))
    put(drive, {"settings.toml": "CRIB_HOLD_MS = 700"})
    board = booted(boot, put(drive, files_of(zipped("keypad"))), "keypad")
    board.press("7", "side1")
    status = board.status()
    assert (status["scores"], status["names"]) == ([7, 0], ["Zoë", "Blue"])
    assert (status["hold_ms"], status["problems"]) == (700, [])


def test_the_installer_knows_a_zips_files_and_its_build(boot, tmp_path):
    drive = put(circuitpy_drive(tmp_path), files_of(zipped("keypad", {"name_1": "Zoë"})))
    assert "the keypad build" in "".join(install(drive, source=True))
    report = install(drive, "knob", names={"name_1": "Ann"})
    assert "Ann takes over Zoë's wins, on side 1." in report and not backups(drive)
    assert booted(boot, drive, "knob").status()["problems"] == []


def test_the_init_files_that_are_left_out_hold_only_a_docstring():
    for name, text in firmware_sources().items():
        if name.endswith("/__init__.py") and name.count("/") > 2:
            assert [type(node) for node in ast.parse(text).body] == [ast.Expr], name


def test_a_makers_own_board_file_goes_in(tmp_path):
    put(tmp_path, {"Mine.json": json.dumps(board_data())})
    files = files_of(zipped(str(tmp_path / "Mine.json")))
    assert b'"mine"' in files[CHOSEN] and json.loads(files["boards/mine.json"]) == board_data()


def test_it_fits_a_pico_with_a_macos_twin_for_every_file_and_folder():
    files = files_of(zipped("strip", {"name_1": "Ann"}))
    folders = {name.rpartition("/")[0] for name in files}
    in_files = sum(-(-len(data) // CLUSTER) * CLUSTER for data in files.values())
    entries = 2 * 3 * 32 * len(files) + CLUSTER * len(folders)  # A long name takes up to three.
    on_a_new_drive, to_mend_the_spare = 8 * CLUSTER, len(files[sources.SPARE])
    twins = TWIN * (len(files) + len(folders))
    assert in_files + entries + twins + on_a_new_drive + to_mend_the_spare < PICO_DRIVE


@pytest.mark.parametrize("more", [["--source"], ["drive"], ["--board", "nope"], ["--names", "A"]])
def test_a_mistake_writes_nothing(tmp_path, capsys, more):
    assert cli.main(["install", "--zip", str(tmp_path / "a.zip"), *more]) == 2
    assert capsys.readouterr().err.count("\n") == 1 and not contents(tmp_path)


def test_it_replaces_an_earlier_zip_and_no_other_file(tmp_path, small):
    put(tmp_path, {"notes.zip": "mine"})
    names = ("a.zip", "a.zip", "notes.zip")
    assert [cli.main(["install", "--zip", str(tmp_path / name)]) for name in names] == [0, 0, 2]
    assert contents(tmp_path) == {"a.zip": zipped("pico"), "notes.zip": b"mine"}
