"""What every flow shares: the game, its names for people, and the ways to change it."""

from cribboard.rules import moves
from cribboard.rules.cards import RANK_BITS
from cribboard.saving.preferences import COLOURS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from cribboard.build import Build
    from cribboard.rules.game import Game
    from cribboard.rules.setup import Form
    from cribboard.saving.store import Store
    from cribboard.ui.question import Asking

JOIN_MS = 1000
STARTER_KEPT_MS = 5 * 60_000


class Table:
    def __init__(self, store: "Store", build: "Build") -> None:
        self.store = store
        self.build = build
        self.preferences = store.preferences
        self.now = 0
        self.changes = 0  # goes up whenever the game or a preference changes
        self.made: moves.Move | None = None  # the latest change, if it was a move
        self.undone: moves.Move | None = None  # or the move it took back
        self.next_menu: Callable[[], Asking[None]] | None = None  # where a menu's flow leads
        self.request = ""  # what a menu's flow asks of the app
        self._tapped = (0, 0, 0)  # side, time, self.changes afterwards
        self._counted = (0, 0, 0)  # starter, counts made with it, time

    @property
    def game(self) -> "Game":
        return self.store.history.game

    def side_name(self, side: int) -> str:
        return COLOURS[self.preferences.colours[side]]

    def name(self, player: int, form: "Form | None" = None) -> str:
        form = form or self.game.form
        colour = self.side_name(player % form.sides)
        return f"{colour}({player + 1})" if form.players > form.sides else colour

    def commit(self, move: moves.Move) -> None:
        self.store.commit(move)
        self.changed(move)
        if move.kind != moves.PEG and move.kind != moves.COUNT:
            self._counted = (0, 0, 0)

    def commit_count(self, move: moves.Move) -> None:
        starter = move.cards[-1]
        counts = self.counts_made_with(starter) + 1
        self.commit(move)
        self._counted = (starter, counts, self.now)

    def last_starter(self) -> int:
        """The starter to offer again, or 0 if its deal must be over."""
        starter, counts, at = self._counted
        fresh = counts <= self.game.form.players and self.now - at < STARTER_KEPT_MS
        return starter if fresh else 0

    def counts_made_with(self, starter: int) -> int:
        return self._counted[1] if self.last_starter() & RANK_BITS == starter & RANK_BITS else 0

    def tap(self, side: int) -> None:
        last_side, at, changes = self._tapped
        if changes and (last_side, changes) == (side, self.changes) and self.now - at < JOIN_MS:
            self.store.join()
            self.changed(self.store.history.last())
        else:
            self.commit(moves.Move(moves.PEG, side, points=1))
        self._tapped = (side, self.now, self.changes)

    def undo(self, count: int = 1) -> None:
        history = self.store.history
        move = history.move(len(history) - count)
        self.store.undo(count)
        self.changed()
        self.undone = move
        if move.kind == moves.COUNT:
            starter, counts, at = self._counted
            self._counted = (starter, max(counts - 1, 0), at)

    def changed(self, made: moves.Move | None = None) -> None:
        self.changes += 1
        self.made, self.undone = made, None
        if not self.store.history.packed:
            self._counted = (0, 0, 0)
