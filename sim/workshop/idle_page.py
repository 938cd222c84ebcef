"""What the simulator costs while its page is open and nobody touches it."""

import os
import shutil
import tempfile
import time
from pathlib import Path

from playwright.sync_api import Browser, Playwright, expect, sync_playwright

from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.web.command import listen
from cribboard_sim.web.server import Server
from cribboard_sim.web.session import Session
from cribboard_sim.web.shelf import Shelf

_SETTLING_S = 4.0
_FLAGS = [
    "--disable-background-networking",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-site-isolation-trials",  # with the next, tabs share a process and open sooner
    "--renderer-process-limit=1",
]


def find_chromium() -> str | None:
    names = ("chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright: Playwright) -> Browser:
    path = find_chromium()
    if not path:
        raise InputError("this needs Chromium on PATH, or named in CHROMIUM")
    return playwright.chromium.launch(executable_path=path, args=_FLAGS)


def idle_page() -> float:
    """The percent of a core that the server uses with one idle page open."""
    return idle_shares()[0]


def idle_shares(seconds: float = 10.0) -> tuple[float, float]:
    """The server's percent of a core, and the browser's. Nothing else may run in this process."""
    with (
        tempfile.TemporaryDirectory() as folder,
        Session(Shelf(boardfile.load("pico"), Path(folder) / "flash")) as session,
        Server(session, listen(0)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        page, inspector = browser.new_page(), browser.new_browser_cdp_session()
        page.goto(server.address)
        expect(page.locator("#console")).to_contain_text("ready", timeout=30_000)
        time.sleep(_SETTLING_S)

        def clocks() -> tuple[float, float, float]:
            processes = inspector.send("SystemInfo.getProcessInfo")["processInfo"]
            return time.monotonic(), time.process_time(), sum(one["cpuTime"] for one in processes)

        before = clocks()
        time.sleep(seconds)
        passed, ours, browsers = (now - then for now, then in zip(clocks(), before, strict=True))
    return 100 * ours / passed, 100 * browsers / passed


if __name__ == "__main__":
    print("An idle page: the server {:.1f}% of a core, the browser {:.1f}%".format(*idle_shares()))
