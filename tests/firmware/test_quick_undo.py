"""The spare game that Undo changes to, and the pegs that go ahead of the next question."""

import random

import pytest

from cribboard.rules.game import Game
from cribboard.saving import codec, compaction
from cribboard.saving.history import History
from cribboard_sim.records import reader
from helpers import play
from oracle import FORMS, RandomGame

DEAL = "game referee / starter 5 / play 2 K / play 1 5 / play 2 4 / play 1 4"


def state(game):
    return codec.pack_game(game), game.events, game.winner, game.deal and vars(game.deal)


@pytest.mark.parametrize("form", FORMS)
def test_undo_gives_the_same_game_however_far_the_spare_has_got(form):
    chance, changed_over = random.Random(form), 0
    record = reader.parse(RandomGame(chance, form).text)
    made = [codec.pack_move(step.move) for step in record.steps if step.move]
    ready, plain, at = History(record.setup), History(record.setup), 0
    while at < len(made):
        for _ in range(chance.choice([0, 1, 3, 99])):
            ready.prepare_undo()
        if chance.random() < 0.03:
            for history in (ready, plain):
                compaction.forget_all_but(history, 30)
        back, spare = min(chance.choice([0] * 8 + [1, 1, 1, 2]), len(plain)), ready.spare
        for history in (ready, plain):
            history.undo(back) if back else history.add(made[at])
        at += -back or 1
        changed_over += ready.game is spare
        assert (state(ready.game), ready.checkpoints) == (state(plain.game), plain.checkpoints)
    assert changed_over > 5


def test_in_a_refereed_deal_undo_replays_nothing_before_its_frame(boot, monkeypatch):
    board = boot()
    play(board, DEAL)
    loaded = board.machine.run.loader.modules
    histories, replays = loaded["cribboard.saving.history"].History, []
    monkeypatch.setattr(histories, "_replay_from", lambda *_: replays.append(1))
    for scores in ([2, 0], [2, 0], [0, 0]):
        board.wait(400)
        board.press("undo")
        assert (board.status()["scores"], replays) == (scores, [])


def test_a_pegboard_game_keeps_no_spare():
    record = reader.parse("game referee\nstarter 5\nplay 2 K\nmode pegboard")
    history, spares = History(record.setup), []
    for step in record.steps:
        history.add(codec.pack_move(step.move))
        history.prepare_undo()
        spares.append(type(history.spare))
    assert spares == [type(None), Game, type(None)]


def test_a_moves_first_frame_is_sent_before_the_next_question_is_worked_out(boot, monkeypatch):
    board, order = boot(), []
    play(board, DEAL)
    board.turn(1)
    board.wait(1000)
    loaded = board.machine.run.loader.modules

    def note(owner, method):
        real = getattr(owner, method)
        monkeypatch.setattr(owner, method, lambda *given: (order.append(method), real(*given))[1])

    note(loaded["cribboard.saving.journal"].Journal, "append")
    note(loaded["cribboard.lights.output"].Output, "show")
    note(loaded["cribboard.ui.dialog"].Dialog, "_replay")
    board.push("side2")
    board.wait(50)
    order.clear()
    board.release("side2")
    board.wait(100)
    assert order[:4] == ["append", "show", "_replay", "show"]
