"""The referee against a second one, on random games."""

import random
from collections import Counter
from statistics import mean

import pytest

from cribboard.rules import moves, results, summary
from cribboard.saving import codec, games
from cribboard.saving.history import History
from cribboard.saving.journal import Journal
from cribboard.saving.store import Store
from cribboard.saving.waking import SavedState
from cribboard.ui.menu_kinds import TALLIES
from cribboard_sim.driving.driver import Driver
from cribboard_sim.machine.flash import Flash
from cribboard_sim.records import reader
from direct import Direct
from helpers import play
from oracle import FORMS, RandomGame


def random_game(form, seed):
    chance = random.Random(f"{form}{seed}")
    return RandomGame(chance, form, chance.choice((61, 121)), head_starts=seed % 2)


def outcome(game):
    return {"scores": game.scores, "winner": game.winner, "skunks": game.skunks()}


def whole_state(history):
    game = history.game
    deal = game.deal and {key: repr(value) for key, value in vars(game.deal).items()}
    return codec.pack_game(game), deal, game.winner, list(game.events), list(history.packed)


@pytest.mark.parametrize("form", FORMS)
def test_hundreds_of_games_score_as_the_second_referee_has_them(form):
    endings = Counter()
    for seed in range(300):
        expected = random_game(form, seed)
        parsed = reader.parse(expected.text)
        history = History(parsed.setup)
        scores_after = {}
        for step in parsed.steps:
            if step.move:
                history.add(codec.pack_move(step.move))
                scores_after[step.line] = history.game.scores()
        game = history.game
        assert {line: scores_after[line] for line in expected.scores_after} == expected.scores_after
        assert (game.scores(), game.winner + 1) == (expected.scores, expected.winner)
        assert results.skunks(game) == expected.skunks()
        for side, score in enumerate(game.scores()):
            assert (
                sum(summary.figure(game, side, name) for name in TALLIES[:3])
                == score - parsed.setup.start[side]
            )
        endings[expected.ended_in] += 1
    assert min(endings["play"], endings["show"], endings["go"]) > 0


@pytest.mark.parametrize("form", FORMS)
def test_undoing_any_number_of_moves_gives_exactly_the_earlier_state(form):
    chance = random.Random(form)
    for seed in range(8):
        parsed = reader.parse(random_game(form, seed).text)
        packed = [codec.pack_move(step.move) for step in parsed.steps if step.move]
        history = History(parsed.setup)
        states = [whole_state(history)]
        for move in packed:
            history.add(move)
            states.append(whole_state(history))
        for keep in chance.choices(range(len(packed)), k=15):
            history.undo(len(history) - keep)
            assert whole_state(history) == states[keep]
            for move in packed[keep:]:
                history.add(move)
            assert whole_state(history) == states[-1]
        while history.packed:
            history.undo()
            assert whole_state(history) == states[len(history)]


@pytest.mark.parametrize("form", FORMS)
def test_a_start_from_a_saved_checkpoint_is_the_same_game_all_the_way_back(form):
    parsed, flash = reader.parse(RandomGame(random.Random(1), form).text), Flash()
    store = Store(Journal(flash))
    games.new_game(store, parsed.setup)
    for step in parsed.steps:
        if step.move:
            store.commit(step.move)
    assert SavedState(Journal(flash)).game.checkpoints
    woken = Store(Journal(Flash(bytes(flash.image))))
    while store.history.packed:
        for history in (woken.history, Store(Journal(Flash(bytes(flash.image)))).history):
            assert whole_state(history) == whole_state(store.history)
        for each in (store, woken):
            each.undo(min(len(each.history), 7))


@pytest.mark.parametrize("board", ["pico", "knob", "keypad"])
@pytest.mark.parametrize("form", FORMS)
def test_games_score_the_same_through_the_questions_and_through_their_log(form, board):
    for seed in range(6):
        expected, rig = random_game(form, seed), Direct(board)
        assert outcome(expected).items() <= play(rig, expected.text).status.items()
        assert outcome(expected).items() <= play(Direct(), rig.record()).status.items()


@pytest.mark.parametrize("form", FORMS)
def test_a_game_of_each_form_through_the_simulated_pins(boot, form):
    expected = random_game(form, 1)
    assert outcome(expected).items() <= play(boot(), expected.text).status.items()


def test_with_every_suit_entered_the_board_finds_flushes_and_nobs_itself():
    for seed in range(6):
        expected, rig = random_game("two", seed), Direct()
        Driver(rig).set_preference("suits", True)
        assert outcome(expected).items() <= play(rig, expected.text).status.items()


@pytest.mark.parametrize(("board", "most_detents"), [("pico", 50), ("keypad", 0)])
def test_a_deal_takes_at_most_twenty_presses(board, most_detents):
    deals = []
    for seed in range(10):
        parsed = reader.parse(RandomGame(random.Random(seed), "two", forgets=0).text)
        rig = Direct(board)
        driver = Driver(rig)
        driver.start(parsed.setup)
        rig.presses = rig.detents = 0
        for step in parsed.steps:
            driver.perform(step)
            if step.move and step.move.kind == moves.CRIB:
                deals.append((rig.presses, rig.detents))
                rig.presses = rig.detents = 0
    presses, detents = zip(*deals, strict=True)
    assert 16 <= mean(presses) <= 20
    assert mean(detents) <= most_detents
