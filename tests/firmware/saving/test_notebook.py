"""The tally over the board's life, and the sides' names."""

import csv
import random
import unicodedata

import pytest

from cribboard.config.options import ACCENTED, convert
from cribboard.rules.setup import Setup
from cribboard.saving import games, slots
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import SECTOR, Flash, PowerCut
from direct import Direct
from helpers import SAVED, enter, play


def rows(rig):
    return list(csv.DictReader(rig.ask("notebook").splitlines()))


def words(board):
    board.wait(300)
    return " ".join(board.screen().split())


def set_wins(driver, side, wins):
    driver.menu("notebook")
    driver.choose(f"wins{side}")
    for number in [wins] if driver.rig.board.build.keypad else divmod(wins, 100):
        driver.choose(number)
    driver.rig.hold("ok")
    driver.status = driver.rig.status()


def test_every_figure_of_a_few_games():
    rig = Direct()
    for game in ("start=0,100 / count 1 5 5 5 J 5 nobs", "start=0,90", "start=0,60"):
        play(rig, f"game pegboard {game} / peg 1 121")
    play(rig, "game pegboard target=61 start=30,0 / count 2 6 7 8 8 K / peg 2 61")
    play(rig, "game pegboard players=3 start=0,111,101 / peg 1 121")
    assert rig.ask("notebook").splitlines()[1:] == [
        "1,Red,4,1,1,1,3,112,29,5 5 5 J 5,121 30 121 121 121",
        "2,Blue,1,1,0,0,1,-92,12,6 7 8 8 K,111 61 60 90 100",
        "3,White,0,0,0,0,0,-20,0,,101 x x x x",
    ]


def test_thirty_games_with_power_cuts_keep_the_right_tally():
    chance, rig, wins, spread = random.Random(0), Direct(), [0, 0, 0], 0

    def despite_a_cut(act, done):
        rig.flash.cut_power_after(chance.randrange(30) if chance.random() < 0.2 else None)
        try:
            act()
        except PowerCut:
            rig.power_cut()
        rig.flash.cut_power_after(None)
        if not done():
            act()

    for _ in range(30):
        while not rig.status()["winner"]:
            side, made = chance.randrange(2), rig.status()["moves"]
            despite_a_cut(
                lambda side=side: Driver(rig).choose(chance.randrange(3, 25), side),
                lambda made=made: rig.status()["moves"] > made,
            )
        scores = rig.status()["scores"]
        wins[scores.index(121)] += 1
        spread += scores[0] - scores[1]
        if rig.app.table.store.journal.free() < games.SLOTS_FOR_A_GAME:
            rig.press("ok", "ok")  # the erase, whose window is tested apart
        else:
            despite_a_cut(lambda: rig.press("ok", "ok"), lambda: not rig.status()["winner"])
        rig.power_cut()
        assert (rig.status()["wins"], rig.status()["problems"]) == (wins, [])
    red = rows(rig)[0]
    assert (int(red["spread"]), len(red["last_ten_scores"].split())) == (spread, 10)
    assert 1 < rig.flash.erases < 5


def test_undoing_a_win_takes_it_out_even_from_the_next_game():
    rig = Direct()
    play(rig, "game pegboard start=100,95 / peg 1 21")
    record = rig.record()
    rig.press("ok", "ok")
    rig.power_cut()
    assert (rig.status()["scores"], rig.status()["wins"]) == ([0, 0], [1, 0, 0])
    rig.press("side2", "undo", "undo")
    rig.power_cut()
    assert (rig.record(), rig.status()["wins"]) == (record, [1, 0, 0])
    rig.press("undo")
    assert (rig.status()["scores"], rig.status()["wins"]) == ([100, 95], [0, 0, 0])


@pytest.mark.parametrize("board", ["pico", "knob"])
def test_the_last_game_comes_back_through_an_erase_and_a_second_new_game(board):
    rig = Direct(board)
    driver = play(rig, "game pegboard" + " / peg 2 3 / peg 2 -3" * 220 + "/ peg 2 9 / peg 1 121")
    erases = rig.flash.erases
    for target in (121, 61):
        setup = Setup()
        setup.target = target
        driver.start(setup)
    rig.power_cut()
    for _ in range(2):
        Driver(rig).menu("undo")
    assert (rig.status()["scores"], rig.flash.erases) == ([0, 9], erases + 1)


@pytest.mark.parametrize("board", ["pico", "keypad", "knob", "buttons"])
def test_an_old_notebook_is_taken_over_and_cleared_only_after_a_yes(board):
    rig = Direct(board)
    driver = play(rig, "game pegboard / peg 1 121")
    set_wins(driver, 1, 2013)
    set_wins(driver, 2, 208)
    driver.menu("undo")
    rig.power_cut()
    assert rig.status()["wins"] == [2012, 208, 0]
    driver = play(rig, "game pegboard / peg 2 121")
    driver.menu("notebook")
    enter(driver, "clear no")
    assert driver.status["wins"] == [2012, 209, 0]
    enter(driver, "clear yes")
    rig.power_cut()
    assert rig.status()["wins"] == [0, 0, 0]
    assert play(rig, "game pegboard / peg 2 121").status["wins"] == [0, 1, 0]


def test_a_game_with_guests_is_left_out_before_or_after_it_is_played():
    rig, setup = Direct(), Setup()
    setup.guests = True
    driver = Driver(rig)
    driver.start(setup)
    driver.choose(121, side=0)
    enter(driver, "winner start")
    driver.choose(121, side=1)
    assert driver.status["wins"] == [0, 1, 0]
    driver.menu("notebook")
    driver.choose("guests")
    rig.power_cut()
    assert rig.status()["wins"] == [0, 0, 0]


def test_the_screens_with_names_and_a_match(boot, recorded):
    def note(caption):
        board.wait(400)
        recorded(board, caption)

    board = boot(settings='CRIB_NAME_1 = "Margaret"\nCRIB_NAME_2 = "José"')
    driver, setup = Driver(board), Setup()
    set_wins(driver, 1, 212)
    set_wins(driver, 2, 208)
    setup.match_length = 7
    driver.start(setup)
    driver.choose(24, side=0)
    driver.choose(88, side=1)
    driver.choose(97, side=0)
    board.wait(5000)
    note("the standing")
    driver.select("margin")
    note("results for those who only dial")
    driver.menu("notebook")
    driver.choose("totals")
    note("the totals")
    enter(driver, "wins games")
    note("the last ten")
    board.hold("ok")
    board.press("ok", "ok")
    note("the next game")
    play(board, "game referee / starter J / play 2 7")
    note("in the referee")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_every_accent_is_drawn(boot, encoding):
    names = [ACCENTED[at : at + 8] for at in range(0, len(ACCENTED), 8)]
    for pair in ((names[0], names[4]), (names[1], names[2]), (names[3], "O'Neil")):
        text = 'CRIB_NAME_1 = "{}"\nCRIB_NAME_2 = "{}"'.format(*pair)
        board = boot(files={"settings.toml": text.encode(encoding)})
        assert board.screen().split()[:2] == list(pair)


@pytest.mark.parametrize("name", ["Christopher", "Анна", "=1+1", "A,B", "Jos\u0301e", "Jos\\u0e"])
def test_a_name_that_would_not_look_right_is_reported(boot, name):
    status = boot(settings=f'CRIB_NAME_2 = "{name}"').status()
    assert status["names"] == ["Red", "Blue"]
    assert status["problems"][0].startswith("settings.toml: CRIB_NAME_2 must be at most 8 letters")


@pytest.mark.parametrize(
    ("typed", "encoding", "name"),
    [
        ("O’Neil", "utf-8", "O'Neil"),
        ("O’Neil", "utf-8-sig", "O'Neil"),
        ("Rene\u0301e Jo", "utf-8", "Renée Jo"),
        ("\\u00c9lise", "utf-8", "Élise"),
        ("E\\u0301lise", "utf-8", "Élise"),
    ],
)
def test_a_name_is_taken_as_people_type_it(boot, typed, encoding, name):
    status = boot(files={"settings.toml": f'CRIB_NAME_1 = "{typed}"'.encode(encoding)}).status()
    assert (status["names"][0], status["problems"]) == (name, [])


def test_every_accent_can_be_typed_as_a_code_point_of_its_own():
    for letter in ACCENTED:
        assert convert("name_1", unicodedata.normalize("NFD", letter), 0) == letter


def test_version_2_still_opens():
    """An image here is never changed. A new format adds one."""
    assert len(list(SAVED.glob("version-*.hex"))) == slots.VERSION
    image = bytes.fromhex((SAVED / "version-2.hex").read_text(encoding="utf-8")).ljust(
        SECTOR, b"\xff"
    )
    rig = Direct(flash=Flash(image))
    assert rig.flash.writes == 0 and not rig.status()["problems"]
    found = [rig.record(), " ".join(rig.status()["options"]) + "\n", rig.ask("notebook")]
    Driver(rig).leave_the_board()
    assert "".join([*found, rig.record()]) == (SAVED / "version-2.txt").read_text(encoding="utf-8")
