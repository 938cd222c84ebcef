"""`cribboard advise`."""

import io
import json
import re
import sys
from decimal import Decimal

import pytest

from cribboard_sim import sources
from cribboard_sim.cli import main


def advise(capsys, words):
    assert main(["advise", *words.split()]) == 0
    return capsys.readouterr().out


def test_json_has_every_throw_best_first(capsys):
    advice = json.loads(advise(capsys, "--json mine A 2 7 9 J Q"))
    best = advice["choices"][0]
    assert advice["throw"] == best["throw"] == ["J", "Q"] and best["hand"] == 2.39
    assert list(best) == ["throw", "hand", "crib", "net"]
    nets = [choice["net"] for choice in advice["choices"]]
    assert len(nets) == 15 and nets == sorted(nets, reverse=True)


def test_a_near_tie_is_shown_as_one(capsys):
    assert "\nThrowing 3 Q is nearly as good.\n" in advise(capsys, "theirs 3 6 7 9 J Q")
    assert "nearly" not in advise(capsys, "mine A 2 7 9 J Q")


@pytest.mark.parametrize(("whose", "crib"), [("mine", "your crib"), ("theirs", "their crib")])
def test_a_sentence_comes_first_and_every_row_adds_up(capsys, whose, crib):
    sentence, *_, table = advise(capsys, f"{whose} KD 4S 5H 6H 6C JH").partition("\n\n")
    thrown, kept = re.match(r"Throw (.*) and keep (.*): about", sentence).groups()
    assert sorted(f"{thrown} {kept}".split()) == ["4S", "5H", "6C", "6H", "JH", "KD"]
    assert crib in sentence
    rows = [row.split() for row in table.splitlines()[1:]]
    assert len(rows) == 15 and rows[0][:2] == thrown.split()
    for _, _, *parts, net in rows:
        assert sum(map(Decimal, parts)) == Decimal(net)


@pytest.mark.parametrize(
    "question",
    ["5H 8C 9C KD / QS", "5♥,8,9,K/Q/", "5h 8 9 k / q / 2 2 J", "5H 8 9 K / Q / / 3", "5H"],
)
def test_the_last_parts_of_a_play_may_be_empty_or_left_out(capsys, question):
    assert advise(capsys, f"--json play {question}") == '{"lay": "5H"}\n'


def test_standard_input_is_a_question_a_line(capsys, monkeypatch):
    text = b"play 2 9 / K 8 4\n\n# mine\nTHEIRS a 2 3 4 5 6\r\nplay 9 9\nmine 5"
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(text), encoding="utf-8"))
    assert main(["advise", "--json"]) == 2
    out, error = capsys.readouterr()
    first, second, third = map(json.loads, out.splitlines())
    assert (first, second["throw"], third) == ({"lay": "9"}, ["A", "2"], {"lay": "9"})
    assert error.startswith("cribboard: line 6: ")


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("A 2 7 9 J Q", "starts with mine or theirs"),
        ("mine A 2 7 9 J", "six cards of a two-player game, not 5"),
        ("mine 5H 5H 2 3 4 6", "5H is already out"),
        ("theirs 5 5 5 5 5 6", "all four 5s are out"),
        ("mine A 2 7 9 J X", "'x' is not a card"),
        ("play / 5", "one to four cards, not 0"),
        ("play 5H 6 / K / 5H", "5H is already out"),
        ("play 9 K / K Q 5", "no card fits at 25"),
        ("play A / K Q J 5", "make 35, past 31"),
        ("play A / / / 5", "0 to 4 cards, not '5'"),
        ("play A / / / 1 / 1", "too many parts"),
    ],
)
def test_a_bad_question_gets_one_line(capsys, question, reason):
    assert main(["advise", *question.split()]) == 2
    out, error = capsys.readouterr()
    assert not out and error.count("\n") == 1 and reason in error


def test_the_manual_shows_what_it_prints(capsys, tmp_path, monkeypatch):
    manual = (sources.ROOT / "docs/coach.md").read_text(encoding="utf-8")
    for name, record in re.findall(r"^\$ cat (.*)\n([^$`]*)", manual, re.MULTILINE):
        (tmp_path / name).write_text(record, encoding="utf-8")
    monkeypatch.chdir(tmp_path)
    examples = re.findall(r"^\$ cribboard advise (.*)\n([^$`]*)", manual, re.MULTILINE)
    assert examples
    for words, shown in examples:
        assert advise(capsys, words).startswith(shown.partition("...")[0].rstrip())
