"""People at a refereed table, who know their own cards and what the board shows, and no more."""

from cribboard.lights.inks import GHOST, TRACK, VIOLET
from cribboard.rules import cards, moves
from cribboard.ui import kinds
from cribboard_sim.driving.driver import Driver
from direct import Direct


class Unlit(Direct):
    """Draws the lights and the screen only when they are looked at, which makes long runs quick."""

    def power_cut(self):
        super().power_cut()
        self.app._show_frame, self.app._work_on_screen = lambda now: None, lambda now: False

    def asks(self, kind, words):
        """Whether the screen has those words or, with no screen, that question's hole is lit."""
        if self.screen.present:
            return words in self.text()
        return self.app._scene.paint(self.now, None, False).get(TRACK + kind.hole) == VIOLET + GHOST


class Players(Driver):
    """Each enters a card by their side's button, or else by OK. Nobody enters a go unless told to.

    With `by_ok`, nobody uses a button unless told to.
    """

    def __init__(self, rig, by_ok=False):
        super().__init__(rig)
        self.by_ok = by_ok

    def perform(self, step):
        if step.move and step.move.kind == moves.PLAY:
            self.lay(step.move.player, step.move.cards[0] & cards.RANK_BITS)
        else:
            super().perform(step)

    def lay(self, player, rank):
        rig, side = self.rig, player % len(self.status["names"])
        name = self.status["names"][side] + f"({player + 1})" * (self.status["players"] == 4)
        self.choose(cards.name(rank), -1 if self.by_ok else side)
        if rig.asks(kinds.WHOSE, "Who laid the"):
            self.choose(str(player + 1))
        if rig.asks(kinds.GO, "Go, new count?"):
            self.choose("yes")
        said = rig.text() if rig.screen.present else ""
        if f"{name}'s {cards.name(rank)}" in said:
            return
        if "Yours? Your button" in said:
            self.press(f"side{side + 1}")
        elif "Not so? Undo, then Go" in said:
            self.press("undo")
            self.choose("go")
            self.lay(player, rank)
