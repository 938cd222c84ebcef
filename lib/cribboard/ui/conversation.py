"""Hands each intent to the question being asked."""

from cribboard.rules.cards import RuleError
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO
from cribboard.ui.levels import Levels
from cribboard.ui.question import BACK_OPTION, sentence

if False:  # for the type checker
    from collections.abc import Callable

    from cribboard.rules.moves import Move
    from cribboard.ui.dialog import FindFlow
    from cribboard.ui.question import Question
    from cribboard.ui.table import Change, Table
    from cribboard.ui.work import Work

DIAL_BLINKS_MS = 30_000
DIAL_CLEARS_MS = 35_000
UNDO_PAUSE_MS = 700
DOUBLE_PRESS_MS = 500
_NOTICE_MS = 4000


class Conversation:
    def __init__(
        self, table: "Table", find_flow: "FindFlow", start_self_test: "Callable[[], None]"
    ) -> None:
        self.table = table
        self.levels = Levels(table, find_flow)
        self.refused = False  # The table's notice says why the latest input did nothing.
        self._start_self_test = start_self_test
        self._undo_paused_until = 0
        self._taken_back: Move | None = None  # the move that the latest Undo took back
        self._latest: gestures.Intent | None = None
        self._board_moved_last = False
        table.listeners.append(self._on_change)

    @property
    def question(self) -> "Question":
        return self.levels.top().question

    def at_rest(self) -> bool:
        """Return True if no menu is open and nothing is half entered."""
        return not self.levels.menus and self.question.untouched()

    def way_back(self) -> str:
        """Say how to get back to the pegs, unless this is the game's own question."""
        question = self.question
        if self.table.build.has("undo"):
            inside = self.levels.menus or question.follows_a_choice or question.page_is_open()
            return "Undo goes back" if inside else ""
        if not (self.levels.menus or question.follows_a_choice):
            return ""
        if question.options:
            return "Dial Back to go back"
        return "Hold OK to leave" if self.levels.menus else "Hold OK, then OK"

    def tick(self) -> None:
        table, levels, idle = self.table, self.levels, self.table.idle_ms()
        if idle >= _NOTICE_MS and not table.correction:
            table.notice, self.refused = "", False
        if idle >= DIAL_CLEARS_MS and self.question.expires and not self.at_rest():
            table.dials = []
            levels.close_all()
            levels.outdated = levels.outdated or levels.game.only_dialled()
            levels.catch_up()

    def advance(self, work: "Work") -> bool:
        """Do a slice of the board's own work. Return True if that has answered the question."""
        if not work.advance(self.table.now):
            return False
        self.table.touched_at, self._board_moved_last = self.table.now, True
        self._answer(NOBODY)
        self.levels.catch_up()
        return True

    def act(self, intent: str, amount: int, at: int) -> None:
        """`at` is when the input was made, which is before now if the board was busy."""
        table = self.table
        if self.too_soon(intent, amount, at):
            return
        correction, table.correction = table.correction, None
        table.notice, table.touched_at = "", table.now
        self.refused = self._board_moved_last = False
        if intent != gestures.BACK:
            self._undo_paused_until = 0
        self.question.is_new = False
        try:
            if not (correction and intent == gestures.SIDE and correction(amount)):
                self._route(intent, amount)
        except RuleError as error:
            table.notice, self.refused = error.worded(table.name), True
        self.levels.catch_up()
        self._latest = intent, amount
        if self.refused and self.way_back():
            table.notice += ". " + self.way_back()
        table.notice = sentence(table.notice)

    def too_soon(self, intent: str, amount: int, at: int) -> bool:
        """Return True for a press that would answer a question before it could be read."""
        question = self.question
        if intent not in gestures.PRESSES or at - self.table.touched_at >= DOUBLE_PRESS_MS:
            return False
        if self._board_moved_last:
            return intent != gestures.KEY or not question.has(kinds.TYPED)
        doubled = question.is_new and self._latest == (intent, amount)
        return doubled and intent not in question.repeats

    def _route(self, intent: str, amount: int) -> None:
        levels = self.levels
        if intent == gestures.BACK:
            self._undo_button()
        elif intent == gestures.MENU and levels.menus:
            levels.close_all()
        elif intent == gestures.MENU:
            levels.open("menu.menu")
        elif self.question.has(kinds.PAUSE):
            self._answer(NOBODY)
            levels.catch_up()
            if intent in (gestures.STEP, gestures.KEY):
                self._route(intent, amount)
        elif not self.question.has(kinds.WORK) and self._offer(intent, amount):
            self._answer(amount if intent in gestures.BY_A_SIDE else NOBODY)

    def _offer(self, intent: str, amount: int) -> bool:
        """Give the intent to the question. Return True if it answers it."""
        table, question = self.table, self.question
        if intent in gestures.BY_A_SIDE:
            if amount >= table.game.form.sides:
                raise RuleError(f"this game has no side {amount + 1}")
            question.reach(amount)
        if intent == gestures.OK:
            return question.press(NOBODY)
        if intent == gestures.SIDE:
            return question.press(amount)
        if intent == gestures.DEAL:
            return question.hold(amount)
        if intent == gestures.KEY:
            from cribboard.ui import keys

            return keys.press(question, amount)
        if intent == gestures.STEP:
            table.notice = question.step(amount)
        elif intent == gestures.DROP:
            question.selection = question.first
        elif intent == gestures.GIVE:
            from cribboard.ui.giving import give

            give(table, self._taken_back, amount)
        return False

    def _answer(self, side: int) -> None:
        if self.question.selection == BACK_OPTION:
            self.question.selection = self.question.first
            self._back()
            return
        lead = self.levels.top().answer(side)
        self.levels.follow(lead)
        if lead in (TO_UNDO, TO_SELF_TEST):
            self.levels.catch_up()
            (self._back if lead == TO_UNDO else self._start_self_test)()

    def _undo_button(self) -> None:
        """A flurry of presses stops at an empty entry, and at the game, short of its moves."""
        now, levels, self._taken_back = self.table.now, self.levels, None
        if now < self._undo_paused_until:
            self._undo_paused_until = now + UNDO_PAUSE_MS
            self.table.notice = "wait, then Undo to go further"
            return
        entering = not levels.menus and self.question.has(kinds.ENTRY)
        inside, was_menu = self.way_back(), bool(levels.menus)
        self._back()
        levels.catch_up()
        emptied = entering and levels.game.only_dialled()
        stops = not levels.menus and (was_menu or not self.way_back() or emptied)
        self._undo_paused_until = now + UNDO_PAUSE_MS if inside and stops else 0

    def _back(self) -> None:
        question, levels = self.question, self.levels
        if question.take_back():
            return
        if question.follows_a_choice:
            levels.top().back()
        elif levels.menus:
            levels.close()
        elif not question.untouched():
            levels.outdated = True
        else:
            self.table.undo()

    def _on_change(self, change: "Change") -> None:
        self.levels.outdated, self._taken_back = True, change.undone
