"""With no go entered, every card still goes to the player who laid it."""

import random

import pytest

from cribboard.rules import moves
from cribboard.rules.cards import RANK_BITS
from cribboard_sim.boards import boardfile
from cribboard_sim.records import reader
from helpers import SOAK, play
from oracle import RandomGame
from players import Players, Unlit

DEALS = 300 if SOAK else 2
PARTNERS_AT_25 = "game referee players=4 / starter 2 / play 2 K / play 3 Q / play 4 5"


def cards_laid(made):
    return [(move.player, move.cards[0] & RANK_BITS) for move in made if move.kind == moves.PLAY]


def play_deals(board, form, deals, by_ok=False):
    chance = random.Random(f"{board} {form}")
    while deals > 0:
        truth, rig = RandomGame(chance, form, forgets=1), Unlit(board)
        record, players = reader.parse(truth.text), Players(rig, by_ok)
        players.start(record.setup)
        laid = []
        for step in record.steps:
            players.perform(step)
            laid += cards_laid([step.move] if step.move else [])
            if step.line in truth.scores_after:
                assert rig.game.scores() == truth.scores_after[step.line], truth.text
            if step.move and step.move.kind == moves.CRIB:
                history = rig.app.table.store.history
                taken = cards_laid(map(history.move, range(len(history))))
                assert taken[-len(laid) :] == laid, truth.text
                deals, laid = deals - 1, []
                if not deals:
                    return
        assert rig.game.scores() == truth.scores, truth.text


@pytest.mark.parametrize("form", ["partners", "three"])
@pytest.mark.parametrize("board", boardfile.shipped())
def test_random_deals_all_come_out_right(board, form):
    play_deals(board, form, DEALS)


@pytest.mark.parametrize("form", ["partners", "three", "two"])
@pytest.mark.parametrize("board", ["pico", "strip", "three-track"])
def test_so_they_do_if_everybody_presses_ok(board, form):
    play_deals(board, form, DEALS, by_ok=True)


def test_a_button_that_either_partner_could_have_pressed_asks_which():
    driver = play(rig := Unlit(), PARTNERS_AT_25)
    driver.choose("6", 0)
    assert "Who laid the 6?" in rig.text() and driver.status["options"] == ["1", "3"]
    driver.choose("3")
    assert rig.record().endswith("play 3 6\n")


def test_it_does_not_ask_about_a_partner_who_has_said_go():
    driver = play(rig := Unlit(), PARTNERS_AT_25 + "/ go 1")
    driver.choose("6", 0)
    assert rig.record().endswith("play 3 6\n")


def test_a_card_given_to_the_other_side_names_the_partner():
    play(rig := Unlit(), PARTNERS_AT_25 + "/ play 1 2")
    rig.push("undo")
    rig.press("side2")
    rig.release("undo")
    assert "Blue(2)'s 2. Not so? Undo, then Go" in rig.text()


@pytest.mark.parametrize("board", ["pico", "keypad"])
def test_nobody_is_accused_of_a_renege_while_another_could_have_laid_the_card(board):
    """Players 2 and 3 had nothing to lay at 28, so only player 1 can hold a 2."""
    first_count = "starter 9 / play 2 K / play 3 Q / play 1 8 / go 2 / go 3 / play 1 3"
    second_count = "play 2 K / play 3 7 / play 1 5"
    driver = play(Unlit(board), f"game referee players=3 / {first_count} / {second_count}")
    assert (driver.status["count"], driver.status["turn"]) == (22, 2)
    driver.choose("2")
    assert (driver.status["question"], driver.status["options"]) == ("whose", ["1", "2"])
