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


class Table:
    def __init__(self, store: "Store", build: "Build", now: int) -> None:
        self.store = store
        self.build = build
        self.preferences = store.preferences
        self.now = self.touched_at = now
        self.has_screen = bool(build.screen)  # This is assumed until one is looked for.
        self.change = Change()  # the latest change
        self.listeners: list[Callable[[Change], None]] = []
        self.notice = ""  # what the screen says about the latest input
        # While the notice owns up to a guess, this is given the next side's button to be pressed.
        self.correction: Callable[[int], bool] | None = None
        # With a knob each: the side, its points and the moves made by then, with the latest last.
        self.dials: list[tuple[int, int, int]] = []
        self.tapped_by = NOBODY  # the side that tapped, if the latest change was a tap
        self._tapped_at = now
        # The starter that the pegboard counts hands with: how many so far, and when the last was.
        self._starter = self._counts = self._counted_at = 0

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

    def sides_without_buttons(self) -> list[int]:
        sides = range(self.game.form.sides)
        return [side for side in sides if not self.build.has(f"side{side + 1}")]

    def last_starter(self) -> int:
        """Return the starter to offer again, or 0 if its deal must be over."""
        recent = self.now - self._counted_at < STARTER_KEPT_MS
        return self._starter if recent and self._counts <= self.game.form.players else 0

    def counts_made_with(self, starter: int) -> int:
        return self._counts if self.last_starter() & RANK_BITS == starter & RANK_BITS else 0

    def commit(self, move: moves.Move) -> None:
        self.store.commit(move)
        if move.kind == moves.COUNT:
            self._counts = self.counts_made_with(move.cards[-1]) + 1
            self._starter, self._counted_at = move.cards[-1], self.now
        elif move.crib or move.kind not in (moves.PEG, moves.MEND):
            self._starter = 0
        change = Change()
        change.made = move
        self.announce(change)

    def tap(self, side: int) -> None:
        if side == self.tapped_by and self.now - self._tapped_at < JOIN_MS:
            self.store.join()
            change = Change()
            change.made, change.joined = self.store.history.last(), True
            self.announce(change)
        else:
            self.commit(moves.Move(moves.PEG, side=side, points=1))
        self.tapped_by, self._tapped_at = side, self.now

    def give_the_deal(self, side: int) -> None:
        game = self.game
        player = game.next_of_side(side, game.dealer + 1)
        if player != game.dealer or not game.deal_is_kept_up():
            self.commit(moves.Move(moves.DEALER, player=player))

    def undo(self, count: int = 1) -> None:
        history, change = self.store.history, Change()
        if not history.packed:
            self._bring_back()
            return
        if history.setup.opponent:
            from cribboard.ui.last_choice import moves_since_last_choice

            count = moves_since_last_choice(history)
        change.undone, change.moves_undone = history.move(len(history) - count), count
        self.store.undo(count)
        if change.undone.kind == moves.COUNT:
            self._counts = max(self._counts - 1, 0)
        self.announce(change)

    def announce(self, change: Change) -> None:
        self.change, self.tapped_by = change, NOBODY
        if not self.store.history.packed:
            self._starter = 0
        if change.new_game or self.game.referee or self.game.winner != NOBODY:
            self.dials = []
        for listener in self.listeners:
            listener(change)

    def _bring_back(self) -> None:
        others = self.store.others
        if self.store.history.base() or others.aside or not others.previous:
            raise RuleError("nothing to undo")
        from cribboard.saving import games

        games.bring_back(self.store)
        change = Change()
        change.new_game, change.brought_back = self.game.setup, True
        self.announce(change)
