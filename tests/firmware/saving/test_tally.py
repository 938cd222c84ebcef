"""The wins in the notebook, against a model that is written from the manual."""

import random

import pytest

from cribboard.rules.setup import Setup
from cribboard.saving.dropping import drop_the_game
from cribboard.saving.journal import FAULT, Journal
from cribboard_sim.driving.driver import Driver
from direct import Direct
from helpers import enter, play


class Game:
    def __init__(self, guests):
        self.guests = self.guest_match = guests
        self.winner = None
        self.cleared = False
        self.set_by_hand = False


class Manual:
    """A running tally, as someone with a pencil would keep it."""

    def __init__(self):
        self.wins, self.game, self.previous = [0, 0], Game(False), None

    def add(self, more):
        if self.game.winner is not None and not (self.game.guests or self.game.cleared):
            self.wins[self.game.winner] = max(self.wins[self.game.winner] + more, 0)

    def win(self, side):
        self.game.winner, self.game.cleared, self.game.set_by_hand = side, False, False
        self.add(1)

    def undo(self):
        if self.game.winner is None:
            self.game, self.previous = self.previous, None
        else:
            self.add(-1)
            self.game.winner = None

    def next_game(self):
        self.previous, self.game = self.game, Game(self.game.guest_match)

    def toggle_guests(self):
        self.add(0 if self.game.set_by_hand else -1)
        self.game.guests = not self.game.guests
        self.add(0 if self.game.set_by_hand else 1)

    def set_wins(self, side, wins):
        self.wins[side] = wins
        for game in filter(None, (self.game, self.previous)):
            game.set_by_hand |= game.winner == side

    def clear(self):
        self.wins = [0, 0]
        for game in filter(None, (self.game, self.previous)):
            game.cleared = True


def in_the_notebook(rig, *choices):
    driver = Driver(rig)
    driver.menu("notebook")
    for choice in choices:
        driver.choose(choice)
    rig.hold("ok")


def match(rig, guests=False):
    setup = Setup()
    setup.match_length, setup.guests = 21, guests
    Driver(rig).start(setup)


def win(rig, side):
    Driver(rig).choose(121, side)


def next_game(rig):
    enter(Driver(rig), "winner start")


@pytest.mark.parametrize("seed", range(12))
def test_any_mix_of_wins_undos_guests_clears_and_set_wins_agrees_with_the_manual(seed):
    chance, rig, manual, games_played = random.Random(seed), Direct(), Manual(), 0
    match(rig, guests=seed % 4 == 0)
    manual.game = Game(seed % 4 == 0)
    for _ in range(50):
        won, side = manual.game.winner is not None, chance.randrange(2)
        act = chance.choice(["play"] * 3 + ["undo"] * 2 + ["guests", "set", "clear", "erase"])
        if act == "play" and not won:
            win(rig, side)
            manual.win(side)
        elif act == "play" and games_played < 4:
            next_game(rig)
            manual.next_game()
            games_played += 1
        elif act == "undo" and (won or manual.previous):
            Driver(rig).menu("undo")
            games_played -= not won
            manual.undo()
        elif act == "guests":
            in_the_notebook(rig, "guests")
            manual.toggle_guests()
        elif act == "set":
            wins = chance.choice((0, 0, 1, 12))
            in_the_notebook(rig, f"wins{side + 1}", 0, wins)
            manual.set_wins(side, wins)
        elif act == "clear":
            in_the_notebook(rig, "clear", "yes")
            manual.clear()
        elif act == "erase":
            rig.app.table.store.rewrite()
            manual.previous = None if won else manual.previous
        if chance.random() < 0.3:
            rig.power_cut()
        assert rig.status()["wins"][:2] == manual.wins


@pytest.mark.parametrize("choices", [("clear", "yes"), ("guests",)])
def test_leaving_a_matchs_first_game_out_leaves_the_rest_in(choices):
    rig = Direct()
    match(rig)
    win(rig, 0)
    in_the_notebook(rig, *choices)
    for _ in range(3):
        next_game(rig)
        win(rig, 1)
    assert rig.status()["wins"] == [0, 3, 0]


@pytest.mark.parametrize(
    ("choices", "winner", "wins"),
    [(("clear", "yes"), 1, [0, 1, 0]), (("wins1", 0, 0), 0, [1, 0, 0])],
)
def test_a_win_after_an_undone_one_counts_whatever_was_done_to_the_notebook(choices, winner, wins):
    rig = Direct()
    win(rig, 0)
    in_the_notebook(rig, *choices)
    rig.press("undo")
    win(rig, winner)
    assert rig.status()["wins"] == wins


def test_wins_set_on_the_win_screen_stand_when_the_game_is_given_to_guests():
    rig = Direct()
    win(rig, 0)
    in_the_notebook(rig, "wins1", 2, 12, "guests")
    assert rig.status()["wins"] == [212, 0, 0]


@pytest.mark.parametrize("against_the_board", [False, True])
def test_dropping_the_saved_game_keeps_its_win(against_the_board):
    rig = Direct()
    play(rig, "game pegboard / peg 2 121")
    driver = play(rig, "game pegboard / peg 1 121")
    if against_the_board:
        driver.play_the_board()
    drop_the_game(Journal(rig.flash))
    rig.power_cut()
    scores = [121 * against_the_board, 0]
    assert (rig.status()["scores"], rig.status()["wins"]) == (scores, [1, 1, 0])


@pytest.mark.parametrize("log_is_full", [False, True])
def test_only_the_game_at_fault_is_dropped(log_is_full):
    rig = Direct()
    setup = Setup()
    setup.match_length = 7
    driver = Driver(rig)
    driver.start(setup)
    driver.choose(121, side=1)
    rig.press("ok", "ok")
    rig.turn(9)
    rig.press("side1")
    Driver(rig).play_the_board()
    while log_is_full and rig.app.table.store.journal.append(FAULT, fault=True):
        pass
    for scores in ([9, 0], [0, 0]):
        drop_the_game(Journal(rig.flash))
        rig.power_cut()
        status = rig.status()
        assert (status["scores"], status["match"], status["solo"]) == (scores, [0, 4], False)
