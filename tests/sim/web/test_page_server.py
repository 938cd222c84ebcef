"""What lies behind the page: the server, the flash files, the fingers and the demonstration."""

import asyncio
import base64
import io
import random
import shutil
import socket
import zipfile
from contextlib import closing

import aiohttp
import platformdirs
import pytest

from cribboard_sim import cli, sources
from cribboard_sim.backup.contents import Contents
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.machine.run import Run
from cribboard_sim.web import demonstration, fingers
from cribboard_sim.web.command import listen
from cribboard_sim.web.room import Room
from cribboard_sim.web.shelf import FlashFile, Shelf
from drives import link
from helpers import SAVED, play
from serving import act, moves, serving, session_of, tap


async def reply_to(tab, text):
    await tab.send_str(text)
    while "state" in (message := await tab.receive_json(timeout=30)):
        pass
    return message


def test_the_server_answers_this_computer_alone_and_takes_only_sound_messages(tmp_path, caplog):
    async def visit(address):
        async with aiohttp.ClientSession(address) as client:
            for path, headers, status in (
                ("/", {}, 200),
                ("/", {"Host": "example.com"}, 403),
                ("/%2e%2e/server.py", {}, 404),
                ("/wood/nothing/whole.jpg", {}, 404),
                ("/install/cribboard-duo.zip", {}, 200),
                ("/install/cribboard-nothing.zip", {}, 404),
            ):
                async with client.get(path, headers=headers) as response:
                    assert response.status == status
            for origin in ("http://example.com", "null"):
                with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                    await client.ws_connect("/socket", origin=origin)
            async with client.ws_connect("/socket", origin=address[:-1]) as tab:
                for bad in (
                    "{",
                    "[" * 4000,
                    "[]",
                    '{"do": "push", "control": "x", "at": 0}',
                    '{"do": "push", "control": "ok", "at": NaN}',
                    '{"do": "turn", "detents": 1000000, "side": 1}',
                    '{"do": "build", "name": "../pico"}',
                    '{"do": "dial", "option": "nothing"}',
                    '{"do": "restore", "image": "é!", "sure": true}',
                ):
                    assert "refused" in await reply_to(tab, bad)
                assert "record" in await reply_to(tab, '{"do": "record"}')
                await tab.send_str(" " * 9000)
                async for _ in tab:
                    pass
                assert tab.close_code == aiohttp.WSCloseCode.MESSAGE_TOO_BIG

    with serving("pico", tmp_path / "flash") as (_, address):
        port = int(address.rstrip("/").rpartition(":")[2])
        for garbage in (b"GET / HT", b"\x16\x03 nonsense\r\n\r\n"):
            with socket.create_connection(("127.0.0.1", port)) as dropped:
                dropped.sendall(garbage)
        asyncio.run(visit(address))
        with pytest.raises(InputError, match=f"cannot use port {port}"):
            listen(port)
    with listen(0) as listener:
        assert listener.getsockname()[0] == "127.0.0.1"
    assert not caplog.records


def test_each_build_keeps_its_game_and_it_outlasts_the_simulator(tmp_path):
    for run in (1, 2):
        with session_of("pico", tmp_path / "deep" / "club.bin") as session:
            tap(session, "side1")
            act(session, "build", name="duo")
            tap(session, "side2")
            assert moves(session) == ["peg 2 1"] * run
            act(session, "build", name="pico")
            assert moves(session) == ["peg 1 1"] * run
    assert {path.name for path in tmp_path.glob("deep/*.bin")} == {"club.bin", "club.duo.bin"}


def test_a_released_versions_flash_opens_whole_from_the_data_folder(tmp_path, monkeypatch, boot):
    image = bytes.fromhex((SAVED / "version-1.hex").read_text(encoding="utf-8"))
    image = image.ljust(4096, b"\xff")
    (tmp_path / "feather.flash").write_bytes(image)
    monkeypatch.setattr(platformdirs, "user_data_path", lambda *_, **__: tmp_path)
    with session_of("pico", None) as session:
        act(session, "build", name="feather")
        assert moves(session) == boot(flash=image).record().splitlines()[1:] != []


def test_a_board_file_joins_the_builds_or_stands_in_for_its_namesake(tmp_path):
    for name, added in (("mine", ["mine"]), ("pico", [])):
        own = boardfile.load(shutil.copy(sources.BOARDS / "knob.json", tmp_path / f"{name}.json"))
        shelf = Shelf(own)
        assert shelf.names == boardfile.shipped() + added and shelf.board(name) is own
        packed = zipfile.ZipFile(io.BytesIO(shelf.zip(name)))
        assert own.text.encode() in [packed.read(it) for it in packed.namelist() if name in it]


def test_other_firmware_keeps_its_flash_apart_and_writing_it_is_no_edit(tmp_path, capsys):
    assert cli.main(["sim", "--no-browser", "--drive", str(tmp_path)]) == 2
    assert "has no code.py" in capsys.readouterr().err
    code = "import microcontroller\nmicrocontroller.nvm[0] = 1"
    (tmp_path / "code.py").write_text(code, encoding="utf-8")
    pico = boardfile.load("pico")
    assert Shelf(pico, drive=tmp_path).flash_path("pico") != Shelf(pico).flash_path("pico")
    with closing(Shelf(pico, tmp_path / "flash", tmp_path).table("pico")) as table:
        assert not table.edited() and (tmp_path / "flash").read_bytes()[0] == 1


def test_the_last_programs_lights_go_out_before_a_stuck_one_is_waited_for(tmp_path):
    code = "import board, neopixel, time\nneopixel.NeoPixel(board.GP2, 1).fill(9)\ntime.sleep(99)"
    (tmp_path / "code.py").write_text(code, encoding="utf-8")
    with closing(Room(Shelf(boardfile.load("pico"), tmp_path / "flash", tmp_path), "pico")) as room:
        room.table.bench.machine.hang_seconds = 0.05
        shown = [room.state]
        (tmp_path / "code.py").write_text("n = 1\nwhile n: n = 2", encoding="utf-8")
        room.restart_if_edited(lambda: shown.append(room.state))
        room.frame()
        assert [(len(it["lights"]), it["caption"]["asking"]) for it in [*shown, room.state]] == [
            (1, "Your program is running"),
            (0, "Starting again"),
            (0, "Your program has crashed"),
        ]
        assert "stuck in a loop" in room.state["caption"]["notice"]


def test_firmware_that_overruns_each_wait_still_keeps_to_real_time(boot):
    code = """
import board, neopixel, time
pixels = neopixel.NeoPixel(board.GP2, 242)
while True:
    pixels.fill(1), pixels.fill(2), pixels.fill(3), time.sleep(0)
"""
    board = boot(files={"code.py": code})
    hand, before = fingers.Fingers(board), board.machine.now
    for _ in range(50):
        hand.let_pass(16)
    assert board.machine.now - before == pytest.approx(800, abs=25)


def test_a_flash_file_in_use_is_refused_under_any_name(tmp_path, capsys):
    flash, alias = tmp_path / "game.flash", tmp_path / "alias"
    link(alias, flash)
    with session_of("pico", flash) as session:
        tap(session, "side1")
        for path in (flash, alias):
            assert cli.main(["sim", "--no-browser", "--flash", str(path)]) == 2
            (line,) = capsys.readouterr().err.splitlines()
            assert "another simulator" in line and "--flash" in line
        act(session, "build", name="knob")
        FlashFile(flash).close()  # it was let go with its build


def test_a_file_that_is_no_flash_image_is_left_alone(tmp_path):
    (tmp_path / "other").write_text("precious", encoding="utf-8")
    with pytest.raises(InputError, match="not a flash image"):
        FlashFile(tmp_path / "other")
    assert [path.read_text(encoding="utf-8") for path in tmp_path.iterdir()] == ["precious"]


@pytest.mark.parametrize(("lasted", "late", "held"), [(60, 3000, False), (1200, 0, True)])
def test_a_press_lasts_as_long_as_the_finger_did(boot, lasted, late, held):
    board = boot()
    hand = fingers.Fingers(board)
    hand.push("tab", "side1", 5000)
    hand.release("another tab", "side1", 0)
    hand.let_pass(late)
    hand.release("tab", "side1", 5000 + lasted)
    status = board.status()
    assert (status["scores"][0], status["dealer"]) == ((0, 1) if held else (1, None))


def test_a_silent_page_does_not_stop_the_clock_for_ever(boot, monkeypatch):
    board = boot()
    hand = fingers.Fingers(board)
    hand.push("tab", "side1", 0)
    monkeypatch.setattr(fingers, "SILENCE_S", -1)
    before = board.machine.now
    hand.let_pass(2000)
    assert board.machine.now >= before + 2000 and board.status()["scores"] == [1, 0]


def test_an_action_that_crosses_the_start_of_the_demonstration_only_ends_it(tmp_path):
    with session_of("pico", tmp_path / "flash") as session:
        tap(session, "side1")
        act(session, "demo", on=True)
        tap(session, "undo")
        act(session, "demo", on=True)
        assert act(session, "record") == {}
        assert moves(session) == ["peg 1 1"]


def test_the_demonstration_plays_to_the_end_and_shows_each_press():
    setup = demonstration.short_game()
    setup.start = [50, 50, 0]
    demo = demonstration.Demonstration(boardfile.load("pico"), Run, setup, random.Random(1))
    circuit, pressed = demo.bench.circuit, set()
    with closing(demo):
        while demo.let_pass(200):
            pressed |= circuit.closed
    assert {circuit.switches[name] for name in ("ok", "side1", "side2")} <= pressed
    assert {"starter", "play", "show"} <= set(demo.bench.console.split())
    assert "won by" in Contents(bytes(demo.bench.flash.image)).describe([])[1]


def test_a_backup_goes_both_ways_and_is_loaded_only_when_sound_and_agreed_to(tmp_path, boot):
    def restore(image):
        return act(session, "restore", image=base64.b64encode(image).decode())

    board = boot()
    play(board, "game pegboard / peg 2 9")
    with session_of("pico", tmp_path / "flash") as session:
        tap(session, "side1")
        own = base64.b64decode(act(session, "backup")["backup"])
        assert "exactly 4096 bytes" in restore(own[:-1])["refused"]
        assert "holds no game" in restore(b"precious" * 512)["refused"]
        doubt = restore(board.flash.image)["confirm"]
        assert "Game: Red 0, Blue 9." in doubt["lines"] and moves(session) == ["peg 1 1"]
        act(session, **doubt["action"])
        assert moves(session) == ["peg 2 9"]
    assert boot(flash=(tmp_path / "flash").read_bytes()).status()["scores"] == [0, 9]
    assert boot(flash=own).status()["scores"] == [1, 0]
