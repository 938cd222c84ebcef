"""Hands each intent to the question being asked, and works out the next question."""

from cribboard.rules.cards import RuleError
from cribboard.rules.moves import DEALER, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures
from cribboard.ui.dialog import Dialog
from cribboard.ui.question import BACK_OPTION, PAGE, sentence

TYPE_CHECKING = False
if TYPE_CHECKING:
    from cribboard.ui.question import Asking, Question
    from cribboard.ui.table import Table

DIAL_BLINKS_MS = 30_000
DIAL_CLEARS_MS = 35_000
UNDO_PAUSE_MS = 700
_NOTICE_MS = 4000


class Conversation:
    def __init__(self, table: "Table") -> None:
        self.table = table
        self.notice = ""  # about the latest input
        self.refused = False  # the notice says why that input did nothing
        self.touched_at = self.asked_at = table.now
        self._menu: Dialog | None = None
        self._undo_paused_until = 0
        self._restart()

    @property
    def question(self) -> "Question":
        return (self._menu or self._play).question

    def at_rest(self) -> bool:
        """Nothing is half entered."""
        return not self._menu and self._play.untouched()

    def tick(self) -> None:
        idle = self.table.now - self.touched_at
        if idle >= _NOTICE_MS:
            self.notice, self.refused = "", False
        dialling = self.question.kind in ("peg", "side") and len(self._play.answers) <= 1
        if (
            idle >= DIAL_CLEARS_MS
            and dialling
            and not self.table.game.referee
            and not self.at_rest()
        ):
            self._restart()

    def handle(self, intent: str, amount: int) -> None:
        table = self.table
        before, changes = self.question, table.changes
        self.notice, self.refused, self.touched_at = "", False, table.now
        if intent != gestures.BACK:
            self._undo_paused_until = 0
        try:
            self._act(intent, amount)
        except RuleError as error:
            self.notice, self.refused = str(error), True
        if self.notice:
            for player in range(table.game.form.players):
                self.notice = self.notice.replace(f"player {player + 1}", table.name(player))
            self.notice = sentence(self.notice)
        if table.changes != changes:
            self._restart()
        if self.question is not before or before.kind == "count":
            self.asked_at = table.now

    def _act(self, intent: str, amount: int) -> None:
        question = self.question
        if intent in (gestures.SIDE, gestures.DEAL) and amount >= self.table.game.form.sides:
            raise RuleError(f"this game has no side {amount + 1}")
        if intent == gestures.STEP:
            self.notice = question.step(amount)
        elif intent in (gestures.KEY, gestures.GO):
            self._key(question, amount)
        elif intent == gestures.OK:
            self._answer(NOBODY)
        elif intent == gestures.SIDE:
            if not question.takes_sides:
                raise RuleError("the game is over" if question.kind == "over" else "press OK here")
            self._answer(amount)
        elif intent == gestures.BACK:
            self._undo_button()
        elif intent == gestures.MENU and self._menu:
            self._menu = None
        elif intent == gestures.MENU:
            from cribboard.ui.menu import menu

            self._menu = Dialog(lambda: menu(self.table), self.table.build)
        else:
            self._mark_dealer(amount)

    def _key(self, question: "Question", number: int) -> None:
        if not number and question.values:  # Go turns a menu's page
            on_first = question.options.index(question.selection) < PAGE
            question.selection = question.options[PAGE * on_first]
            return
        option = question.key(number)
        if option is None:
            raise RuleError("that key does nothing here")
        if option in question.barred:
            raise RuleError(question.barred[option])
        question.selection = option
        if question.direct:
            self._answer(NOBODY)

    def _answer(self, side: int) -> None:
        table, question = self.table, self.question
        if question.kind == "side" and side != NOBODY:
            question.selection = question.options[0]  # the button is the answer
        if question.selection is None:
            raise RuleError("choose first, then press")
        if question.selection == BACK_OPTION:
            question.selection = question.first
            self._back()
            return
        dialog, changes = self._menu or self._play, table.changes
        if not dialog.answer(side):
            return
        if dialog is self._play and table.changes == changes:  # after a change, `handle` does it
            self._restart()
        flow, table.next_menu = table.next_menu, None
        self._menu = Dialog(flow, self.table.build) if flow else None
        if table.request == "undo":
            table.request = ""
            self._back()

    def _undo_button(self) -> None:
        """A flurry of presses empties an entry and stops there, short of the moves before it."""
        now = self.table.now
        if now < self._undo_paused_until:
            self._undo_paused_until = now + UNDO_PAUSE_MS
            self.notice = "wait, then Undo to go further"
            return
        entering = not self._menu and self.question.kind in ("card", "suit", "claim", "count")
        had = len(self._play.answers)
        self._back()
        emptied = entering and had and len(self._play.answers) == (not self.table.game.referee)
        self._undo_paused_until = now + UNDO_PAUSE_MS if emptied else 0

    def _back(self) -> None:
        dialog = self._menu or self._play
        if dialog.answers:
            dialog.back()
        elif self._menu:
            self._menu = None
        elif not dialog.untouched() and dialog.question.kind not in ("over", "count"):
            self._restart()
        elif self.table.store.history.packed:
            self.table.undo()
        else:
            raise RuleError("nothing to undo")

    def _mark_dealer(self, side: int) -> None:
        game = self.table.game
        if not self.at_rest():
            raise RuleError("finish this first")
        player = (game.dealer + 1) % game.form.players
        while game.side_of(player) != side:
            player = (player + 1) % game.form.players
        if player != game.dealer:
            self.table.commit(Move(DEALER, player))

    def _restart(self) -> None:
        self._play = Dialog(self._way_of_playing, self.table.build)

    def _way_of_playing(self) -> "Asking[None]":
        if self.table.game.winner != NOBODY:
            from cribboard.ui.menu import game_over

            return game_over(self.table)
        if self.table.game.referee:
            from cribboard.ui.referee import referee

            return referee(self.table)
        from cribboard.ui.pegboard import pegboard

        return pegboard(self.table)
