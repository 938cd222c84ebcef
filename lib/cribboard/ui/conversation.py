"""Hands each intent to the question being asked, and works out the next question."""

from cribboard import modules
from cribboard.rules.cards import RuleError
from cribboard.rules.moves import DEALER, PEG, Move
from cribboard.rules.setup import NOBODY
from cribboard.ui import gestures, kinds
from cribboard.ui.dialog import TO_SELF_TEST, TO_UNDO, Dialog
from cribboard.ui.question import BACK_OPTION, sentence

if False:  # for the type checker
    from collections.abc import Callable

    from cribboard.ui.dialog import Asking, Flow, Lead
    from cribboard.ui.knobs import Knobs
    from cribboard.ui.question import Question, Work
    from cribboard.ui.table import Change, Table

DIAL_BLINKS_MS = 30_000
DIAL_CLEARS_MS = 35_000
UNDO_PAUSE_MS = 700
_NOTICE_MS = 4000


class Conversation:
    def __init__(self, table: "Table", start_self_test: "Callable[[], None]") -> None:
        self.table = table
        self.notice = ""  # about the latest input
        self.refused = False  # the notice says why that input did nothing
        self.menu: Dialog | None = None  # stands over the game's own dialog
        self._last_menu: Dialog | None = None
        self._start_self_test = start_self_test
        self._undo_paused_until = 0
        self._taken_back: Move | None = None  # by the latest press of Undo
        self._knobs: Knobs | None = None
        if len(table.build.knobs) > 1:
            self._knobs = modules.load("ui.knobs").Knobs()
        self._outdated = True  # the game's own dialog must start again
        # At power-on there is room enough, unless files must be compiled.
        self._room_made_for = "" if modules.FROM_SOURCE else modules.way_of(table.game)
        self.catch_up()
        table.listeners.append(self._on_change)

    @property
    def question(self) -> "Question":
        return (self.menu or self._play).question

    def at_rest(self) -> bool:
        """Nothing is half entered."""
        return not self.menu and self._play.question.untouched()

    def make_room(self) -> None:
        """For a menu. Whatever is loaded then is dropped after the next intent, if none opens."""
        modules.make_room(self.table.game)
        self._room_made_for = ""

    def tick(self) -> None:
        idle = self.table.idle_ms()
        if idle >= _NOTICE_MS:
            self.notice, self.refused = "", False
        if idle >= DIAL_CLEARS_MS and self.question.has(kinds.EXPIRES):
            dialled = not self.at_rest() or bool(self._knobs and self._knobs.waiting)
            self.menu = None
            self._outdated = self._outdated or (dialled and self._play.only_dialled())
            self.catch_up()

    def advance(self, work: "Work") -> bool:
        """A slice of what the board is doing by itself. True if that has answered the question."""
        if not work.advance(self.table.now):
            return False
        self.table.touched_at = self.table.now
        self._answer(NOBODY)
        self.catch_up()
        return True

    def act(self, intent: str, amount: int) -> None:
        """Follow it with `catch_up`."""
        table = self.table
        self.notice, self.refused, table.touched_at = "", False, table.now
        if intent != gestures.BACK:
            self._undo_paused_until = 0
        try:
            self._route(intent, amount)
        except RuleError as error:
            self.notice, self.refused = error.worded(table.name), True
        self.notice = self.notice and sentence(self.notice)

    def only_the_question_is_due(self) -> bool:
        """The game has changed, and its next question needs nothing to be loaded."""
        same_way = self._room_made_for == modules.way_of(self.table.game)
        return self._outdated and same_way and not self.menu

    def _route(self, intent: str, amount: int) -> None:
        question = self.question
        if intent == gestures.BACK:
            self._undo_button()
        elif intent == gestures.MENU and self.menu:
            self.menu = None
        elif intent == gestures.MENU:
            self._play.suspend()
            menu = modules.load_for_menu("menu", self.table.game).menu
            self.menu = Dialog(self._on_the_table(menu), self.table.build)
        elif question.has(kinds.WORK):
            pass
        elif intent in gestures.BY_A_SIDE:
            self._for_side(intent, amount)
        elif intent == gestures.STEP:
            self.notice = question.step(amount)
        elif intent == gestures.DROP:
            question.selection = question.first
        elif intent == gestures.OK or modules.load("ui.keys").press(question, amount):
            lead = self._answer(NOBODY)
            if lead in (TO_UNDO, TO_SELF_TEST):
                self.catch_up()  # first, so that the menu has left the heap
                (self._back if lead == TO_UNDO else self._start_self_test)()

    def _for_side(self, intent: str, side: int) -> None:
        question, game = self.question, self.table.game
        if side >= game.form.sides:
            raise RuleError(f"this game has no side {side + 1}")
        if self._knobs:
            self._knobs.reach(question, side)
        if intent == gestures.SIDE:
            if not question.takes_sides:
                over = game.winner != NOBODY and not self.menu
                raise RuleError("the game is over" if over else "press OK here")
            self._answer(side)
        elif intent == gestures.DEAL:
            self._hold(side)
        elif intent == gestures.GIVE:
            if game.setup.opponent or not self._taken_back:
                raise RuleError("there is no move to give")
            modules.load("ui.flows.give").give(self.table, self._taken_back, side)

    def _answer(self, side: int) -> "Lead":
        question, dialog = self.question, self.menu or self._play
        if side != NOBODY and question.has(kinds.BUTTON_ANSWERS):
            question.selection = question.options[0]
        if question.selection is None:
            raise RuleError("choose first, then press")
        if question.selection == BACK_OPTION:
            question.selection = question.first
            self._back()
            return None
        lead = dialog.answer(side)
        if dialog.finished:
            self._outdated = self._outdated or dialog is self._play
            self.menu = Dialog(lead, self.table.build) if callable(lead) else None
        return lead

    def _undo_button(self) -> None:
        """A flurry of presses empties an entry and stops there, short of the moves before it."""
        now, self._taken_back = self.table.now, None
        if now < self._undo_paused_until:
            self._undo_paused_until = now + UNDO_PAUSE_MS
            self.notice = "wait, then Undo to go further"
            return
        entering = not self.menu and self.question.has(kinds.ENTRY) and bool(self._play.answers)
        self._back()
        emptied = entering and self._play.only_dialled()
        self._undo_paused_until = now + UNDO_PAUSE_MS if emptied else 0

    def _back(self) -> None:
        table, question = self.table, self.question
        if question.follows_a_choice:
            (self.menu or self._play).back()
        elif self.menu:
            self.menu = None
        elif not (question.untouched() or question.has(kinds.BROWSED)):
            self._outdated = True
        elif table.game.setup.opponent:
            table.undo(modules.load("ui.flows.dealt").moves_to_take_back(table))
        else:
            table.undo()

    def _hold(self, side: int) -> None:
        """Pegs the dial as that side's crib, or with nothing dialled says that it is its deal."""
        game, question = self.table.game, self.question
        if question.kind is kinds.PEG and question.selection > 0 and not self.menu:
            self.table.commit(Move(PEG, side=side, points=question.selection, crib=True))
            return
        if game.setup.opponent or not self.at_rest():
            raise RuleError("finish this first")
        player = game.next_of_side(side, game.dealer + 1)
        if player != game.crib_holder():
            self.table.commit(Move(DEALER, player=player))

    def _on_change(self, change: "Change") -> None:
        self._outdated, self._taken_back = True, change.undone

    def catch_up(self) -> None:
        """Works out the next question."""
        if self._last_menu and self._last_menu is not self.menu:
            self._last_menu.suspend()  # a stale pointer to it must not keep its code on the heap
        self._last_menu = self.menu
        if self.menu:
            self._room_made_for = ""
        else:
            self._return_to(modules.way_of(self.table.game))
        if self._knobs:
            self._knobs.show_on(self.question)

    def _return_to(self, way: str) -> None:
        if way != self._room_made_for:
            self._room_made_for = way
            modules.make_room(self.table.game)
        if self._outdated:
            self._outdated = False
            self._play: Dialog = Dialog(self._on_the_table(modules.load_way(way)), self.table.build)
            if self._knobs:
                self._knobs.carry_on(self._play.question)
        elif self._play.suspended:
            self._play.resume(self._on_the_table(modules.load_way(way)))

    def _on_the_table(self, flow: "Callable[[Table], Asking[Lead]]") -> "Flow":
        return lambda: flow(self.table)
