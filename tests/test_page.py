"""The server, and the page in headless Chromium."""

import http.client
import json
import os
import shutil
import threading

import pytest
from playwright.sync_api import expect, sync_playwright

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.records import reader
from cribboard_sim.web.server import Server
from cribboard_sim.web.session import Session
from helpers import needs

expect.set_options(timeout=20_000)


@pytest.fixture
def serve(tmp_path):
    servers = []

    def serve(board="pico"):
        session = Session(boardfile.load(board), tmp_path / "flash")
        servers.append(Server(session, 0))
        session.start()
        threading.Thread(target=servers[-1].serve_forever, args=(0.01,), daemon=True).start()
        return servers[-1]

    yield serve
    for server in servers:
        server.shutdown()
        server.server_close()
        server.session.close()


@pytest.fixture
def visit(serve):
    found = os.environ.get("CHROMIUM") or next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    path = needs(found, "Chromium on PATH, or named in CHROMIUM")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=path, args=["--disable-background-networking"]
        )
        trouble = []

        def visit(board="pico", width=1366, height=768, **options):
            server = serve(board)
            page = browser.new_page(viewport={"width": width, "height": height}, **options)
            page.on("pageerror", lambda error: trouble.append(error))
            page.on(
                "request",
                lambda request: server.address in request.url or trouble.append(request.url),
            )
            page.goto(server.address)
            expect(page.locator("#console")).to_contain_text("ready")
            return page, server.session

        yield visit
        assert not trouble


def request(server, method, path, body=None, **headers):
    connection = http.client.HTTPConnection(*server.server_address)
    connection.request(
        method, path, body, {key.replace("_", "-"): value for key, value in headers.items()}
    )
    with connection.getresponse() as response:
        return response.status


def test_the_server_answers_this_computer_alone(serve):
    server = serve()
    push = json.dumps({"do": "push", "control": "side1"})
    assert server.server_address[0] == "127.0.0.1"
    assert request(server, "GET", "/") == 200
    assert request(server, "GET", "/", Host="example.com") == 403
    assert request(server, "POST", "/action", push, Origin="http://example.com") == 403
    assert request(server, "POST", "/action", push, Origin="null") == 403
    assert request(server, "POST", "/action", Content_Length="5000") == 413
    assert request(server, "GET", "/../cli.py") == 404
    for bad in ("{", "[]", '{"do": "push", "control": "x"}', '{"do": "turn", "detents": 1e9}'):
        assert request(server, "POST", "/action", bad) == 400
    assert request(server, "POST", "/action", push, Origin=server.address[:-1]) == 200


def test_clicking_through_a_game(visit):
    page, _ = visit()
    console, knob = page.locator("#console"), page.locator(".knob")
    page.get_by_label("Side 2").click()
    expect(console).to_contain_text("peg 2 1")

    knob.hover()
    for _ in range(3):
        page.mouse.wheel(0, -100)
    page.get_by_title("Turn up").click()
    page.keyboard.press("ArrowRight")
    page.get_by_label("Side 1").click()
    expect(console).to_contain_text("peg 1 5")

    box = knob.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 4)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] - 4, box["y"] + box["height"] / 2 + 4, steps=6)
    page.mouse.up()
    page.keyboard.press("2")
    expect(console).to_contain_text("peg 2 5")

    knob.click()
    for key in ["ArrowRight", "Enter"] * 5 + ["1"]:
        page.keyboard.press(key)
    expect(console).to_contain_text("count 1 A 2 3 4 A")
    page.keyboard.press("u")
    expect(console).to_contain_text("undo")

    lit = "(id) => document.getElementById(id).getContext('2d')"
    lit += ".getImageData(0, 0, 2000, 900).data.some(Boolean)"
    assert page.evaluate(lit, "lights") and page.evaluate(lit, "oled")
    page.get_by_label("Power").click()
    expect(page.locator("#current")).to_have_text("0 of 500 mA")
    assert not page.evaluate(lit, "lights") and not page.evaluate(lit, "oled")
    page.get_by_label("Power").click()
    with page.expect_download() as download:
        page.get_by_text("Save record").click()
    assert download.value.path().read_text().splitlines()[1:] == ["peg 2 1", "peg 1 5", "peg 2 5"]

    page.get_by_label("Console command").fill("<b>bold</b>")
    page.keyboard.press("Enter")
    expect(console).to_contain_text("<b>bold</b>")
    assert page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_tablet_with_the_keypad_build_a_pack_and_the_demonstration(visit):
    page, session = visit("keypad", 768, 1024, has_touch=True)
    for label in ("Q", "Side 1"):
        page.get_by_label(label, exact=True).tap()
    expect(page.locator("#console")).to_contain_text("peg 1 12")
    page.get_by_text("Deal cards").tap()
    expect(page.locator(".card")).to_have_count(13)
    page.get_by_label("Screen").tap()
    expect(page.locator("#oled")).to_contain_class("unplugged")
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    page.get_by_text("Watch a game").tap()
    expect(page.locator("#console")).to_contain_text("starter")
    page.get_by_text("Stop watching").tap()
    expect(page.locator("#console")).to_contain_text("peg 1 12")
    assert not session.state["demo"]


def test_the_demonstration_plays_to_the_end_and_shows_each_press(tmp_path):
    states = []
    session = Session(
        boardfile.load("pico"), tmp_path / "flash", lambda _: states.append(session.state)
    )
    session.play_demo()
    session.close()
    assert len(reader.parse(states[-1]["console"].partition("memory\n")[2]).steps) > 30
    assert {"ok", "side1", "side2"} <= {control for state in states for control in state["down"]}
    assert any(hole == 61 and strength > 0.9 for _, hole, *_, strength in states[-1]["lights"])


def test_the_game_outlasts_the_simulator(tmp_path):
    for expected in ("peg 1 1\n", "peg 1 1\npeg 1 1\n"):
        session = Session(boardfile.load("pico"), tmp_path / "deep" / "flash")
        session.act({"do": "record"})
        for action in ("push", "release"):
            session.act({"do": action, "control": "side1"})
        assert session.act({"do": "record"})["record"].endswith("six-card\n" + expected)
        session.close()
    (tmp_path / "other").write_text("precious")
    with pytest.raises(InputError, match="not a flash image"):
        Session(boardfile.load("pico"), tmp_path / "other")


def test_an_edit_reloads_the_firmware_and_a_mistake_shows_its_traceback(
    visit, tmp_path, monkeypatch
):
    copy = shutil.copytree(sources.FIRMWARE, tmp_path / "cribboard")
    monkeypatch.setattr(sources, "FIRMWARE", copy)
    page, _ = visit()
    page.keyboard.press("1")
    expect(page.locator("#console")).to_contain_text("peg 1 1")
    source = (copy / "loop.py").read_text()
    (copy / "loop.py").write_text(source + "def broken(:\n")
    expect(page.locator("#fault")).to_contain_text("SyntaxError")
    (copy / "loop.py").write_text(source.replace("Commands:", "Mended:"))
    expect(page.locator("#console")).to_contain_text("Mended:")
    expect(page.locator("#fault")).to_be_hidden()
    page.keyboard.press("u")
    expect(page.locator("#console")).to_contain_text("undo")
