"""A player who keeps slipping ends on the same scores as one who never does."""

import random
from collections import Counter

import pytest

from cribboard.rules import moves
from cribboard.rules.game import Game
from cribboard.rules.setup import NOBODY
from cribboard_sim.boards import boardfile
from cribboard_sim.records import reader
from helpers import SOAK, play
from oracle import RandomGame
from players import Players, Unlit

GAMES = 10 if SOAK else 1
DIFFERENT_CONTROLS = ["pico", "duo", "keypad", "knob", "strip", "buttons"]
TARGET = 121 if SOAK else 61


class Clumsy(Unlit):
    """Its controls are pressed twice, and pushed while they are turned."""

    def __init__(self, board, chance):
        self.chance, self.slips, self.slipping = chance, Counter(), False
        super().__init__(board)

    def slips_on(self, slip, odds=0.4):
        slipped = self.slipping and self.chance.random() < odds
        self.slips[slip] += slipped
        return slipped

    def press(self, *controls):
        for control in controls:
            before, asked = self.status(), self.app.conversation.question
            super().press(control)
            tap = before["question"] == "peg" and not before["selection"] and control != "ok"
            answered = self.app.conversation.question is not asked and control != "undo"
            if answered and not tap and self.slips_on("double press"):
                self._press_again(control)

    def _press_again(self, control):
        """In a hand, pressing twice enters a pair. The screen shows the extra card."""
        question = self.app.conversation.question
        entering = question.kind.name == "card" and question.cards
        Unlit.press(self, control)
        if entering and self.app.conversation.question is not question:
            self.take_back()
        elif entering and "All four" in self.status()["notice"]:
            self.wait(4000)  # The extra card was refused, and the player reads why.

    def take_back(self):
        self.slipping = False
        self.wait(800)
        driver = Players(self)
        driver.press("undo") if self.board.build.has("undo") else driver.choose("back")
        self.slipping = True


class ClumsyPlayers(Players):
    def perform(self, step):
        rig, move = self.rig, step.move
        button = move and move.kind == moves.PEG and self.build.has(f"side{move.side + 1}")
        if button and move.points > 2 and not self.build.keypad and rig.slips_on("stray push", 0.6):
            self._peg_with_a_stray_push(move)
        else:
            super().perform(step)
        self.status = rig.status()
        if len(self.build.knobs) > 1 and self.asks("peg") and rig.slips_on("knocked knob"):
            rig.turn(2, rig.chance.choice((1, 2)))
            rig.take_back()
            assert "Cleared" in rig.text()
            self.status = rig.status()

    def _peg_with_a_stray_push(self, move):
        rig, before = self.rig, self.rig.chance.choice((0, 1, move.points))
        rig.wait(600)
        self._turn(before, move.side)
        rig.press("ok")
        self._turn(move.points - before, move.side)
        (rig.hold if move.crib else rig.press)(f"side{move.side + 1}")

    def _turn(self, clicks, side):
        if self.build.knobs:
            self.rig.turn(clicks, side % 2 + 1)
        else:
            self.rig.press(*["up"] * clicks)


def on_the_pegboard(chance, players):
    """A record with taps, dialled points, cribs and counted hands."""
    sides, lines = 3 if players == 3 else 2, [f"game pegboard players={players} target={TARGET}"]
    while True:
        side, crib = chance.randint(1, sides), " crib" * (chance.random() < 0.2)
        if chance.random() < 0.25:
            hand = " ".join(chance.sample("A23456789TJQK" * 2, 5))
            lines.append(f"count {side} {hand}{crib}")
        else:
            lines.append(f"peg {side} {chance.choice((1, 2, 3, 4, 6, 8, 12, 16))}{crib}")
        record = reader.parse("\n".join(lines))
        game = Game(record.setup)
        for step in record.steps:
            game.apply(step.move)
        if game.winner != NOBODY:
            return "\n".join(lines)


@pytest.mark.parametrize("board", boardfile.shipped() if SOAK else DIFFERENT_CONTROLS)
def test_whole_games_end_on_the_same_scores(board):
    chance = random.Random(board)
    rig = Clumsy(board, chance)
    texts = [on_the_pegboard(chance, players) for players in (2, 3) * GAMES]
    for form in ["two", "three", "partners"] * GAMES if SOAK else ["partners"]:
        texts.append(RandomGame(chance, form, TARGET, forgets=1).text)
    for text in texts:
        careful, record = play(Unlit(), text).status, reader.parse(text)
        rig.slipping, players = False, ClumsyPlayers(rig)
        players.start(record.setup)
        rig.slipping = True
        for step in record.steps:
            players.perform(step)
        if rig.board.build.has("undo"):
            players.select(players.status["options"][1])
            rig.press("undo", "undo")
        assert rig.status()["scores"] == careful["scores"], text
        assert rig.status()["winner"] == careful["winner"] is not None
        rig.wait(800)
    build = rig.board.build
    assert rig.slips["double press"] > 10
    assert rig.slips["stray push"] or build.keypad or not build.has("side1")
