"""A tab of headless Chromium, and a simulator for it to visit."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from cribboard_sim.web import looks
from helpers import needs
from serving import serving
from workshop.idle_page import find_chromium, launch

expect.set_options(timeout=20_000)


@pytest.fixture(scope="module")
def window():
    """Shared, and drawn coarsely, since both opening and painting one are slow."""
    needs(find_chromium(), "Chromium on PATH, or named in CHROMIUM")
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(has_touch=True, device_scale_factor=0.25)
        context.clock.install()  # Doing this once a page is open would set that page's clock back.
        yield context.new_page()


@pytest.fixture
def tab(window, monkeypatch, caplog):
    """Whatever it goes on to load must be sound, and come from this computer."""
    monkeypatch.setattr(looks, "_PIXELS_A_MM", 0.5)
    trouble = []
    watchers = {
        "pageerror": lambda error: trouble.append(error),
        "request": lambda sent: "//127.0.0.1:" in sent.url or trouble.append(sent.url),
    }
    for event, watcher in watchers.items():
        window.on(event, watcher)
    window.set_viewport_size({"width": 1366, "height": 768})
    yield window
    for event, watcher in watchers.items():
        window.remove_listener(event, watcher)
    window.goto("about:blank")
    assert not trouble and not caplog.get_records("call")


@pytest.fixture
def visit(tab, tmp_path):
    with ExitStack() as servers:

        def visit(board="pico"):
            session, address = servers.enter_context(serving(board, tmp_path / "flash"))
            tab.goto(address)
            expect(tab.locator("#console")).to_contain_text("ready")
            return tab, session

        yield visit
