"""boot.py, and what programs write to the drive."""

import pytest

WRITABLE = "import storage\nstorage.remount('/', readonly=False)"
SHARED = "import storage\nstorage.remount('/', True, disable_concurrent_write_protection=True)"
IN_PLACE = """
import time
time.sleep(1)
file = open("big", "r+b")
file.seek(4096)
file.write(b"n" * 4096)
print(time.monotonic())
time.sleep(60)
"""


@pytest.fixture
def writing(boot):
    def writing(code, **files):
        return boot(files={"boot.py": WRITABLE, "code.py": "import os, time\n" + code} | files)

    return writing


def test_boot_py_runs_by_itself_at_each_start_but_not_at_a_reload(boot):
    files = {
        "boot.py": "import board, digitalio, os\nos.seen = digitalio.DigitalInOut(board.GP3)\n"
        "print('unheard')\nopen('starts', 'a').write('x')",
        "code.py": "import board, digitalio, os, supervisor\ndigitalio.DigitalInOut(board.GP3)\n"
        "print(hasattr(os, 'seen'), open('starts').read())\n"
        "if supervisor.runtime.run_reason == supervisor.RunReason.STARTUP: supervisor.reload()",
    }
    board = boot(files=files)
    board.power_cut()
    printed = [line for line in board.console.splitlines() if line[0] not in "Cs"]
    assert printed == ["False x", "False x", "False xx", "False xx"]


@pytest.mark.parametrize(
    ("boot_py", "code", "outcome"),
    [
        (WRITABLE, "open('a', 'w'); print('written')", "written"),
        (SHARED, "open('a', 'w'); print('written')", "written"),
        (WRITABLE.replace("False", "True"), "open('a', 'w')", "Read-only"),
        ("", WRITABLE, "Cannot remount path when visible via USB"),
        (WRITABLE, "open('absent/a', 'w')", "No such file"),
        (WRITABLE, "open('absent', 'r+b')", "No such file"),
        (WRITABLE, "open('code.py', 'x')", "File exists"),
        ("1 / 0", "print('goes on')", "goes on"),
    ],
)
def test_boot_py_decides_who_may_write(boot, boot_py, code, outcome):
    board = boot(files={"boot.py": boot_py, "code.py": code})
    assert outcome in "".join([*board.tracebacks, board.console.split("\n")[0]])


def test_what_is_written_outlasts_a_cut_and_stays_out_of_the_owners_folder(boot, tmp_path):
    code = "with open('log', 'a') as log:\n    log.write('é')\nprint(open('log').read())"
    for name, text in {"boot.py": WRITABLE, "code.py": code, "log": "old"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    board = boot(drive=tmp_path)
    board.power_cut()
    assert "oldéé\n" in board.console and (tmp_path / "log").read_bytes() == b"old"
    (tmp_path / "log").write_bytes(b"edited")
    board.power_cut()
    assert "editedé\n" in board.console


def test_a_file_grows_only_when_it_is_flushed(writing):
    board = writing("f = open('a', 'w'); f.write('1'); f.flush(); f.write('2'); time.sleep(9)")
    board.power_off()
    assert board.machine.written == {"a": b"1"}


def test_files_and_folders_are_made_moved_and_removed(writing):
    board = writing(
        "os.mkdir('new'); os.rename('old/a', 'new/b'); os.rename('new', 'newer')\n"
        "print(os.listdir('old'), open('newer/b').read())\n"
        "os.rmdir('old'); os.remove('newer/b'); print('old' in os.listdir(), os.listdir('newer'))",
        **{"old/a": "text"},
    )
    assert board.console.splitlines()[:2] == ["[] text", "False []"]


def test_a_write_in_place_takes_a_sectors_time_and_needs_no_close(writing):
    board = writing(IN_PLACE, big="o" * 12288)
    board.wait(1000)
    board.power_off()
    assert board.machine.written["big"] == b"o" * 4096 + b"n" * 4096 + b"o" * 4096
    assert (board.console, board.machine.drive_writes) == ("1.051\n", 1)


@pytest.mark.parametrize("steps", [0, 1, 2000, 4096])
def test_a_cut_tears_only_the_sector_that_is_being_written(writing, steps):
    board = writing(IN_PLACE, big="o" * 12288)
    board.flash.cut_power_after(steps)
    board.wait(1000)
    big = board.machine.written["big"]
    assert not board.machine.run and big[:4096] == big[8192:] == b"o" * 4096
    assert big[4096:8192] not in (b"o" * 4096, b"n" * 4096)
