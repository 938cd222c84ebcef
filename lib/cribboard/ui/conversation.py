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

    from cribboard.ui.knobs import Knobs
    from cribboard.ui.question import Question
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
        self._start_self_test = start_self_test
        self._undo_paused_until = 0
        self._taken_back: Move | None = None  # by the latest press of Undo
        self.knobs: Knobs | None = None
        if len(table.build.knobs) > 1:
            self.knobs = modules.load("ui.knobs").Knobs()
        self._outdated = True
        self._catch_up()
        table.listeners.append(self._on_change)

    @property
    def question(self) -> "Question":
        return (self.menu or self._play).question

    def at_rest(self) -> bool:
        """Nothing is half entered."""
        return not self.menu and self._play.question.untouched()

    def tick(self) -> None:
        idle = self.table.idle_ms()
        if idle >= _NOTICE_MS:
            self.notice, self.refused = "", False
        if idle >= DIAL_CLEARS_MS and self.question.has(kinds.EXPIRES):
            dialled = not self.at_rest() or bool(self.knobs and self.knobs.waiting)
            self._outdated = dialled and self._play.only_dialled()
            self.menu = None
            self._catch_up()

    def handle(self, intent: str, amount: int) -> None:
        table = self.table
        self.notice, self.refused, table.touched_at = "", False, table.now
        if intent != gestures.BACK:
            self._undo_paused_until = 0
        try:
            self._act(intent, amount)
        except RuleError as error:
            self.notice, self.refused = error.worded(table.name), True
        self.notice = sentence(self.notice)
        self._catch_up()

    def _act(self, intent: str, amount: int) -> None:
        question, game = self.question, self.table.game
        if intent in gestures.BY_A_SIDE and amount >= game.form.sides:
            raise RuleError(f"this game has no side {amount + 1}")
        if intent in gestures.BY_A_SIDE and self.knobs:
            self.knobs.reach(question, amount)
        if intent == gestures.STEP:
            self.notice = question.step(amount)
        elif intent == gestures.KEY:
            if modules.load("ui.keys").press(question, amount):
                self._answer(NOBODY)
        elif intent == gestures.OK:
            self._answer(NOBODY)
        elif intent == gestures.SIDE:
            if not question.takes_sides:
                over = game.winner != NOBODY and not self.menu
                raise RuleError("the game is over" if over else "press OK here")
            self._answer(amount)
        elif intent == gestures.BACK:
            self._undo_button()
        elif intent == gestures.MENU:
            self.menu = None if self.menu else self._open("menu")
        elif intent == gestures.DEAL:
            self._hold(amount)
        elif intent == gestures.GIVE:
            if not self._taken_back:
                raise RuleError("no move was taken back")
            modules.load("ui.flows.give").give(self.table, self._taken_back, amount)
        elif intent == gestures.DROP:
            question.selection = question.first

    def _answer(self, side: int) -> None:
        question, dialog = self.question, self.menu or self._play
        if side != NOBODY and question.has(kinds.BUTTON_ANSWERS):
            question.selection = question.options[0]
        if question.selection is None:
            raise RuleError("choose first, then press")
        if question.selection == BACK_OPTION:
            question.selection = question.first
            self._back()
            return
        lead = dialog.answer(side)
        if not dialog.finished:
            return
        self._outdated = self._outdated or dialog is self._play
        self.menu = Dialog(lead, self.table.build) if callable(lead) else None
        if lead == TO_UNDO:
            self._back()
        elif lead == TO_SELF_TEST:
            self._start_self_test()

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
        dialog = self.menu or self._play
        if dialog.answers:
            dialog.back()
        elif self.menu:
            self.menu = None
        elif dialog.question.untouched() or dialog.question.has(kinds.BROWSED):
            self.table.undo()
        else:
            self._outdated = True

    def _hold(self, side: int) -> None:
        """Pegs the dial as that side's crib, or with nothing dialled says that it is its deal."""
        game, question = self.table.game, self.question
        if question.kind is kinds.PEG and question.selection > 0 and not self.menu:
            self.table.commit(Move(PEG, side=side, points=question.selection, crib=True))
            return
        if not self.at_rest():
            raise RuleError("finish this first")
        player = game.next_of_side(side, game.dealer + 1)
        if player != game.crib_holder():
            self.table.commit(Move(DEALER, player=player))

    def _on_change(self, change: "Change") -> None:
        self._outdated, self._taken_back = True, change.undone

    def _catch_up(self) -> None:
        if self._outdated:
            self._restart()
        if self.knobs:
            self.knobs.show_on(self.question)

    def _restart(self) -> None:
        game = self.table.game
        over = game.winner != NOBODY
        self._outdated = False
        self._play: Dialog = self._open(
            "game_over" if over else "referee" if game.referee else "pegboard"
        )
        if self.knobs:
            self.knobs.carry_on(self._play.question)

    def _open(self, name: str) -> Dialog:
        """The flow of that name, from the module of that name."""
        flow = getattr(modules.load("ui.flows." + name), name)
        return Dialog(lambda: flow(self.table), self.table.build)
