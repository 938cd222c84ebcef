"""Slips put right, the crib's light, and a knob each."""

import random

import pytest

from cribboard.rules.moves import MEND, PEG, Move
from cribboard.rules.setup import Setup
from cribboard.saving import codec, compaction
from cribboard.saving.history import History
from cribboard_sim.boards import boardfile
from cribboard_sim.driving.driver import Driver
from cribboard_sim.errors import InputError
from direct import Direct
from helpers import enter, play

AT_25 = "game referee / starter 2 / play 2 K / play 1 Q / play 2 5"


def give(rig, side):
    rig.push("undo")
    rig.wait(300)
    rig.press(side)
    rig.release("undo")
    rig.wait(100)
    return rig.status()


@pytest.mark.parametrize("board", ["pico", "keypad", "duo"])
def test_undo_and_a_button_gives_the_move_to_that_side_or_redoes_it(board):
    rig = Direct(board)
    play(rig, "game pegboard / peg 1 3 / claim 8 / count 1 6 7 8 8 K")
    assert give(rig, "side1")["scores"] == [11, 4]
    assert give(rig, "side2")["scores"] == [7, 8]
    assert rig.record().endswith("peg 1 3\nclaim 8 1\ncount 2 6 7 8 8 K\n")


def test_in_the_referee_it_gives_the_card_to_that_player():
    rig = Direct()
    assert play(rig, AT_25 + "/ play 1 6").status["scores"] == [2, 0]
    assert give(rig, "side2")["scores"] == [0, 2]
    play(rig, "game referee / starter 2 / play 2 K")
    assert give(rig, "side1")["notice"] == "It is Blue's turn"


def test_undo_that_only_cleared_the_dial_gives_nothing():
    rig = Direct()
    play(rig, "game pegboard / peg 1 3 / peg 1 4 / undo")
    rig.turn(8)
    assert give(rig, "side2")["scores"] == [3, 0]


@pytest.mark.parametrize("board", boardfile.shipped())
def test_an_earlier_move_is_given_away_changed_or_removed_and_that_is_undone(board):
    rig = Direct(board)
    driver = play(rig, "game pegboard / peg 1 8 / count 2 6 7 8 8 K / peg 1 3 / peg 2 4")
    scores = [driver.status["scores"]]
    for choices in ("4 give2", "3 give1", "2 remove", "1 change"):
        driver.menu("moves")
        enter(driver, choices)
        if driver.asks("number"):
            driver.choose(9)
        scores.append(driver.status["scores"])
    assert scores == [[11, 16], [3, 24], [15, 12], [12, 12], [12, 17]]
    assert play(Direct(), rig.record()).status["scores"] == [12, 17]
    while scores[1:]:
        rig.power_cut()
        assert rig.status()["scores"] == scores.pop()
        Driver(rig).menu("undo")
    assert (rig.status()["scores"], rig.status()["moves"]) == ([11, 16], 4)


def test_a_mend_that_wins_sooner_voids_what_came_after():
    rig = Direct()
    driver = play(rig, "game pegboard start=100,115 / peg 1 8 / peg 1 13")
    driver.menu("moves")
    enter(driver, "2 give2")
    assert (driver.status["scores"], driver.status["wins"]) == ([100, 121], [0, 1, 0])
    assert play(Direct(), rig.record()).status["scores"] == [100, 121]


def test_a_mend_never_moves_three_for_last():
    rig = Direct()
    driver = play(rig, "game pegboard form=five-card dealer=1 / peg 1 6 / dealer 2 / peg 2 4")
    driver.menu("moves")
    enter(driver, "3 remove")
    rig.power_cut()
    assert rig.status()["scores"] == play(Direct(), rig.record()).status["scores"] == [0, 7]


@pytest.mark.parametrize("seed", range(8))
def test_after_a_compaction_every_undo_still_gives_the_scores_before_its_move(seed):
    chance, history, scores = random.Random(seed), History(Setup()), []
    for at in range(100):
        move = Move(PEG, side=at % 2, points=2)
        back = chance.randint(1, 11)
        if at > 11 and chance.random() < (0.1, 0.6)[seed % 2] and history.standing(at - back):
            move = Move(MEND, back=back, side=0, points=chance.choice((0, 1)), repegs=True)
        scores.append(history.game.scores())
        history.add(codec.pack_move(move))
    compaction.forget_all_but(history, chance.randint(10, 60))
    history = history.as_packed().played()
    assert len(history) <= 60
    while len(history):
        history.undo()
        assert history.game.scores() == scores.pop()


def test_mends_and_undos_agree_with_playing_the_mended_list_afresh():
    chance = random.Random(1)
    for _ in range(30):
        history, lists = History(Setup()), [[]]
        for _ in range(70):
            pegs, luck = list(lists[-1]), chance.random()
            side, points = chance.randrange(2), chance.randrange(1, 12)
            if luck < 0.2 and len(lists) > 1:
                history.undo()
                lists.pop()
            elif luck < 0.45 and any(pegs):
                at = chance.choice([at for at, peg in enumerate(pegs) if peg])
                pegs[at] = (side, points) if points > 2 else None
                mend = Move(MEND, back=len(pegs) - at, side=side, repegs=True)
                mend.points = points * (points > 2)
                history.add(codec.pack_move(mend))
                lists.append([*pegs, None])
            elif 121 not in history.game.scores():
                history.add(codec.pack_move(Move(PEG, side=side, points=points)))
                lists.append([*pegs, (side, points)])
            scores = [0, 0]
            for side, points in filter(None, lists[-1]):
                scores[side] += 0 if 121 in scores else min(points, 121 - scores[side])
            assert history.game.scores() == scores


@pytest.mark.parametrize("board", ["pico", "knob", "keypad"])
def test_points_are_pegged_by_hand_without_losing_the_deal(board):
    rig = Direct(board)
    status = play(rig, AT_25 + "/ peg 1 2 / power-cut / play 1 6").status
    assert (status["scores"], status["mode"]) == ([4, 0], "referee")
    assert "peg 1 2\nplay 1 6" in rig.record()


def test_leaving_the_referee_asks_first_and_its_moves_are_only_listed():
    driver = play(Direct(), AT_25)
    driver.menu("mode")
    driver.choose("no")
    assert (driver.status["mode"], driver.status["count"]) == ("referee", 25)
    driver.choose("moves")
    assert driver.status["label"] == "Blue's 5"
    with pytest.raises(InputError, match="Only Undo"):
        driver.press("ok")


@pytest.mark.parametrize("board", boardfile.shipped())
@pytest.mark.parametrize(
    ("moves", "dealer"),
    [
        ("/ peg 1 6 crib", 2),
        ("/ dealer 1 / count 2 A 2 3 4 9 crib", 1),
        ("players=4 dealer=3 / peg 1 6 crib", 4),
        ("players=3 / peg 3 6 crib / peg 1 5 crib / undo", 1),
    ],
)
def test_the_deal_passes_with_the_crib(board, moves, dealer):
    rig = Direct(board)
    assert play(rig, "game pegboard " + moves).status["dealer"] == dealer
    assert play(Direct(), rig.record()).status["dealer"] == dealer


def test_the_cribs_light_goes_out_when_nobody_keeps_it_up(boot):
    board = boot()
    play(board, "game pegboard / dealer 2 / peg 1 20 / peg 2 20")
    assert 93 in board.lit(2) and board.status()["dealer"] == 2
    board.press("side1")
    board.wait(300)
    assert 93 not in board.lit(2) and "crib" not in board.screen()
    board.hold("side2")
    assert 93 in board.lit(2)


def test_with_a_knob_each_only_your_own_ghost_shows_and_nobody_takes_your_dial(boot):
    board = boot("duo")
    board.turn(8, side=1)
    board.wait(100)
    assert 8 in board.lit(1) and 8 not in board.lit(2)
    board.press("side2")
    board.turn(12, side=2)
    board.settle()
    assert 8 in board.lit(1) and 13 in board.lit(2) and "+8" in board.screen()
    board.press("side1")
    assert board.status()["scores"] == [8, 1]
    board.hold("side2")
    assert (board.status()["scores"], board.status()["dealer"]) == ([8, 13], 1)


def test_both_forgotten_dials_clear():
    rig = Direct("duo")
    rig.turn(8, side=1)
    rig.turn(5, side=2)
    for _ in range(3):
        rig.wait(20_000)
    rig.press("side1", "side2")
    assert rig.status()["scores"] == [1, 1]


@pytest.mark.parametrize("flipped", [0, 1])
def test_the_screen_can_face_whoever_acted_last(boot, flipped):
    steady = boot(settings=f"CRIB_SCREEN_FLIPPED = {flipped}")
    follows = boot(settings=f"CRIB_SCREEN_FLIPPED = {flipped}\nCRIB_SCREEN_FOLLOWS = 1")
    for side, turned in (("side1", True), ("side2", False)):
        for board in (steady, follows):
            board.press(side)
            board.wait(500)
        pixels = follows.screen_pixels()
        over = bytes(int(f"{byte:08b}"[::-1], 2) for byte in reversed(pixels))
        assert (over if turned else pixels) == steady.screen_pixels()
