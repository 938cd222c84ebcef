"""What every flow shares: the game, its names for people, and the ways to change it."""

from cribboard.colours import COLOURS
from cribboard.rules import moves
from cribboard.rules.cards import RANK_BITS, RuleError
from cribboard.rules.setup import BOARD, NOBODY

if False:  # for the type checker
    from collections.abc import Callable

    from cribboard.build import Build
    from cribboard.rules.game import Game
    from cribboard.rules.setup import Form, Setup
    from cribboard.saving.store import Store

JOIN_MS = 1000
STARTER_KEPT_MS = 5 * 60_000


class Change:
    """The notice that every listener gets. With nothing set, a preference has changed."""

    made: moves.Move | None = None
    joined = False  # `made` replaces the tap before it
    undone: moves.Move | None = None  # the earliest of those taken back
    moves_undone = 0
    new_game: "Setup | None" = None
    seen = False  # Against the board, its points have had their moment on the screen.
    brought_back = False  # `new_game` is the one before


class _LastStarter:
    """The starter that hands are being counted with, on the pegboard."""

    def __init__(self, card: int = 0, counts: int = 0, at: int = 0) -> None:
        self.card = card
        self.counts = counts
        self.at = at


class Table:
    def __init__(self, store: "Store", build: "Build", now: int) -> None:
        self.store = store
        self.build = build
        self.preferences = store.preferences
        self.now = self.touched_at = now
        self.has_screen = bool(build.screen)  # This is assumed until one is looked for.
        self.change = Change()  # the latest change
        self.listeners: list[Callable[[Change], None]] = []
        self._tapped_by = NOBODY  # the side that tapped, if the latest change was a tap
        self._tapped_at = now
        self._winner = self.game.winner  # the winner after the latest change
        self._starter = _LastStarter()

    @property
    def game(self) -> "Game":
        return self.store.history.game

    def idle_ms(self) -> int:
        return self.now - self.touched_at

    def side_name(self, side: int) -> str:
        if side == BOARD and self.game.setup.opponent:
            return "Board"
        name: str = self.build.options["name_" + str(side + 1)]
        return name or COLOURS[self.preferences.colours[side]]

    def name(self, player: int, form: "Form | None" = None) -> str:
        form = form or self.game.form
        name = self.side_name(player % form.sides)
        return f"{name}({player + 1})" if form.players > form.sides else name

    def last_starter(self) -> int:
        """Return the starter to offer again, or 0 if its deal must be over."""
        last = self._starter
        fresh = last.counts <= self.game.form.players and self.now - last.at < STARTER_KEPT_MS
        return last.card if fresh else 0

    def counts_made_with(self, starter: int) -> int:
        same = self.last_starter() & RANK_BITS == starter & RANK_BITS
        return self._starter.counts if same else 0

    def commit(self, move: moves.Move) -> None:
        self.store.commit(move)
        if move.kind == moves.COUNT:
            card = move.cards[-1]
            self._starter = _LastStarter(card, self.counts_made_with(card) + 1, self.now)
        elif move.crib or move.kind not in (moves.PEG, moves.MEND):
            self._starter = _LastStarter()
        change = Change()
        change.made = move
        self.announce(change)

    def tap(self, side: int) -> None:
        if side == self._tapped_by and self.now - self._tapped_at < JOIN_MS:
            self.store.join()
            change = Change()
            change.made, change.joined = self.store.history.last(), True
            self.announce(change)
        else:
            self.commit(moves.Move(moves.PEG, side=side, points=1))
        self._tapped_by, self._tapped_at = side, self.now

    def undo(self, count: int = 0) -> None:
        history, change = self.store.history, Change()
        if not history.packed:
            self._bring_back()
            return
        count = count or self._moves_since_last_choice()
        change.undone, change.moves_undone = history.move(len(history) - count), count
        self.store.undo(count)
        if change.undone.kind == moves.COUNT:
            self._starter.counts = max(self._starter.counts - 1, 0)
        self.announce(change)

    def announce(self, change: Change) -> None:
        self.change, self._tapped_by = change, NOBODY
        if not self.store.history.packed:
            self._starter = _LastStarter()
        if self._winner not in (NOBODY, self.game.winner):
            from cribboard.saving import tally

            tally.keep_wins_from_going_below_zero(self.store)
        self._winner = self.game.winner
        for listener in self.listeners:
            listener(change)

    def _moves_since_last_choice(self) -> int:
        """Against the board, goes and the board's cards only follow from the person's choices."""
        history, count = self.store.history, 1
        while history.setup.opponent and count < len(history):
            move = history.move(len(history) - count)
            if not (move.kind == moves.GO or (move.kind == moves.PLAY and move.player == BOARD)):
                break
            count += 1
        return count

    def _bring_back(self) -> None:
        others = self.store.others
        if self.store.history.base() or others.aside or not others.previous:
            raise RuleError("nothing to undo")
        from cribboard.saving import games

        games.bring_back(self.store)
        change = Change()
        change.new_game, change.brought_back = self.game.setup, True
        self.announce(change)
