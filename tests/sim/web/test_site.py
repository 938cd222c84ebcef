"""The static site: built, put on a plain host, and played in headless Chromium."""

import contextlib
import os
import re
import time
from types import SimpleNamespace

import playwright.sync_api
import pytest
from playwright.sync_api import expect, sync_playwright

from cribboard_sim.backup.contents import Contents
from cribboard_sim.bench import Bench
from cribboard_sim.boards import boardfile
from cribboard_sim.errors import InputError
from cribboard_sim.install.archive import zipped
from cribboard_sim.web import looks
from helpers import needs, play
from page_scripts import (
    ANYTHING_DRAWN,
    KEPT_OFFLINE,
    NOTE_WAKE_LOCKS,
    REFUSE_LASTING_STORAGE,
    RELOADED_FROM_ITS_CACHE,
    TRY_AN_UPDATE,
)
from workshop.idle_page import find_chromium, launch
from workshop.site import files
from workshop.site.stepped import SteppedRun
from workshop.site.visit import hosting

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


@pytest.fixture(scope="module")
def built():
    needs(files.PACKAGES.is_dir(), "npm, with which `make test` fetches Pyodide")
    with pytest.MonkeyPatch.context() as monkeypatch:
        monkeypatch.setattr(looks, "_PIXELS_A_MM", 0.25)
        return files.for_every_visitor()


@pytest.fixture
def site(built, tmp_path):
    site = SimpleNamespace(folder=tmp_path / "crib", files=dict(built), clock=time.time())
    publish(site, "cribboard")
    return site


@pytest.fixture
def browser():
    """Whatever it goes on to load must be sound, and come from under the site's own path."""
    needs(find_chromium(), "Chromium on PATH, or named in CHROMIUM")
    trouble = []
    with sync_playwright() as playwright:
        context = launch(playwright).new_context(device_scale_factor=0.25)
        context.add_init_script(NOTE_WAKE_LOCKS + REFUSE_LASTING_STORAGE)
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


def publish(site, title, cut_short=""):
    """Upload a release in which only the title differs, and which may not arrive whole."""
    sound = re.sub(rb"<title>\w+", b"<title>" + title.encode(), site.files["index.html"])
    for name, content in files.as_a_release(site.files | {"index.html": sound}).items():
        (site.folder / name).parent.mkdir(parents=True, exist_ok=True)
        (site.folder / name).write_bytes(content[:-500] if name == cut_short else content)
        site.clock += 1  # A host counts in seconds.
        os.utime(site.folder / name, (0, site.clock))


def release_of(site):
    return re.search(r'"id": "(\w+)', (site.folder / "offline.js").read_text(encoding="utf-8"))[1]


def choose_build(page, name):
    page.get_by_label("Build").select_option(name)
    page.wait_for_selector(f"#wood[src*='/{name}/']")


def play_everything(page):
    for name in [*boardfile.shipped()[1:], "pico"]:
        choose_build(page, name)
        expect(page.locator("#zip")).to_have_attribute("href", f"install/cribboard-{name}.zip")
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
    with hosting(site.folder) as address:
        first = visit(browser, address)
        assert first.evaluate("timesAsked") == 0
        peg(first, "1", "Red 1 Blue 0")
        first.wait_for_function("wakeLocks.length && timesAsked")
        play_everything(first)
        first.wait_for_function(KEPT_OFFLINE, arg=release_of(site))

        publish(site, "broken", cut_short="python.zip")
        assert first.evaluate(TRY_AN_UPDATE) == "redundant"
        publish(site, "newer")
        second = visit(browser, address)
        share_a_game(first, second)
        wait_for_the_new_release(second, site)
        choose_build(first, "duo")
        first.close()

    second.reload()
    expect(second).to_have_title("newer")
    expect(second.locator("#scores")).to_have_text("Red 2 Blue 1", timeout=START_MS)

    expect(second.locator("#offer")).to_be_hidden()
    second.evaluate("import('./fingers.js').then(({ turn }) => turn(119, 1))")
    peg(second, "1", "Red 121 Blue 1")
    second.get_by_text("Keep them", exact=True).press("Enter")
    expect(second.get_by_role("dialog")).to_contain_text("Add to Home Screen")
    with second.expect_download() as download:
        second.get_by_text("Save a backup", exact=True).press("Enter")
    assert "Wins: Red 1" in Contents(download.value.path().read_bytes()).describe([])[0]

    second.workers[0].evaluate("IDBObjectStore.prototype.put = () => { throw Error('full') }; 0")
    peg(second, "u", "Red 2 Blue 1")
    expect(second.locator("#unsaved")).to_contain_text("Not saved")


def wait_for_the_new_release(page, site):
    """On a busy machine an update can stall. Then do what the browser would at a later visit."""
    for _ in range(3):
        with contextlib.suppress(playwright.sync_api.TimeoutError):
            return page.wait_for_function(KEPT_OFFLINE, arg=release_of(site), timeout=15_000)
        tools = page.context.new_cdp_session(page)
        tools.send("ServiceWorker.enable")
        tools.send("ServiceWorker.stopAllWorkers")
        page.evaluate("void navigator.serviceWorker.ready.then((kept) => kept.update())")
    return page.wait_for_function(KEPT_OFFLINE, arg=release_of(site))


def share_a_game(first, second):
    """Each tab hears of the other's move. One that was out of sight catches up before it acts."""
    peg(second, "2", "Red 1 Blue 1")
    expect(first.locator("#scores")).to_have_text("Red 1 Blue 1")
    with first.expect_download() as backup:
        first.locator("#backup").dispatch_event("click")
    first.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    peg(second, "u", "Red 1 Blue 0")
    first.set_input_files("#file", backup.value.path())
    first.get_by_text("Replace my game").dispatch_event("click", {"detail": 1})
    expect(second.locator("#scores")).to_have_text("Red 1 Blue 1")
    peg(second, "u", "Red 1 Blue 0")
    peg(second, "2", "Red 1 Blue 1")
    peg(first, "1", "Red 2 Blue 1")
    expect(second.locator("#scores")).to_have_text("Red 2 Blue 1")


def test_a_missing_script_gets_a_message_and_a_good_release_then_takes_over(site, browser):
    """The second release is whole as uploaded, so the browser keeps it. Python never starts."""
    page = browser.new_page()
    sound, site.files["knob.js"] = site.files["knob.js"], b"import './nowhere.js';"
    site.files = {name: content for name, content in site.files.items() if "/" not in name}
    site.files["worker.js"] = b""
    with hosting(site.folder) as address:
        publish(site, "broken")
        page.goto(address)
        expect(page.get_by_role("alert")).to_contain_text(["A script did not arrive"])
        page.wait_for_function(RELOADED_FROM_ITS_CACHE)
        site.files["knob.js"] = sound
        publish(site, "mended")
        page.evaluate("setTimeout(() => location.reload())")
        expect(page).to_have_title("mended")
        expect(page.locator("#loading progress")).to_be_visible()


def test_each_build_has_a_zip_that_no_visitor_has_to_download(built, tmp_path, monkeypatch):
    monkeypatch.setattr(files, "for_every_visitor", lambda: built)
    files.write(tmp_path)
    for name in boardfile.shipped():
        assert (tmp_path / f"install/cribboard-{name}.zip").read_bytes() == zipped(name)
    assert b"install/" not in (tmp_path / "offline.js").read_bytes()


def test_the_site_has_the_notices_of_what_it_hands_out(site):
    assert b'href="notices.txt"' in site.files["index.html"]
    for words in (
        "Mozilla Public License",
        "Python Software Foundation",
        "Jake Archibald",
        "Apache License",
        "Adafruit",
    ):
        assert words.encode() in site.files["notices.txt"]
