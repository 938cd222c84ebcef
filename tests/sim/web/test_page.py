"""The page in headless Chromium."""

import re
import shutil

from playwright.sync_api import expect

from cribboard_sim import sources
from cribboard_sim.boards import boardfile
from cribboard_sim.web.shelf import FlashFile
from hands import pause, stopped_clock
from page_scripts import (
    ANYTHING_DRAWN,
    NEXT_TWO_ANNOUNCED,
    SCORES_BECOME,
    SLOW_AFTER_A_PUSH,
)
from serving import act, moves, serving, tap


def click(control, **how):
    """Nothing here moves, so there is no need to watch it keep still first."""
    control.click(force=True, **how)


def grip(page, knob):
    """Puts the mouse down at the top of the knob. Returns how to drag it a quarter turn."""
    box = knob.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + 4)
    page.mouse.down()
    return lambda: page.mouse.move(box["x"] + box["width"], box["y"] + box["height"] * 0.55)


def test_clicking_through_a_game(visit):
    page, _ = visit()
    console, knob, asking = (page.locator(each) for each in ("#console", ".knob", "#asking"))
    click(page.get_by_label("Side 1"), button="right")
    click(page.get_by_label("Side 2"))
    knob.hover()
    page.mouse.wheel(0, -100)
    click(page.get_by_title("Turn up"))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#dial")).to_have_text("On the dial: 3")
    page.keyboard.press("2")
    page.keyboard.press("u+1")  # it was the other side's
    expect(page.locator("#scores")).to_have_text("Red 3 Blue 1")

    click(knob)
    for key in ["ArrowRight", "Enter"] * 5 + ["1"]:
        page.keyboard.press(key)
    expect(console).to_contain_text("count 1 A 2 3 4 A")
    page.keyboard.press("u")

    canvases = page.locator("canvas").all()
    assert [canvas.evaluate(ANYTHING_DRAWN) for canvas in canvases] == [True, True]
    click(page.get_by_label("Power"))
    expect(asking).to_have_text("The board is switched off")
    assert not any(canvas.evaluate(ANYTHING_DRAWN) for canvas in canvases)
    click(page.get_by_label("Power"))
    expect(asking).to_have_text("How many points?")
    with page.expect_download() as download:
        click(page.get_by_text("Save record"))
    assert download.value.path().read_text(encoding="utf-8").splitlines()[1:] == [
        "peg 2 1",
        "peg 1 3",
    ]

    for command in ("<b>bold</b>", "notebook"):
        page.get_by_label("Console command").fill(command)
        page.keyboard.press("Enter")
    expect(console).to_contain_text("last_ten_scores")
    assert "<b>bold</b>" in console.inner_text() and "{" not in console.inner_text()


def test_eight_tabs_all_work_the_one_board(visit):
    first, _ = visit()
    tabs = [first] + [first.context.new_page() for _ in range(7)]
    for page in tabs[1:]:
        page.set_viewport_size({"width": 200, "height": 30})  # each is painted as if in front
        page.goto(first.url, wait_until="commit")
    for score, page in enumerate(tabs):
        page.evaluate(SCORES_BECOME, f"Red 0 Blue {score}")
        page.keyboard.press("2")
    for page in tabs:
        page.evaluate(SCORES_BECOME, "Red 0 Blue 8")
    for page in tabs[1:]:
        page.close()


def test_a_late_release_is_still_a_tap_and_a_reload_lets_go(visit):
    page, _ = visit()
    page.evaluate(SLOW_AFTER_A_PUSH)
    page.keyboard.press("1")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")

    page.reload()
    page.get_by_text("Deal cards").dblclick(force=True)
    pause(page)
    click(page.locator(".pile .card").first)
    expect(page.locator(".card[aria-pressed=true]")).to_have_count(1)
    dealt = page.locator("#pack").inner_html()
    click(page.get_by_text("Deal cards"))
    expect(page.get_by_role("dialog")).to_contain_text("Deal again?")
    page.keyboard.press("Escape")
    page.keyboard.down("Enter")
    expect(page.locator(".down")).to_have_count(1)
    page.reload()
    expect(page.locator(".pile span")).to_have_text(["Starter", "Red", "Blue", "Crib"])
    expect(page.locator(".down")).to_have_count(0, timeout=4000)  # sooner than silence would do it
    page.keyboard.up("Enter")
    assert page.locator("#pack").inner_html() == dealt
    click(page.get_by_text("Put away"))
    expect(page.locator("#pack")).to_be_hidden()


def test_one_button_plays_the_board_and_then_brings_the_game_back(visit):
    page, session = visit()
    tap(session, "side1")
    act(session, "deal", on=True)
    expect(page.locator("#pack")).to_be_visible()
    page.keyboard.press("ArrowUp")  # half an entry is no obstacle
    page.get_by_text("Play the board").press("Enter")
    expect(page.locator("#scores")).to_have_text("Red 0 Board 0")
    expect(page.locator("#pack")).to_be_hidden()
    expect(page.locator("#help")).to_contain_text("Throw two")
    expect(page.locator("#role")).to_contain_text("You are Red. The first to 121 wins")
    page.get_by_role("button", name="Rules").press("Enter")
    expect(page.get_by_role("dialog")).to_contain_text("may not pass 31")
    page.keyboard.press("Escape")
    held = page.locator("#lines button.card")
    for number, dial_to in ((6, click), (5, lambda card: card.press("Enter"))):
        pause(page)
        expect(held).to_have_count(number)
        dial_to(held.last)
        expect(page.locator("#dial .card")).to_have_text(held.last.inner_text())
        (held.last if number == 6 else page.keyboard).press("Enter")
    expect(page.locator("#console")).to_contain_text("starter")
    for answer, side in (("Cancel", "Board"), ("End it", "Blue")):
        click(page.get_by_text("Back to my game"))
        expect(page.get_by_role("dialog")).to_contain_text("End this game?")
        pause(page)
        page.get_by_role("button", name=answer).dblclick(force=True)
        expect(page.locator("#scores")).to_contain_text(side)
        pause(page)
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")

    act(session, "screen", on=False)
    page.get_by_text("Play the board").press("Enter")
    expect(page.locator("#message")).to_contain_text("needs a screen")
    act(session, "screen", on=True)
    expect(page.locator("#message")).to_be_empty(timeout=4000)  # sooner than it would run out


def test_a_screen_reader_hears_the_cards_of_each_part_of_a_count_and_the_hand_once(visit):
    page, session = visit()
    tap(session, "ok")
    for rank in ("K", "4", "5", "6", "Q"):
        act(session, "dial", option=rank)
        tap(session, "ok")
    expect(page.locator("#lines")).to_contain_text("to peg 9")
    for line in page.evaluate(NEXT_TWO_ANNOUNCED):
        assert re.fullmatch(r"(fifteen \d|and a run of 3 is 9): (4 5 6|5 queen|king 5)", line)
    expect(page.locator(".hand .faded")).not_to_have_count(0)


def test_the_menu_by_caption_and_escape_and_a_backup_by_file(visit, tmp_path):
    page, session = visit()
    asking, pack = page.locator("#asking"), page.locator("#pack")
    tap(session, "side1")
    with page.expect_download() as download:
        click(page.get_by_text("Save backup"))
    act(session, "deal", on=True)
    expect(pack).to_contain_text("choose Referee")
    for then in (["Escape", "Escape"], []):
        act(session, "push", control="ok", at=0)
        act(session, "release", control="ok", at=1100)
        expect(asking).to_have_text("Menu")
        for key in then:
            page.keyboard.press(key)
            expect(asking).to_have_text("How many points?")
    click(page.get_by_role("button", name="Referee: off"))
    page.keyboard.press("Enter")
    expect(page.locator("#choices li")).to_have_text(["Red", "Blue", "Back"])
    page.wait_for_timeout(700)  # Any sooner, it would be half of a double press.
    page.keyboard.press("Enter")
    expect(page.locator("#help")).to_contain_text("Lay a card")
    expect(pack).not_to_contain_text("Referee")

    (tmp_path / "photo").write_bytes(bytes(100_000))
    page.set_input_files("#file", tmp_path / "photo")
    expect(page.locator("#message")).to_contain_text("not a cribboard backup")
    page.set_input_files("#file", download.value.path())
    click(page.get_by_role("button", name="Replace my game"))
    expect(asking).to_have_text("How many points?")
    assert moves(session) == ["peg 1 1"]

    page.get_by_label("Build").focus()
    for name in boardfile.shipped()[1:3]:
        page.keyboard.press("ArrowDown")
        page.wait_for_selector(f"#wood[src*='/{name}/']")
    expect(page.get_by_label("Build")).to_be_focused()


def test_a_change_of_build_brings_its_own_game_help_and_keys(visit, tmp_path):
    page, _ = visit()
    build, scores = page.get_by_label("Build"), page.locator("#scores")
    page.keyboard.press("1")
    build.select_option("keypad")
    expect(page.locator("#help")).to_contain_text("Q is 12")
    expect(page.locator("#keys")).to_contain_text("Ranks")
    for key in "q", "z", "2", "t", "x":
        page.keyboard.press(key)
    expect(scores).to_have_text("Red 12 Blue 20")

    held = FlashFile(tmp_path / "flash.knob")
    build.select_option("knob")
    expect(page.locator("#message")).to_contain_text("Another simulator is using")
    expect(build).to_have_value("keypad")
    held.close()
    build.select_option("pico")
    expect(scores).to_have_text("Red 1 Blue 0")
    expect(page.locator("#message")).to_be_empty()


def test_a_tab_outlasts_the_simulator_and_is_honest_about_saving(tab, tmp_path):
    stopped = tab.locator("#stopped")
    with serving("pico", tmp_path / "flash") as (_, address):
        tab.goto(address)
        expect(tab.locator("#oled")).to_be_visible()
    expect(stopped).to_contain_text("The simulator has stopped. Your game is saved.")

    (tmp_path / "a file").touch()
    with serving("knob", tmp_path / "a file" / "flash", int(address[:-1].rpartition(":")[2])):
        expect(tab.get_by_label("Build")).to_have_value("knob")
        expect(tab.locator("#oled")).to_have_count(0)
        expect(tab.locator("#solo")).to_be_hidden()
        expect(stopped).to_be_hidden()
        expect(tab.locator("#unsaved")).to_contain_text("Not saved")
    expect(stopped).to_be_visible()
    expect(stopped).not_to_contain_text("saved")


def test_an_edit_reloads_the_firmware_and_a_mistake_shows_its_traceback(
    visit, tmp_path, monkeypatch
):
    copy = shutil.copytree(sources.FIRMWARE, tmp_path / "cribboard")
    monkeypatch.setattr(sources, "FIRMWARE", copy)
    monkeypatch.setattr("cribboard_sim.web.session._EDITS_SOUGHT_S", 0.1)
    page, session = visit()
    tap(session, "side1")
    source = (copy / "loop.py").read_text(encoding="utf-8")
    (copy / "loop.py").write_text(source + "def broken(:\n", encoding="utf-8")
    expect(page.locator("#fault")).to_contain_text("SyntaxError")
    expect(page.locator("#asking")).to_have_text("The firmware is not answering")
    (copy / "loop.py").write_text(source.replace("Commands:", "Mended:"), encoding="utf-8")
    expect(page.locator("#console")).to_contain_text("Mended:")
    expect(page.locator("#fault")).to_be_hidden()
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 0")


def test_a_folder_runs_in_place_of_our_firmware_and_restarts_when_saved(tab, tmp_path, monkeypatch):
    monkeypatch.setattr("cribboard_sim.web.session._EDITS_SOUGHT_S", 0.1)
    code = """
import board, keypad, microcontroller
keys = keypad.Keys([board.GP13], value_when_pressed=False)
while not keys.events:
    pass
microcontroller.nvm[0] = 1
print("heard", input())
"""
    (tmp_path / "code.py").write_text(code, encoding="utf-8")
    with serving("pico", tmp_path / "flash", drive=tmp_path) as (session, address):
        tab.goto(address)
        expect(tab.locator("#asking")).to_have_text("Your program is running")
        expect(tab.locator("#help")).to_contain_text("GP13 to ground")
        expect(tab.locator("#save")).to_be_hidden()
        assert "needs cribboard's firmware" in act(session, "record")["refused"]
        tab.keyboard.press("1")
        tab.locator("#command").fill("me")
        tab.keyboard.press("Enter")
        expect(tab.locator("#asking")).to_have_text("Your program has ended")
        expect(tab.locator("#console")).to_contain_text("heard me")
        stray = "import board, neopixel\nneopixel.NeoPixel(board.GP3, 1).fill(9)\n1 / 0"
        (tmp_path / "code.py").write_text(stray, encoding="utf-8")
        expect(tab.locator("#fault")).to_contain_text("ZeroDivisionError")
        expect(tab.locator("#asking")).to_have_text("Your program has crashed")
        expect(tab.locator("#notes")).to_contain_text("GP3")


def test_a_slow_drag_turns_a_knob_and_a_rest_holds_it(visit):
    page, session = visit("duo")
    knob = page.get_by_label("Side 2 Knob")
    with stopped_clock(page):
        drag = grip(page, knob)
        page.clock.run_for(900)
        drag()
        page.clock.run_for(2000)
        page.mouse.up()
        page.keyboard.press("d")
        grip(page, knob)
        page.clock.run_for(1200)
        expect(page.locator("#signs")).to_contain_text("Red's crib")  # Blue's has been pegged
        page.mouse.up()
    page.keyboard.press("1")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 5")
    assert moves(session) == ["peg 2 5 crib", "peg 1 1"]


def test_each_control_ends_the_demonstration_and_does_nothing_else(visit):
    page, session = visit()
    tap(session, "side1")
    act(session, "deal", on=True)
    watching, knob = page.get_by_text("on a second board"), page.locator(".knob")

    def then(first, rest):
        """The rest of the gesture comes once the visitor's own board is back."""
        started = first()
        expect(watching).to_be_hidden()
        page.clock.fast_forward(500)
        rest(started)

    def twice(touch):
        then(touch, lambda _: touch())

    def give_to_side_2(_):
        pause(page)
        click(page.get_by_label("Side 2"))
        page.keyboard.up("u")

    page.get_by_text("Watch a game").dblclick(force=True)
    for own in ("#power", "#plugged", "#solo", "#deal", "#save", "#command"):
        expect(page.locator(own)).to_be_disabled()
    expect(page.locator("#pack")).to_be_hidden()
    with stopped_clock(page):
        for touch in (
            lambda: page.get_by_text("Stop watching").dblclick(force=True),
            lambda: twice(lambda: page.get_by_label("Side 1").tap(force=True)),
            lambda: twice(lambda: click(page.get_by_label("Undo"))),
            lambda: twice(lambda: click(page.get_by_title("Turn up"))),
            lambda: twice(lambda: click(knob)),
            lambda: twice(lambda: page.mouse.wheel(0, -100)),
            lambda: then(lambda: grip(page, knob), lambda drag: (drag(), page.mouse.up())),
            lambda: then(lambda: page.keyboard.down("u"), give_to_side_2),
            lambda: twice(lambda: page.keyboard.press("u")),
            lambda: then(
                lambda: page.keyboard.down("ArrowUp"), lambda _: page.keyboard.press("ArrowUp")
            ),
        ):
            act(session, "demo", on=True)
            expect(watching).to_be_visible()
            touch()
            expect(watching).to_be_hidden()
            pause(page)
    page.keyboard.press("2")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 1")
    assert moves(session) == ["peg 1 1", "peg 2 1"]
    expect(page.locator(".card")).to_have_count(13)
