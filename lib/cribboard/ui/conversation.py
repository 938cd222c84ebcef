"""Hands each intent to the question being asked."""

from cribboard.rules.cards import RuleError
from cribboard.rules.moves import DEALER, PEG, PLAY, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO
from cribboard.ui.levels import Levels
from cribboard.ui.question import BACK_OPTION, sentence

if False:  # for the type checker
    from collections.abc import Callable

    from cribboard.ui.dialog import FindFlow
    from cribboard.ui.knobs import Knobs
    from cribboard.ui.question import Question, Work
    from cribboard.ui.table import Change, Table

DIAL_BLINKS_MS = 30_000
DIAL_CLEARS_MS = 35_000
UNDO_PAUSE_MS = 700
DOUBLE_PRESS_MS = 500
_NOTICE_MS = 4000
_PRESSES = (gestures.OK, gestures.SIDE)


class Conversation:
    def __init__(
        self, table: "Table", find_flow: "FindFlow", start_self_test: "Callable[[], None]"
    ) -> None:
        self.table = table
        self.levels = Levels(table, find_flow)
        self.notice = ""  # what the screen says about the latest input
        self.refused = False  # The notice says why that input did nothing.
        self._start_self_test = start_self_test
        self._undo_paused_until = 0
        self._taken_back: Move | None = None  # the move that the latest Undo took back
        self._guessed: Move | None = None  # the card just laid, if it could be another player's
        self._last_intent: gestures.Intent | None = None  # It is None if the board moved last.
        self._knobs: Knobs | None = None
        if len(table.build.knobs) > 1:
            from cribboard.ui import knobs

            self._knobs = knobs.Knobs(table)
        self._catch_up()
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
        if not (self.levels.menus or question.follows_a_choice):
            return ""
        if self.table.build.has("undo"):
            return "Undo goes back"
        if question.options:
            return "Dial Back to go back"
        return "Hold OK to leave" if self.levels.menus else "Hold OK, then OK"

    def tick(self) -> None:
        idle, levels = self.table.idle_ms(), self.levels
        if idle >= _NOTICE_MS and not self._guessed:
            self.notice, self.refused = "", False
        if idle >= DIAL_CLEARS_MS and self.question.has(kinds.EXPIRES):
            dialled = not self.at_rest()
            levels.close_all()
            levels.outdated = levels.outdated or (dialled and levels.game.only_dialled())
            if self._knobs:
                self._knobs.dials = [0, 0]
            self._catch_up()

    def advance(self, work: "Work") -> bool:
        """Do a slice of the board's own work. Return True if that has answered the question."""
        if not work.advance(self.table.now):
            return False
        self.table.touched_at, self._last_intent = self.table.now, None
        self._answer(NOBODY)
        self._catch_up()
        return True

    def act(self, intent: str, amount: int) -> None:
        table = self.table
        if intent in _PRESSES and self.too_soon() and self._last_intent in (None, (intent, amount)):
            return
        self.notice, self.refused, table.touched_at = "", False, table.now
        guessed, self._guessed, self._last_intent = self._guessed, None, (intent, amount)
        if intent != gestures.BACK:
            self._undo_paused_until = 0
        try:
            if guessed and intent == gestures.SIDE and amount in guessed.rivals:
                table.undo()
                table.commit(Move(PLAY, player=guessed.rivals[amount], cards=guessed.cards))
            else:
                self._route(intent, amount)
        except RuleError as error:
            self.notice, self.refused = error.worded(table.name), True
        self._catch_up()
        if self.refused and self.way_back():
            self.notice += ". " + self.way_back()
        elif self._guessed:
            from cribboard.ui.giving import query_the_guess

            self.notice = query_the_guess(table, self._guessed)
        self.notice = sentence(self.notice)

    def too_soon(self) -> bool:
        """Return True if the question must be read, and has only just come up."""
        table = self.table
        unread = table.idle_ms() < DOUBLE_PRESS_MS and self.question.has(kinds.READ_FIRST)
        return unread and table.game.referee

    def _route(self, intent: str, amount: int) -> None:
        if intent == gestures.BACK:
            self._undo_button()
        elif intent == gestures.MENU and self.levels.menus:
            self.levels.close_all()
        elif intent == gestures.MENU:
            self.levels.open("menu.menu")
        elif self.question.has(kinds.SKIPPED_BY_INPUT):
            self.levels.follow(self.levels.game.answer(NOBODY))
            self._catch_up()
            if intent in (gestures.STEP, gestures.KEY):
                self._route(intent, amount)
        elif self.question.has(kinds.WORK):
            pass
        elif intent in gestures.BY_A_SIDE:
            self._for_side(intent, amount)
        elif intent == gestures.OK or self._dial(intent, amount):
            self._answer(NOBODY)

    def _dial(self, intent: str, amount: int) -> bool:
        """Return True for a key that is also the answer."""
        question, answers = self.question, False
        if intent == gestures.STEP:
            self.notice = question.step(amount)
        elif intent == gestures.DROP:
            question.selection = question.first
        else:
            from cribboard.ui import keys

            answers = keys.press(question, amount)
        if self._knobs:
            self._knobs.note_turn(question)
        return answers

    def _for_side(self, intent: str, side: int) -> None:
        question, game = self.question, self.table.game
        if side >= game.form.sides:
            raise RuleError(f"this game has no side {side + 1}")
        opened_by_mistake = question.kind is kinds.STARTER and question.has(kinds.EXPIRES)
        if opened_by_mistake and question.selection == question.first and intent != gestures.REACH:
            self.levels.outdated = True
            self._catch_up()
            question = self.question
        if self._knobs:
            self._knobs.reach(question, side)
        if intent == gestures.SIDE:
            if not question.takes_sides:
                over = game.winner != NOBODY and not self.levels.menus
                raise RuleError("the game is over" if over else "press OK here")
            self._answer(side)
        elif intent == gestures.DEAL:
            self._hold(side)
        elif intent == gestures.GIVE:
            if game.setup.opponent or not self._taken_back:
                raise RuleError("there is no move to give")
            from cribboard.ui.giving import give

            give(self.table, self._taken_back, side)

    def _answer(self, side: int) -> None:
        question = self.question
        if side != NOBODY and question.has(kinds.BUTTON_ANSWERS):
            question.selection = question.options[0]
        if question.selection is None:
            raise RuleError("choose first, then press")
        if question.selection == BACK_OPTION:
            question.selection = question.first
            self._back()
            return
        lead = self.levels.top().answer(side)
        self.levels.follow(lead)
        if lead in (TO_UNDO, TO_SELF_TEST):
            self._catch_up()
            (self._back if lead == TO_UNDO else self._start_self_test)()

    def _undo_button(self) -> None:
        """A flurry of presses stops at an empty entry, and at the game, short of its moves."""
        now, levels, self._taken_back = self.table.now, self.levels, None
        if now < self._undo_paused_until:
            self._undo_paused_until = now + UNDO_PAUSE_MS
            self.notice = "wait, then Undo to go further"
            return
        entering = not levels.menus and self.question.has(kinds.ENTRY)
        inside, was_menu = self.way_back(), bool(levels.menus)
        self._back()
        self._catch_up()
        emptied = entering and levels.game.only_dialled()
        stops = not levels.menus and (was_menu or not self.way_back() or emptied)
        self._undo_paused_until = now + UNDO_PAUSE_MS if inside and stops else 0

    def _back(self) -> None:
        question, levels = self.question, self.levels
        if question.follows_a_choice:
            levels.top().back()
        elif levels.menus:
            levels.close()
        elif self._knobs and question.kind is kinds.PEG:
            if not self._knobs.undo_turn():
                self.table.undo()
        elif not (question.untouched() or question.has(kinds.BROWSED)):
            levels.outdated = True
        else:
            self.table.undo()

    def _hold(self, side: int) -> None:
        """Peg the dial or the count as that side's crib. With neither, make it that side's deal."""
        game, question = self.table.game, self.question
        if question.kind is kinds.PEG and question.selection > 0 and not self.levels.menus:
            self.table.commit(Move(PEG, side=side, points=question.selection, crib=True))
            return
        if question.selection in question.as_crib:
            question.selection = question.as_crib[question.selection]
            self._answer(side)
            return
        if game.setup.opponent or not self.at_rest():
            raise RuleError("a hold does nothing here")
        player = game.next_of_side(side, game.dealer + 1)
        if player != game.crib_holder():
            self.table.commit(Move(DEALER, player=player))

    def _on_change(self, change: "Change") -> None:
        self.levels.outdated, self._taken_back = True, change.undone
        self._guessed = change.made if change.made and change.made.rivals else None

    def _catch_up(self) -> None:
        self.levels.catch_up()
        if self._knobs:
            self._knobs.show_on(self.question)
