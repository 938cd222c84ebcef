"""The static site: built, put on a plain host, and played in headless Chromium."""

import os
import re

import pytest
from playwright.sync_api import expect, sync_playwright

from cribboard_sim.bench import Bench
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.web import looks
from helpers import needs, play
from page_scripts import ANYTHING_DRAWN, KEPT_OFFLINE, NOTE_WAKE_LOCKS
from workshop.idle_page import find_chromium, launch
from workshop.site import files
from workshop.site.stepped import SteppedRun
from workshop.site.visit import hosting

expect.set_options(timeout=20_000)
START_MS = 60_000  # The machine may be busy with other tests.


def stepped(**options):
    bench = Bench(on=False, **options)
    bench.machine.run_class = SteppedRun
    return bench


def test_with_no_thread_the_firmware_plays_and_saves_as_it_does_with_one(boot):
    record = "game referee / starter 5 / play 2 7 / play 1 8 / power-cut / play 2 9"
    with stepped() as bench:
        bench.power_on()
        boards = (bench, boot())
        for board in boards:
            play(board, record)
            board.settle()
        ours, usual = ((b.record(), b.screen(), b.tracks(), b.flash.image) for b in boards)
    assert ours == usual and bench.tracebacks == []


def test_with_no_thread_firmware_that_keeps_failing_stops_and_a_press_tries_again():
    with stepped(files={"lib/cribboard/chores.py": "1 / 0"}) as bench:
        bench.machine.power_on()
        bench.wait(2000)
        assert "keeps failing" in bench.console and "Stopped" in bench.screen()
        faults = len(bench.tracebacks)
        bench.press("ok")
        bench.wait(2000)
        assert len(bench.tracebacks) > faults


def test_a_folder_of_other_files_is_not_replaced(tmp_path):
    (tmp_path / "precious").touch()
    with pytest.raises(InputError, match="not a site"):
        files.write(tmp_path)
    assert os.listdir(tmp_path) == ["precious"]


@pytest.fixture
def site(tmp_path, monkeypatch):
    needs(files.PACKAGES.is_dir(), "npm, with which `make test` fetches Pyodide")
    monkeypatch.setattr(looks, "_PIXELS_A_MM", 0.25)
    files.write(tmp_path / "crib")
    return tmp_path / "crib"


@pytest.fixture
def browser():
    """Whatever it goes on to load must be sound, and come from under the site's own path."""
    needs(find_chromium(), "Chromium on PATH, or named in CHROMIUM")
    trouble = []
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(device_scale_factor=0.25)
        context.add_init_script(NOTE_WAKE_LOCKS)
        context.on("weberror", lambda error: trouble.append(error.error))
        own = re.compile(r"blob:|http://127\.0\.0\.1:\d+/crib/")
        context.on("request", lambda sent: own.match(sent.url) or trouble.append(sent.url))
        yield context
    assert not trouble


def visit(browser, address):
    page = browser.new_page()
    page.goto(address)
    expect(page.locator("#loading progress")).to_be_visible()
    expect(page.locator("#console")).to_contain_text("ready", timeout=START_MS)
    return page


def peg(page, key, scores):
    page.keyboard.press(key)
    expect(page.locator("#scores")).to_have_text(scores)


def publish_a_new_release(site):
    """Only the title differs, and the name by which the service worker knows a release."""
    for name, old, new in (
        ("index.html", "<title>cribboard", "<title>newer"),
        ("offline.js", '"id": "', '"id": "newer'),
    ):
        text = (site / name).read_text(encoding="utf-8")
        (site / name).write_text(text.replace(old, new), encoding="utf-8")
        os.utime(site / name, (0, (site / name).stat().st_mtime + 2))  # A host counts in seconds.


def play_everything(page):
    for name in [*boardfile.shipped()[1:], "pico"]:
        page.get_by_label("Build").select_option(name)
        page.wait_for_selector(f"#wood[src*='/{name}/']")
        page.locator("#wood").evaluate("(wood) => wood.decode()")
        expect(page.locator("#asking")).to_have_text("How many points?")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")
    assert all(canvas.evaluate(ANYTHING_DRAWN) for canvas in page.locator("canvas").all())

    page.get_by_label("Console command").fill("log")
    page.keyboard.press("Enter")
    expect(page.locator("#console")).to_contain_text("peg 1 1\n# end of log")
    page.locator("#solo").dispatch_event("click")
    expect(page.locator("#lines button")).to_have_count(6)
    page.locator("#solo").dispatch_event("click")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")
    page.locator("#demo").dispatch_event("click")
    expect(page.locator("#console")).to_contain_text("starter")
    page.locator("#demo").dispatch_event("click")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")


def test_one_visit_plays_everything_and_the_game_outlasts_a_tab_the_host_and_a_release(
    site, browser
):
    """Each start of Pyodide takes seconds, so this is one story with three of them."""
    with hosting(site) as address:
        first = visit(browser, address)
        peg(first, "1", "Red 1 Blue 0")
        first.wait_for_function("wakeLocks.length")
        play_everything(first)
        first.wait_for_function(KEPT_OFFLINE, arg="")

        publish_a_new_release(site)
        second = visit(browser, address)
        peg(second, "2", "Red 1 Blue 1")
        peg(first, "1", "Red 1 Blue 1")
        expect(first.locator("#message")).to_contain_text("Another tab has played on")
        peg(first, "1", "Red 2 Blue 1")
        second.dispatch_event("body", "visibilitychange")
        expect(second.locator("#scores")).to_have_text("Red 2 Blue 1")
        second.wait_for_function(KEPT_OFFLINE, arg="newer")
        first.close()

    second.reload()
    expect(second).to_have_title("newer")
    expect(second.locator("#scores")).to_have_text("Red 2 Blue 1", timeout=START_MS)

    second.workers[0].evaluate("IDBObjectStore.prototype.put = () => { throw Error('full') }; 0")
    peg(second, "2", "Red 2 Blue 2")
    expect(second.locator("#fault")).to_contain_text("Not saved")
