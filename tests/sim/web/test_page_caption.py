"""The board in words, and asking for them unseen."""

import re

import pytest

import captions
from cribboard_sim.boards import boardfile
from cribboard_sim.drawing import engraving, legend
from cribboard_sim.drawing.lettering import CAP_HEIGHT
from cribboard_sim.drawing.shapes import Text
from cribboard_sim.driving.driver import Driver
from cribboard_sim.web import looks
from cribboard_sim.web.dealt import DealtCards
from cribboard_sim.web.watched import WatchedBench
from helpers import enter, play, take_a_turn


@pytest.fixture
def bench(request):
    with WatchedBench(boardfile.load(getattr(request, "param", "pico"))) as bench:
        bench.power_on()
        yield bench


def caption(bench):
    bench.settle()
    bench.touched()
    said = bench.view()["caption"]
    return said | {
        "signs": {sign: meaning for _, sign, meaning in said["signs"]},
        "lines": captions.lines(said),
        "dial": captions.words(said["dial"]),
        "listed": captions.choices(said),
    }


@pytest.mark.parametrize("bench", ["knob"], indirect=True)
def test_with_no_screen_a_count_and_a_menu_are_put_in_words(bench):
    driver = Driver(bench)
    driver.press("ok")
    enter(driver, "K 4 5 6 Q")
    said = caption(bench)
    assert said["dial"] == "No flush, for 9 points"
    assert said["signs"]["White, hole 39 of track 2"] == "the count, or the points to peg: 9"
    assert "1 No flush" in said["listed"]
    assert {"cut [K]with [4][5][6][Q]", "to peg 9"} <= set(said["lines"])
    assert {"fifteen 4: [K] [5]", "fifteen 4: [5] [Q]"} & set(said["lines"])
    for _ in range(12):  # The count is read out, though no light changes.
        bench.wait(500)
        said = bench.view()["caption"]
    assert "15s 6 · runs 3" in captions.lines(said)

    bench.hold("ok")
    driver = Driver(bench)
    driver.select("suits")
    said = caption(bench)
    assert said["dial"] == "Suits: if needed"
    holes = {int(choice["place"]): choice["chosen"] for choice in said["choices"]}
    assert holes == {hole: hole == bench.front_peg(1) for hole in bench.lit(1)}
    driver.choose("dealer")
    assert caption(bench)["listed"] == ["1 Red", "2 Blue", "20 Back"]


def test_what_was_scored_or_taken_back_is_said_once_and_the_scores_are_not_repeated(bench):
    driver = play(bench, "game pegboard/peg 1 7")
    assert caption(bench)["lines"] == ["Red +7"]
    driver.press("undo")
    assert caption(bench)["lines"] == [bench.screen().splitlines()[6].strip()] != ["Red +7"]
    driver.menu("test")
    assert " ".join(caption(bench)["lines"]).split() == bench.screen().replace("─", "").split()


@pytest.mark.parametrize("bench", ["traditional"], indirect=True)
def test_the_signs_that_are_lit_are_explained(bench):
    driver = play(bench, "game pegboard/peg 1 70")
    assert caption(bench)["signs"]["Every fifth hole"] == "Red is on the second lap"
    assert "Amber bar" not in caption(bench)["signs"]
    driver.menu("mode")
    enter(driver, "1 5")
    said = caption(bench)
    assert said["sides"] == [["Red", 70, "red"], ["Blue", 0, "blue"]]
    assert {"count 0", "cut [5]"} <= set(said["lines"])
    assert said["signs"]["Amber bar"] == "Blue's turn"
    assert said["signs"]["Four faint holes"] == "Red's crib"
    driver.menu("lights")
    bench.hold("ok")
    assert set(caption(bench)["signs"]) == {"Every fifth hole", "Bright and dim pegs"}
    bench.plug_screen(False)
    bench.settle()
    bench.turn(3)
    assert {"[3]", "11 [J]"} <= set(caption(bench)["listed"])


def test_a_win_and_a_sleeping_board(bench):
    play(bench, "game pegboard/peg 1 70/peg 2 121")
    said = caption(bench)
    assert (said["asking"], said["signs"]["White stripes"]) == ("Blue wins", "Red was skunked")
    assert "The last five holes" not in said["signs"]
    app = bench.machine.run.loader.modules["cribboard.app"]
    app.DIM_AFTER_MS = app.SLEEP_AFTER_MS = 0
    assert caption(bench)["asking"] == "The board is asleep"


def test_the_win_on_a_track_with_no_finish_hole_is_explained():
    text = boardfile.load("strip").text.replace("0, 120", "0, 119").replace("241, 121", "239, 120")
    with WatchedBench(boardfile.parse("short", text, "short")) as bench:
        bench.power_on()
        play(bench, "game pegboard/peg 1 95/peg 2 121")
        bench.wait(5000)
        assert caption(bench)["signs"]["The last five holes"] == "Blue has won"
        assert set(range(116, 121)) <= set(bench.lit(2))


@pytest.mark.parametrize(
    ("pegs", "skunks"),
    [
        ("peg 2 70/peg 1 121", "Blue skunked | White double skunked"),
        ("peg 1 95/peg 2 121", "White double skunked"),
    ],
)
def test_a_win_among_three_names_the_sides_that_were_skunked(bench, pegs, skunks):
    play(bench, f"game pegboard players=3/{pegs}")
    assert caption(bench)["lines"][0] == skunks


def test_a_refusal_among_partners_gives_the_way_back_once(bench):
    play(bench, "game referee players=4/starter 5/play 2 K/play 3 Q/play 4 5").choose("2")
    said = caption(bench)
    assert said["listed"] == ["Red(1)", "Blue(2)", "Red(3)", "Blue(4)"]
    assert "Undo goes back" in said["lines"]
    bench.press("side1")
    said = caption(bench)
    assert "Undo goes back" in said["notice"] and "Undo goes back" not in said["lines"]


def test_status_is_asked_unseen_and_never_of_an_idle_board(bench, monkeypatch):
    bench.type("status\r")
    bench.wait(40)
    bench.push("side1")
    bench.wait(40)
    bench.release("side1")  # so that its move is printed while the page is asking
    for _ in range(3):
        bench.touched()
        bench.view()
    caption(bench)
    _, asked, answer, move = bench.view()["console"].splitlines()
    assert (asked, answer[0], move) == ("status", "{", "peg 1 1")

    for _ in range(2):
        bench.wait(10_000)
        settled = bench.view()
    monkeypatch.setattr(bench, "ask", lambda *_: pytest.fail("asked an idle board"))
    for _ in range(20):
        bench.wait(100)
        assert bench.view() == settled


def test_dealt_cards_go_by_the_names_of_the_sides(bench):
    driver = play(bench, "game pegboard players=4")
    cards = DealtCards(driver.status)
    driver.menu("colour2")
    blue = driver.status["names"][1]
    names = [name for name, _ in cards.piles(driver.status)]
    assert blue != "Blue"
    assert names == ["Starter", "Red(1)", f"{blue}(2)", "Red(3)", f"{blue}(4)", "Crib"]


@pytest.mark.parametrize(
    ("view", "pixels_across", "least"), [("whole", 1280, 10), ("tracks", 366, 7)]
)
def test_the_numbers_round_the_oval_can_be_read(view, pixels_across, least):
    face = looks.FACES[view](boardfile.load("oval"))
    texts = [shape for shape in engraving.engraving(face) if isinstance(shape, Text)]
    heights = [text.size * CAP_HEIGHT for text in texts if text.text[0].isdigit()]
    assert len(heights) == 12 and min(heights) * pixels_across / face.width >= least


def test_the_legend_does_not_number_numbers():
    assert "WHICH PLAYER DEALS:  by number, 1-4" in "".join(legend.lines())


def test_against_the_board_the_sides_keep_their_colours_and_the_count_is_said(bench):
    driver = Driver(bench)
    driver.play_the_board()
    while not driver.asks("lay"):
        take_a_turn(driver)
    said = caption(bench)
    assert [(name, colour) for name, _, colour in said["sides"]] == [
        ("Red", "red"),
        ("Board", "blue"),
    ]
    assert f"count {driver.status['count']}" in said["lines"]


def test_advice_shows_no_card_for_the_dial_and_keeps_its_footnote_apart(bench):
    driver = Driver(bench)
    driver.menu("coach")
    enter(driver, "throw mine 2 3 4 5 6")
    driver.select("7")
    said = caption(bench)
    assert (said["lines"][0], said["dial"]) == ("[2][3][4][5][6][?]", "[7]")
    driver.press("ok")
    bench.wait(2000)
    Driver(bench).select("table")
    header, *throws, footnote = caption(bench)["lines"][:7]
    assert header == "Throw | keep | crib | net"
    assert all(re.fullmatch(r".*\]( \| [-+.\d]+){3}", throw) for throw in throws)
    assert footnote == bench.screen().splitlines()[6].strip()


@pytest.mark.parametrize("bench", ["traditional"], indirect=True)
def test_the_glow_that_is_claimed_for_a_third_side_is_there(bench):
    play(bench, "game pegboard players=3/peg 3 72")
    assert caption(bench)["signs"]["Every fifth hole"] == "White is on the second lap"
    assert set(range(18, 59, 5)) <= set(bench.lit(1)) & set(bench.lit(2))
