"""Text as people save it, and hands as they write them."""

import time

import pytest

from cribboard_sim import textfile
from cribboard_sim.errors import InputError
from cribboard_sim.records import counting, notation, reader

TEXTS = ["", "5", "J\n", "5 ♠", "5♥ 5♣ 5♠ J♦ 5♦", "# café", "# Zoë’s £5…\npeg 1 8", "#" * 80 + "é"]
TEXTS += ["# доска 游戏\ngame referee", "# coding: cp1252 é\n"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
def test_unicode_reads_however_short_it_is(encoding, mark):
    assert [textfile.decode((mark + text).encode(encoding)) for text in TEXTS] == TEXTS


def test_anything_else_is_windows_1252_and_any_line_end_will_do():
    assert textfile.decode(b"\xe9\r\n\x92\r") == "é\n’\n"
    assert textfile.decode(b"\xe9\x81") == "é\x81"  # Windows-1252 has no such byte.


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ("7-8-9-9 6", 16),
        ("7–8—9‑9 + 6", 16),
        ("7 - 8 - 9 - 9 / 6", 16),
        ("7/8/9/9/6", 16),
        ("[7, 8, 9, 9] (6).", 16),
        ("7899 6", 16),
        ("7 8 9 9, cut: 6", 16),
        ("seven eight nine nine and six", 16),
        ("0♥ 10♣ T♠ 5 5", 20),
        ("101010-5-5", 20),
        ("5H5C5SJD5D", 29),
        ("♥5 ♣5 ♠5 ♦J ♦5", 29),
        ("5 ♥ 5 ♣ 5 ♠ J ♦ 5 ♦", 29),
        ('"5H","5C","5S","JD","5D"', 29),
        ("five of hearts, five of clubs, 5 spades, jack of diamonds, starter 5d", 29),
        ("555J5 with nobs", 29),
        ("2-4-6-8-K-full-flush", 5),
        ("2 4 6 8 K full flush", 5),
    ],
)
def test_a_hand_counts_as_players_write_it(line, points):
    assert counting.count_hand(line, crib=False)["points"] == points


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("5♦ / 5♥ 5♣ 5♠ J♦", "the starter goes last"),
        ("5♦ 5♥-5♣-5♠-J♦", "the starter goes last"),
        ("cut 6 7 8 9 9", "the starter goes last"),
        ("5 5 11 J", "'11' is not a card"),
        ("5 5 5 20", "'20' is not a card"),
        ("5511 J", "'5511' is not a card"),
        ("JQK♥ 5 5", "'jqkh' is not a card"),
        ("J Q K fives", "'fives' is not a card"),
    ],
)
def test_what_could_be_misread_is_refused(line, cause):
    with pytest.raises(InputError, match=cause):
        counting.count_hand(line, crib=False)


def test_the_play_is_written_the_same_ways():
    assert counting.count_play("4-6-5")["points"] == 5


def test_records_take_such_hands_and_keep_their_own_hyphens():
    assert notation.words("PEG 2 −3 # oops") == ["peg", "2", "-3"]
    record = "game referee form=five-card\npower-cut\nstarter 0♥\nplay 2 K\nplay 1 Q\nplay 2 J\n"
    steps = reader.parse(record + "go 1\nshow 2 K-J-5").steps
    assert (steps[0].action, steps[-1].enter) == ("power-cut", [5])
    with pytest.raises(InputError, match="write `peg SIDE POINTS`"):
        reader.parse("game pegboard\npeg 2-3")


def test_a_terminals_colours_and_titles_are_not_words():
    assert notation.words("\x1b]0;code.py | 10.2.1\x1b\\\x1b[1;32mgo 1\x1b[0m") == ["go", "1"]


@pytest.mark.parametrize("repeated", [" ", "-", "5", "5-", "5 h ", "x", "full "])
def test_a_long_line_is_refused_quickly(repeated):
    filler = repeated * (50_000 // len(repeated))
    started = time.process_time()
    with pytest.raises(InputError):
        counting.count_hand(f"5{filler}x", crib=False)
    with pytest.raises(InputError):
        reader.parse(f"game pegboard start=1{filler}x")
    assert time.process_time() - started < 1
