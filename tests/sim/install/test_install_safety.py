"""`cribboard install` loses nothing of the user's, and leaves no litter of its own."""

import json
import os
import shutil
from itertools import count

import pytest

from cribboard_sim import sources
from cribboard_sim.errors import InputError
from cribboard_sim.install import manifest
from cribboard_sim.install.plan import install
from drives import LOOP, backups, circuitpy_drive, contents, link, put
from helpers import SOAK, board_data

BOTH_FORMS = pytest.mark.parametrize("source", [False, True], ids=["precompiled", "source"])


@pytest.fixture
def drive(tmp_path, small):
    return circuitpy_drive(tmp_path / "drive")


@BOTH_FORMS
def test_what_is_in_the_way_is_backed_up_and_the_rest_left_alone(drive, source):
    in_the_way = ["code.py", "boot.py", "safemode.py", "neopixel.mpy", "cribboard.py"]
    in_the_way += ["lib/neopixel.mpy", "lib/neopixel.py", LOOP, "lib/cribboard/mine.py"]
    beside = [
        "lib/theirs.py",
        "lib/cribboard/notes.txt",
        "lib/cribboard/._notes.txt",
        "._neopixel.py",
    ]
    beside += ["boards/mine.json", "code.py.bak"]
    put(drive, {name: f"my {name}" for name in in_the_way + beside})
    report = install(drive, source=source)

    files = contents(drive)
    assert all(files[name] == f"my {name}".encode() for name in beside)
    for name in in_the_way:
        backup = "code.py.bak2" if name == "code.py" else name + ".bak"
        assert files[backup] == f"my {name}".encode() != files.get(name)
        assert f"Backed up your {name} as {backup}" in "".join(report)
    assert "Backed up" not in "".join(install(drive, source=source))
    assert contents(drive) == files


@pytest.mark.parametrize("folder", ["cribboard", "neopixel", "lib/neopixel", "lib/cribboard/loop"])
def test_a_folder_that_would_be_imported_instead_is_moved_aside(drive, folder):
    put(drive, {f"{folder}/__init__.py": "mine"})
    assert f"{folder}.bak, since it would hide the one being installed." in "".join(install(drive))
    install(drive)
    assert backups(drive) == {f"{folder}.bak/__init__.py": b"mine"}
    assert not (drive / folder).exists()


def test_settings_keep_their_lines_and_are_backed_up_if_they_need_converting(drive):
    saved = 'WIFI = "café"\r\n[extra]\r\nx = 1\r\n'.encode("utf-16")
    put(drive, {"settings.toml": saved})
    install(drive, "pico")
    install(drive, "knob")
    settings = contents(drive)["settings.toml"].decode()
    assert settings == 'CRIB_BOARD = "knob"\nWIFI = "café"\n[extra]\nx = 1\n'
    assert backups(drive) == {"settings.toml.bak": saved}


def test_edited_board_files_and_the_choice_of_board_are_kept(drive):
    install(drive)
    mine = {
        "boards/pico.json": json.dumps(board_data() | {"supply_ma": 900}).encode(),
        "boards/knob.json": b"{oops",
        "boards/mine.v2.json": json.dumps(board_data()).encode(),
        "settings.toml": b'CRIB_BOARD = "mine.v2"',
    }
    report = install(put(drive, mine))
    assert "Kept your edited boards/pico.json." in report
    assert "knob.json: line 1: not valid JSON" in "".join(report)
    assert contents(drive).items() >= mine.items()


@BOTH_FORMS
def test_an_upgrade_replaces_and_removes_our_own_files_without_backups(
    tmp_path, small, monkeypatch, source
):
    drive, fresh = circuitpy_drive(tmp_path / "drive"), circuitpy_drive(tmp_path / "fresh")
    older = sources.program_files() | {"lib/cribboard/old/gone.py": small / LOOP}
    with monkeypatch.context() as earlier:
        earlier.setattr(sources, "program_files", lambda: older)
        install(drive, source=source)
    put(small, {"code.py": "1", LOOP: "2", "boards/knob.json": json.dumps(board_data("knob"))})
    for folder in (drive, fresh):
        install(folder, source=source)
        (folder / manifest.MANIFEST).unlink()
    assert contents(drive) == contents(fresh)
    assert not (drive / "lib/cribboard/old").exists()


@BOTH_FORMS
def test_a_drive_of_version_1_0_upgrades_and_fits(tmp_path, source):
    """Its manifest left the firmware out, which was 63 files and 220 KB. They count as edited."""
    old = dict.fromkeys([LOOP, *(f"lib/cribboard/ui/old_{n}.py" for n in range(62))], b"#" * 3600)
    drive = put(circuitpy_drive(tmp_path), old)
    install(drive, source=source)
    assert backups(drive) == {name + ".bak": data for name, data in old.items()}
    assert sum(len(data) + 1024 for data in contents(drive).values()) < 1_028_608


def test_a_copy_made_by_hand_needs_no_backups(drive, small):
    shutil.copytree(small, drive, dirs_exist_ok=True)
    install(put(drive, {manifest.MANIFEST: "[1"}))
    assert not backups(drive)


class Unplugged(BaseException):
    pass


def install_until_unplugged(monkeypatch, drive, steps, source):
    """A step is a write, which is left torn, a renaming or a removal. True if it got to the end."""
    taken = count()

    def stopping(real, damage=lambda *_: None):
        def step(*arguments, **options):
            is_idle = real.__name__ == "unlink" and not os.path.exists(arguments[0])
            if not is_idle and next(taken) == steps:
                damage(*arguments)
                raise Unplugged
            return real(*arguments, **options)

        return step

    def tear(descriptor):
        os.ftruncate(descriptor, os.fstat(descriptor).st_size // 2)
        os.write(descriptor, b"what was in the cluster before")

    with monkeypatch.context() as patched:
        patched.setattr(os, "fsync", stopping(lambda descriptor: None, tear))
        for name in ("replace", "rename", "unlink"):
            patched.setattr(os, name, stopping(getattr(os, name)))
        try:
            install(drive, "knob", source)
        except Unplugged:
            return False
    return True


@BOTH_FORMS
def test_running_it_again_repairs_an_install_stopped_at_any_step(
    tmp_path, monkeypatch, request, source
):
    if not SOAK:
        request.getfixturevalue("small")
    start = circuitpy_drive(tmp_path / "start")
    install(start, source=not source)
    shutil.rmtree(start / "boards")
    put(start, {"code.py": "mine", "neopixel.py": "mine", "settings.toml": 'WIFI = "mine"\n'})
    whole = shutil.copytree(start, tmp_path / "whole")
    install(whole, "knob", source)
    assert backups(whole) == {"code.py.bak": b"mine", "neopixel.py.bak": b"mine"}

    expected = contents(whole)
    for steps in count():
        drive = shutil.copytree(start, tmp_path / str(steps))
        if install_until_unplugged(monkeypatch, drive, steps, source):
            break
        assert b'WIFI = "mine"' in contents(drive)["settings.toml"]
        install(drive, "knob", source)
        assert contents(drive) == expected, steps
        shutil.rmtree(drive)
    assert steps > 20


def test_a_stopped_upgrade_is_repaired_by_a_later_release_in_the_other_form(
    drive, small, monkeypatch
):
    install(drive)
    put(small, {"code.py": "2", "lib/neopixel.py": "2", LOOP: "2"})
    assert not install_until_unplugged(monkeypatch, drive, 5, source=False)
    put(small, {"code.py": "3", "lib/neopixel.py": "3", LOOP: "3"})
    install(drive, source=True)
    assert not backups(drive) and not list(drive.rglob("*.mpy")) + list(drive.rglob("*.tmp"))


@BOTH_FORMS
@pytest.mark.parametrize("filler", [b"", b"\0", b"\xff"])
def test_files_that_the_drive_never_finished_writing_are_mended(drive, source, filler):
    install(drive, source=source)
    whole = contents(drive)
    for name in whole.keys() - {"boot_out.txt", "settings.toml"}:
        put(drive, {name: whole[name][: len(whole[name]) // 2] + filler * 100})
    install(drive, source=source)
    assert contents(drive) == whole


@pytest.mark.parametrize("target", ["cribboard", "cribboard/lib", "cribboard/lib/cribboard", "."])
def test_a_checkout_is_refused(tmp_path, small, target):
    files = {"sim/cribboard_sim/cli.py": "", "code.py": "mine", "lib/cribboard/new.py": "mine"}
    before = contents(put(tmp_path / "cribboard", files))
    with pytest.raises(InputError, match="cribboard is a checkout"):
        install(tmp_path / target)
    assert contents(tmp_path / "cribboard") == before
    assert "Installed" in "".join(install(tmp_path / "cribboard/build/drive"))


@pytest.mark.parametrize(
    ("name", "to"),
    [
        ("lib/cribboard", "."),
        ("boards", "."),
        ("code.py", "work.py"),
        ("safemode.py", "missing.py"),
        ("settings.toml", "work.py"),
        ("lib/cribboard/old.py", "work.py"),
        ("cribboard.tmp", "work.py"),
    ],
)
def test_no_link_is_followed_out_of_the_target(tmp_path, small, name, to):
    outside = put(tmp_path / "outside", {"work.py": "mine"})
    (tmp_path / "drive" / name).parent.mkdir(parents=True)
    link(tmp_path / "drive" / name, outside / to)
    with pytest.raises(InputError, match=r"leads out of .* by a link"):
        install(tmp_path / "drive")
    assert contents(outside) == {"work.py": b"mine"}
    assert not (tmp_path / "drive" / manifest.MANIFEST).exists()


def test_the_target_itself_may_be_a_link(tmp_path, drive):
    link(tmp_path / "link", drive)
    install(tmp_path / "link")
    assert (drive / "safemode.py").exists()
