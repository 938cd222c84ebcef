"""The parts of the exact machine that need neither an image of CircuitPython nor Node.js."""

import os
import struct

import fatfs
import platformdirs
import pytest

from cribboard_sim.bench import Bench
from cribboard_sim.errors import InputError
from cribboard_sim.exact import console, fat, image, node

pytest_plugins = ["pytester"]

RP2040, RP2350, RP2350_RISCV, ROM_ONLY, SAMD51 = (
    0xE48BFF56, 0xE48BFF59, 0xE48BFF5A, 0xE48BFF57, 0x55114460
)  # fmt: skip


def uf2(family, *payloads, address=0x10000000):
    return b"".join(
        struct.pack(
            "<8I476sI",
            *(0x0A324655, 0x9E5D5157, 0x2000, address + 256 * number, len(payload)),
            *(number, len(payloads), family, payload, 0x0AB16F30),
        )
        for number, payload in enumerate(payloads)
    )


@pytest.fixture
def file(tmp_path):
    (tmp_path / "image.uf2").write_bytes(uf2(RP2040, b"CircuitPython"))
    return tmp_path / "image.uf2"


@pytest.fixture
def programs(tmp_path, monkeypatch):
    """The only folder on the PATH, for a user who has not used the emulator before."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(platformdirs, "user_cache_path", lambda *_, **__: tmp_path)
    return tmp_path


@pytest.fixture
def empty_drive():
    storage = bytearray(128 * 1024)
    volume = fatfs.Partition(fatfs.RamDisk(storage))
    volume.mkfs()
    volume.unmount()
    return bytes(storage)


@pytest.mark.parametrize(("family", "chip", "mb"), [(RP2040, "RP2040", 2), (RP2350, "RP2350", 4)])
def test_an_image_says_its_chip_and_fills_its_flash(file, family, chip, mb):
    for_the_rom = uf2(ROM_ONLY, b"?", address=0x10FFFF00)
    file.write_bytes(for_the_rom + uf2(family, b"ab", b"CircuitPython, from MicroPython"))
    loaded = image.load(file)
    assert (loaded.chip, len(loaded.flash)) == (chip, mb << 20)
    assert (loaded.flash[:3], loaded.flash[256:263]) == (b"ab\xff", b"Circuit")


@pytest.mark.parametrize(
    ("data", "says"),
    [
        (b"", "is not a UF2 file"),
        (b"<html>", "is not a UF2 file"),
        (uf2(RP2040, b"MicroPython v1.24"), "is MicroPython: get CircuitPython's"),
        (uf2(RP2040, b"blink"), "is not CircuitPython"),
        (uf2(RP2040, b"CircuitPython", b"more")[:-100], "is cut short"),
        (uf2(SAMD51, b"CircuitPython"), "is for a chip other than"),
        (uf2(RP2350_RISCV, b"CircuitPython"), "is for a chip other than"),
    ],
    ids=range(7),
)
def test_another_file_gets_one_line(file, data, says):
    file.write_bytes(data)
    with pytest.raises(InputError, match=rf"^.*image\.uf2 {says}.*$"):
        Bench(circuitpython=file)


def test_pytest_says_what_is_wrong_once_and_runs_nothing(pytester):
    pytester.makepyfile("def test_one(boot): boot()")
    result = pytester.runpytest("--circuitpython", "missing.uf2")
    assert result.ret == pytest.ExitCode.USAGE_ERROR
    assert result.stderr.str().strip() == "ERROR: missing.uf2: No such file or directory"


def test_without_node_it_says_so_though_the_emulator_was_fetched(file, programs):
    (programs / node._LIBRARY).mkdir()
    (programs / node._LIBRARY / "fetched").touch()
    with pytest.raises(InputError, match=r"needs Node\.js"):
        node.library()
    with pytest.raises(InputError, match=r"needs Node\.js, but `node` is not on the PATH"):
        Bench(circuitpython=file)


@pytest.mark.skipif(os.name == "nt", reason="needs a shell")
@pytest.mark.parametrize(
    ("version", "says"), [("v16.20.2", "18 or later, not v16"), ("v22.1.0", "check the network")]
)
def test_an_old_node_or_a_failed_fetch_says_so_each_time(programs, version, says):
    for name, script in (("node", f"echo {version}"), ("npm", "exit 1")):
        (programs / name).write_text(f"#!/bin/sh\n{script}\n", encoding="utf-8")
        (programs / name).chmod(0o755)
    for _ in range(2):
        with pytest.raises(InputError, match=says):
            node.library()


def test_files_come_back_from_a_drive_as_they_went_in(empty_drive):
    files = {"code.py": b"pass", "lib/A long name/Ann.mpy": bytes(range(256)) * 9, "empty": b""}
    drive = fat.changed(empty_drive, files)
    assert fat.read(drive) == files
    assert fat.read(fat.changed(drive, {"empty": b"1"}, removed=["code.py", "absent"])) == {
        "lib/A long name/Ann.mpy": files["lib/A long name/Ann.mpy"],
        "empty": b"1",
    }


@pytest.mark.parametrize(
    ("files", "says"),
    [
        ({"a": bytes(200_000)}, "has 128 KB, and is full at a"),
        ({"Zoë.txt": b""}, "only names in ASCII: rename Zoë"),
        ({"a?.py": b""}, r"cannot take a\?\.py"),
    ],
)
def test_what_a_drive_cannot_hold_is_named(empty_drive, files, says):
    with pytest.raises(InputError, match=says):
        fat.changed(empty_drive, files)


def test_the_console_drops_titles_and_cursor_moves_wherever_a_packet_ends():
    sent = "\x1b]0;🐍code.py | 10.2.1\x1b\\Zoë\r\n\x1b[2K\x1b[0Gdone".encode()
    decoder = console.Decoder()
    assert "".join(decoder.text(bytes([byte])) for byte in sent) == "Zoë\ndone"


def test_a_traceback_counts_once_it_is_whole():
    begun = 'Traceback (most recent call last):\n  File "code.py", line 1\n'
    assert console.tracebacks_in("one\n" + begun) == ([], 4)
    assert console.tracebacks_in(begun + "OSError: 5\nmore")[0] == [begun + "OSError: 5\n"]
