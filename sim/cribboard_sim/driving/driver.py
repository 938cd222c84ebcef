"""Starts games and makes a record's moves on a board, as a player would."""

from typing import Any

from cribboard.rules import cards, count, moves
from cribboard.rules.moves import Move
from cribboard.rules.play import LIMIT
from cribboard.rules.setup import FORMS, NOBODY, TARGETS, Setup
from cribboard.saving.codec_games import pack_setup
from cribboard.service.record_setup import setup_line
from cribboard.ui.flows.hands import FLUSH_OPTIONS
from cribboard.ui.table import JOIN_MS
from cribboard_sim.driving.chooser import Chooser
from cribboard_sim.driving.rig import Rig
from cribboard_sim.errors import InputError
from cribboard_sim.records.reader import Record, Step


class Driver(Chooser):
    def __init__(self, rig: Rig) -> None:
        super().__init__(rig)
        self._marks: list[int] = []  # how many moves the board had before each undoable line

    def play(self, record: Record) -> dict[str, Any]:
        self.start(record.setup)
        for step in record.steps:
            try:
                self.perform(step)
            except InputError as error:
                raise InputError(f"{record.name}: line {step.line}: {error}") from error
        rig = self.rig
        effort = {"presses": rig.presses, "detents": rig.detents, "boots": rig.boots}
        return {key: self.status[key] for key in ("scores", "winner", "skunks")} | effort

    def start(self, setup: Setup) -> None:
        """Begin that game, unless it is the one that a fresh board wakes into."""
        self._marks = []
        untouched = not (self.status["moves"] or self.status["match"])
        plain = pack_setup(setup) == pack_setup(Setup())
        if plain and untouched and self.rig.record() == setup_line(setup) + "\n":
            return
        self.menu("new")
        wanted = {
            "mode": setup.referee + 1,
            "form": FORMS.index(setup.form) + 1,
            "target": TARGETS.index(setup.target) + 1,
            "dealer": max(setup.dealer, 0) + 1,
            "guests": setup.guests + 1,
        }
        for item, value in wanted.items():
            while self.status["values"][item] != value:
                self.choose(item)
        numbers = {f"start{side + 1}": setup.start[side] for side in range(setup.form.sides)}
        for item, value in (numbers | {"match": setup.match_length}).items():
            if self.status["values"][item] != value:
                self.choose(item)
                self.choose(value)
        while self.status["values"]["scheme"] != setup.scheme + 1 and setup.match_length:
            self.choose("scheme")
        self.choose("start")
        if self.asks("confirm"):
            self.choose("yes")

    def perform(self, step: Step) -> None:
        if step.undoable:
            self._marks.append(self._moves_made())
        if step.action == "power-cut":
            self._marks = [mark - self.status["forgotten"] for mark in self._marks]
            self.rig.power_cut()
            self.status = self.rig.status()
        elif step.action == "undo":
            self._undo_to(self._marks.pop())
        elif step.move:
            self._move(step.move, step.enter)

    def play_the_board(self, strength: str = "gentle") -> None:
        """Begin a game against the board. The one on the table is put aside."""
        self._coach(strength)

    def leave_the_board(self) -> None:
        self._coach("leave")

    def _coach(self, item: str) -> None:
        if self.status["power"] == "asleep":
            self.press("ok")
        if not self.asks("menu"):
            self.hold("ok")  # This hold may only close the self-test or a part of the menu.
        self.menu("coach")
        self.choose(item)
        if self.asks("confirm"):
            self.choose("yes")

    def _move(self, move: Move, enter: list[int]) -> None:
        if move.kind == moves.PEG:
            self._peg(move)
        elif move.kind == moves.STARTER:
            self._card(move.cards[0])
        elif move.kind == moves.PLAY:
            self._lay(move)
        elif move.kind == moves.GO:
            self._go(move.player)
        elif move.kind in moves.HANDS:
            self._hand(move, enter)
        else:
            self.menu("dealer" if move.kind == moves.DEALER else "mode")
            if move.kind != moves.PEGBOARD:
                self.choose(str(move.player + 1))
            elif self.asks("confirm"):
                self.choose("yes")

    def _peg(self, move: Move) -> None:
        side, points, by_hand = move.side, move.points, self.status["mode"] == "referee"
        if by_hand:
            self.menu("peg")
        if move.crib:
            self._peg_crib(side, points)
        elif points in (1, 2) and self.build.has(f"side{side + 1}") and not by_hand:
            if self.tapped == side:
                self.rig.wait(JOIN_MS)
            for _ in range(points):
                if not self.status["winner"]:
                    self.press(f"side{side + 1}")
            self.tapped = side
        else:
            self.choose(points, side)
            self._name_side(side)

    def _peg_crib(self, side: int, points: int) -> None:
        if self.build.has(f"side{side + 1}"):
            self.select(points, side)
            self.hold(f"side{side + 1}")
        else:
            self.choose(points)
            self.choose(f"crib{side + 1}")

    def _name_side(self, side: int) -> None:
        if self.asks("side"):
            if self.build.has(f"side{side + 1}"):
                self.press(f"side{side + 1}")
            else:
                self.choose(str(side + 1))

    def _card(self, card: int, side: int = NOBODY) -> None:
        self.choose(cards.name(card & cards.RANK_BITS), side)
        if self.asks("suit"):
            if not card >> cards.SUIT_SHIFT:
                raise InputError(
                    f"the board is set to take every suit, and {cards.name(card)} has none"
                )
            self.choose(cards.name(card)[-1], side)

    def _lay(self, move: Move) -> None:
        """Out of turn, a side's button says whose card it is. Or say the goes, or use the menu."""
        status, card = self.status, move.cards[0]
        side = move.player % len(status["scores"])
        by_button = self.build.has(f"side{side + 1}") and not self.build.keypad
        # A button would give a renege to the partner, and no go leads to a player who has said one.
        by_button = by_button and not (status["players"] == 4 and move.renege)
        fits = status["count"] + cards.value(card) <= LIMIT
        while fits and not (by_button or move.renege) and self.status["turn"] != move.player + 1:
            self.choose("go")
        if fits and not by_button and self.status["turn"] != move.player + 1:
            self.menu("lay")
            self.choose(str(move.player + 1))
        self._card(card, side if by_button else NOBODY)
        if self.asks("whose"):
            self.choose(str(move.player + 1))
        if self.asks("go"):
            self.choose("yes")
        if move.renege:
            self.choose("play-on")

    def _go(self, player: int) -> None:
        said = None
        while said != player + 1:
            said = self.status["turn"]
            self.choose("go")

    def _hand(self, move: Move, enter: list[int]) -> None:
        self.set_preference("muggins", move.claim is not None)
        if move.kind == moves.COUNT:
            self.press("ok")
            self._card(move.cards[-1])
        elif move.afresh:
            self._reach_any_count()
            self.choose("afresh")
        # The dial stays on each card, so a sorted hand is the least turning.
        ordered = sorted(enter, key=lambda card: card & cards.RANK_BITS)
        ranks = cards.ranks_of(ordered)
        for card in reversed(ordered) if ranks and 14 - ranks[-1] < ranks[0] else ordered:
            self._card(card)
        if "done" in self.status["options"]:
            self.choose("done")
        if move.claim is not None:
            self.choose(move.claim)
        if self.asks("nobs"):
            self.choose("yes" if move.bonus & count.NOBS else "no")

        flush = FLUSH_OPTIONS[move.bonus & ~count.NOBS]
        before = self._moves_made()
        if move.kind == moves.COUNT:
            as_crib = "crib-flush" if move.bonus & count.FULL_FLUSH else "crib"
            self.choose(as_crib if move.crib else flush, move.side)
            if not self.build.has(f"side{move.side + 1}"):
                self._name_side(move.side)
        else:
            self.choose(flush)
        if self._moves_made() == before:
            self._name_side(move.caller)

    def _reach_any_count(self) -> None:
        """Entering afresh is offered at the count, so answer whatever comes before it."""
        while not self.asks("count"):
            self.choose(0 if self.asks("claim") else self.status["options"][0])

    def _moves_made(self) -> int:
        """Counting those that a compaction has folded away."""
        return int(self.status["moves"] + self.status["forgotten"])

    def _undo_to(self, kept: int) -> None:
        while self._moves_made() > kept:
            if not self.status["moves"]:
                raise InputError("the board no longer keeps moves that old")
            if self.build.has("undo"):
                self.press("undo")
            else:
                self.menu("undo")
