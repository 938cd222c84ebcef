"""`cribboard advise --game`."""

import json

import pytest

from cribboard_sim.cli import main

SIX = "2 2 5 10 Q K"
OPENING = "starter KH / play 2 8 / play 1 3 / play 2 7 / play 1 A / play 2 7"
AFTER_A_GO = "game referee / starter 2 / play 2 K / play 1 Q / play 2 5 / go 1 / go 2 / play 1 9"


@pytest.fixture
def advise(capsys, tmp_path):
    def run(record, words, status=0):
        path = tmp_path / "game.crib"
        path.write_text(record.replace(" / ", "\n"), encoding="utf-8")
        assert main(["advise", "--game", str(path), *words.split()]) == status
        out, error = capsys.readouterr()
        assert not (out if status else error)
        return error if status else out

    return run


@pytest.mark.parametrize(
    "record",
    [
        "game referee start=115,107",
        "game referee dealer=2 start=107,115",
        "game referee target=61 start=55,47",
        "game pegboard / peg 1 115 / peg 2 107",
        "game pegboard / peg 1 107 / peg 2 115 / dealer 2 / peg 1 14 / undo / power-cut",
    ],
)
def test_the_record_says_whose_score_is_whose(advise, record):
    advice = json.loads(advise(record, f"--json theirs {SIX}"))
    assert advice["throw"] == advice["choices"][0]["throw"] == ["2", "2"]
    assert "need 14. Your opponent needs 6." in advise(record, f"theirs {SIX}")
    assert "need 6. Your opponent needs 14." in advise(record, f"mine {SIX}")


def test_far_from_the_finish_the_throws_are_as_without_a_record(advise, capsys):
    main(["advise", "--json", "theirs", *SIX.split()])
    without = capsys.readouterr().out
    assert advise("game referee start=40,60", f"--json theirs {SIX}") == without


def test_the_card_depends_on_what_their_last_card_could_make(advise):
    def lay(start):
        laid = "starter 4 / play 2 5 / play 1 A / play 2 2 / play 1 6 / play 2 2"
        return json.loads(advise(f"game referee start={start} / {laid}", "--json play 4 7"))

    assert lay("115,114") == {"lay": "4"}
    assert lay("115,111") == {"lay": "7"}


@pytest.mark.parametrize(
    ("record", "words", "reason"),
    [
        ("game pegboard / peg 1 121", f"mine {SIX}", "the game is over"),
        ("game referee players=3", f"mine {SIX}", "six-card game between two players"),
        ("game referee form=five-card", "play 2 3 4", "six-card game between two players"),
        ("game referee / starter X", f"mine {SIX}", "line 2: 'x' is not a card"),
        ("game pegboard", "play 2 3 4 5", "needs a refereed record"),
        ("game referee", "play 2 3 4 5", "no starter yet"),
        (f"game referee / {OPENING}", "play 2", "player 1's turn, who holds 2 of four"),
        (f"game referee / {OPENING}", "play 2 KH", "KH is already out"),
        (f"game referee / {OPENING}", "play 2 / 5", "only the cards held"),
        (f"game referee / {OPENING}", "play 9 K", "no card fits at 26"),
        (f"game referee / {OPENING} / play 1 5 / play 2 9 / play 1 2", "play 4", "play is over"),
        (AFTER_A_GO, "play 6 K", "player 2 said go at 25, so cannot hold 6"),
    ],
)
def test_a_question_that_does_not_fit_the_record_gets_one_line(advise, record, words, reason):
    error = advise(record, words, status=2)
    assert error.count("\n") == 1 and reason in error
