"""The page on a phone, under real touch events."""

import pytest
from playwright.sync_api import expect

from cribboard_sim.boards import boardfile
from hands import Thumb, centre, pause, stopped_clock
from page_scripts import COMES_TO_REST, LOWEST_CONTROL, TOO_SMALL
from serving import act, moves, tap

SMALL_PHONE = {"width": 320, "height": 568}


@pytest.fixture
def phone(visit, tab):
    tab.set_viewport_size(SMALL_PHONE)
    page, session = visit()
    return page, session, Thumb(page)


def test_on_a_small_phone_every_set_of_controls_is_large_and_on_the_first_screen(visit):
    page, session = visit()
    page.set_viewport_size(SMALL_PHONE)
    panels = {
        (len(board.build.knobs), *sorted(board.controls())): board.name
        for board in map(boardfile.load, reversed(boardfile.shipped()))
    }
    for name in sorted(panels.values(), key=lambda name: name == "pico"):
        act(session, "build", name=name)
        expect(page.locator(f"#wood[src*='/{name}/tracks']")).to_have_count(1)
        assert page.evaluate(TOO_SMALL) == [], name
        face, parts = (page.locator(each).bounding_box() for each in ("#face", "#parts"))
        assert face["y"] + face["height"] < parts["y"], name
        assert page.evaluate(LOWEST_CONTROL) <= SMALL_PHONE["height"], name
        assert page.evaluate("document.documentElement.scrollWidth") == 320, name
    assert page.locator("#solo").bounding_box()["y"] < face["y"]
    assert page.locator("#oled").bounding_box()["width"] >= 180
    act(session, "deal", on=True)
    expect(page.locator(".card")).to_have_count(13)
    assert page.evaluate(TOO_SMALL) == []

    page.set_viewport_size({"width": 768, "height": 1024})
    act(session, "build", name="buttons")  # on a tablet its one row is lower than its screen
    expect(page.get_by_label("Up", exact=True)).to_be_visible()
    screen, parts = (page.locator(each).bounding_box() for each in ("#oled", "#parts"))
    assert screen["height"] < parts["height"] and page.evaluate(TOO_SMALL) == []


def test_a_swipe_from_any_control_scrolls_and_changes_nothing(phone):
    page, session, thumb = phone
    tap(session, "side2")
    for control in ("side1", "undo", "ok"):
        thumb.touch(centre(page.locator(f"[data-control={control}]")), down=-40)
        assert page.evaluate(COMES_TO_REST) > 0, control
        page.evaluate("scrollTo(0, 0)")
    with stopped_clock(page):  # The finger rests for a while first, and for a long while after.
        place = centre(page.get_by_label("Side 1"))
        thumb.down(place)
        page.clock.run_for(700)
        thumb.slide(place, 0, -40)
        page.clock.run_for(1500)
        thumb.up()
    page.keyboard.press("1")
    expect(page.locator("#scores")).to_have_text("Red 1 Blue 1")
    assert moves(session) == ["peg 2 1", "peg 1 1"]
    expect(page.locator("#dial")).to_contain_text("nothing yet")


def test_shaky_taps_and_holds_count_and_so_do_two_fingers(phone):
    page, _, thumb = phone
    scores, asking = page.locator("#scores"), page.locator("#asking")
    red, blue, undo = (centre(page.get_by_label(each)) for each in ("Side 1", "Side 2", "Undo"))
    thumb.touch(red, 9, -9)
    expect(scores).to_have_text("Red 1 Blue 0")
    thumb.down(undo)
    thumb.down(undo, blue)
    thumb.up()
    expect(scores).to_have_text("Red 0 Blue 1")

    x, y = centre(page.locator(".knob"))
    with stopped_clock(page):
        thumb.down((x, y - 28))
        thumb.slide((x, y - 28), 10, 4)
        page.clock.run_for(1200)
        expect(asking).to_have_text("Menu")
        thumb.up()
    thumb.touch((x, y), -10, 4)
    expect(asking).to_have_text("New game")
    thumb.touch((x, y - 28), 28, 28)
    expect(page.locator("#dial")).not_to_contain_text("Start")
    assert page.evaluate("scrollY") == 0


def test_nothing_moves_under_a_second_tap(phone):
    page, session, thumb = phone
    red = centre(page.get_by_label("Side 1"))
    with stopped_clock(page):
        act(session, "demo", on=True)
        expect(page.locator("#role")).to_contain_text("second board")
        power = page.locator("#power").bounding_box()
        thumb.touch(red)
        expect(page.locator("#role")).to_be_empty()
        assert page.locator("#power").bounding_box()["y"] >= power["y"]
        pause(page)

        # Whatever does come to be where the finger was must not take the second tap.
        page.locator("#power").evaluate("(power) => power.scrollIntoView({ block: 'center' })")
        x, y = centre(page.locator("#power"))
        page.evaluate("scrollBy(0, -45)")
        thumb.touch((x, y))
        page.evaluate("scrollBy(0, 45)")
        thumb.touch((x, y))
    assert "record" in act(session, "record")
    expect(page.locator("#power")).to_be_checked()


def test_the_warning_that_nothing_is_saved_moves_no_button(phone, tmp_path):
    page, _, thumb = phone
    red = centre(page.get_by_label("Side 1"))
    (tmp_path / "flash.new").mkdir()
    thumb.touch(red)
    expect(page.get_by_text("Not saved")).to_be_in_viewport()
    assert centre(page.get_by_label("Side 1")) == pytest.approx(red)
    thumb.touch(red)
    expect(page.locator("#scores")).to_have_text("Red 2 Blue 0")
