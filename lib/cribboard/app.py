"""The whole firmware but its hardware: inputs and the time go in, frames and pages come out."""

from cribboard import memory
from cribboard.lights.output import PEAKS
from cribboard.lights.scene import Scene
from cribboard.rules.setup import NOBODY
from cribboard.saving.store import Store
from cribboard.ui import kinds
from cribboard.ui.conversation import Conversation
from cribboard.ui.gestures import BY_A_SIDE, MENU, Gestures
from cribboard.ui.table import Table

if False:  # for the type checker
    from collections.abc import Callable, Sequence
    from typing import Any, Protocol

    from cribboard.build import Build, Input
    from cribboard.lights.output import Output
    from cribboard.saving.journal import Journal
    from cribboard.screen.page import Page
    from cribboard.service.selftest import SelfTest
    from cribboard.ui.table import Change

    class Screen(Protocol):
        present: bool

        def set_page(self, cells: bytearray, turned: bool) -> None: ...
        def set_power(self, level: int) -> None: ...
        def draw_row(self) -> bool: ...


DIM_AFTER_MS = 3 * 60_000
SLEEP_AFTER_MS = 15 * 60_000
ASLEEP, DIMMED, AWAKE = range(3)
_FAR_SIDE = 0  # This side sits across the board from where the screen reads upright.
_FRAME_MS = 18
_TICK_MS = 250
_HOLD_TICK_MS = 100


class App:
    def __init__(
        self,
        build: "Build",
        journal: "Journal",
        output: "Output",
        say: "Callable[[str], None]",
        now: int = 0,
    ) -> None:
        self.table = Table(Store(journal), build, now)
        self.table.listeners.append(self._on_change)
        self._input_at = now
        self.conversation = Conversation(self.table, memory.find_flow, self.start_self_test)
        self.power = AWAKE
        self.self_test: SelfTest | None = None
        self.problems: list[str] = []
        self._unread: list[str] = []  # problems that stay on show until the next input
        self._unread_since = now
        self._journal = journal
        self._output = output
        self._screen: Screen | None = None
        self._shown: Page | None = None
        self._say = say
        self._gestures = Gestures(build.options["hold_ms"], len(build.knobs) > 1)
        self._scene = Scene(self.conversation)
        self._facing = NOBODY
        self._tick_at = self._frame_at = now
        self._animating = self._page_stale = self._thinking = False
        self._tell_new_problems()

    def _tell_new_problems(self) -> None:
        table, journal = self.table, self._journal
        found = table.build.problems + [table.store.problem, journal.problem, journal.spare_problem]
        told, self.problems = self.problems, [text for text in found if text]
        for text in self.problems:
            if text not in told:
                self._unread.append(text)
                self._unread_since = self.table.now
                self._say("problem: " + text)

    def attach_screen(self, screen: "Screen") -> None:
        if screen is not self._screen:
            self._screen = screen
            self._page_stale = True
            screen.set_power(self.power)
            self._tell_new_problems()

    def menu_is_coming(self) -> bool:
        """Return whether OK has been down for too long to be a slow tap."""
        hold = self._gestures.hold_progress(self.table.now)
        if not hold or self.conversation.levels.menus or self.self_test:
            return False
        (intent, _), tenths = hold
        return intent == MENU and tenths > 5

    def start_self_test(self) -> None:
        from cribboard.service.selftest import SelfTest

        self.self_test = SelfTest(self.table.build, self._say, self.table.now)

    def step(self, now: int, inputs: "Sequence[Input]" = ()) -> bool:
        """Send at most one frame, then do one piece of screen work. Return True while busy."""
        self.table.now = now
        if self._screen:
            self.table.has_screen = self._screen.present
        changed = bool(inputs or self._gestures.down) and self._take(now, inputs)
        if changed or now >= self._tick_at:
            self._tick(now)
        elif not (self._animating and now >= self._frame_at):
            busy = self._work_on_screen(now) or self._think(now)
            return busy or self._animating
        self._frame_at = now + _FRAME_MS
        self._show_frame(now)
        if not changed:  # After an input, the next one is looked for first.
            self._work_on_screen(now)
        return True

    def _face(self, side: int) -> None:
        if self.table.build.options["screen_follows"]:
            self._facing = side

    def _on_change(self, change: "Change") -> None:
        if change.made and self.table.game.events and not self.table.build.has("side1"):
            self._face(self.table.game.side_of(self.table.game.events[0][0]))
        from cribboard.service.record import commentary

        said = commentary(change)
        if said:
            self._say(said)

    def _take(self, now: int, inputs: "Sequence[Input]") -> bool:
        intents = self._gestures.read(now, inputs)
        if inputs:
            self._input_at = now
            self._tick_at = min(self._tick_at, now + _HOLD_TICK_MS)
        if self.power == ASLEEP:
            self._gestures.forget()
            return True
        if self.self_test:
            self.self_test.handle(now, inputs, intents)
            return bool(inputs or intents)
        for intent, amount in intents:
            self._unread = []
            self.conversation.act(intent, amount, inputs[-1][2] if inputs else now)
            if intent in BY_A_SIDE:
                self._face(amount)
        if intents:
            self.table.store.rewrite_if_owed()
            self._tell_new_problems()
        return bool(intents)

    def _think(self, now: int) -> bool:
        question: Any = self.conversation.question
        if not question.has(kinds.WORK) or self.self_test:
            self._thinking = False
            return False
        if question.slices and not self._thinking:
            memory.drop_pages()  # Nothing else takes as much heap as the opponent's search.
        if self.conversation.advance(question):
            self._tick_at = now
            self._tell_new_problems()
        self._thinking = bool(question.slices)
        return self._thinking

    def _tick(self, now: int) -> None:
        self._tick_at = now + (_HOLD_TICK_MS if self._gestures.down else _TICK_MS)
        self.conversation.tick()
        if self.self_test and self.self_test.finished(now):
            self.self_test = None
        idle = now - self._input_at
        power = AWAKE if idle < DIM_AFTER_MS else DIMMED if idle < SLEEP_AFTER_MS else ASLEEP
        if power != self.power:
            self.power = power
            if self._screen:
                self._screen.set_power(power)
        self._page_stale = power != ASLEEP

    def _show_frame(self, now: int) -> None:
        if self.power == ASLEEP:
            self._animating = False
            self._output.sleep()
            return
        if self.self_test:
            frame = self.self_test.paint(now)
        else:
            hold = self._gestures.hold_progress(now)
            frame = self._scene.paint(now, hold, bool(self._unread))
        self._animating = bool(self.self_test) or self._scene.moving(now)
        if not (self._gestures.down or self.self_test):  # Drawing the page again would jolt a peg.
            self._tick_at = max(self._tick_at, self._scene.lands_at())
        peak = PEAKS[self.table.preferences.brightness]
        self._output.show(frame, peak if self.power == AWAKE else max(peak // 4, PEAKS[0] // 2))

    def _work_on_screen(self, now: int) -> bool:
        if not (self._screen and self._screen.present):
            return False
        if self._page_stale:
            self._page_stale = False
            self._screen.set_page(self._page(now).cells, self._facing == _FAR_SIDE)
            return True
        return self._screen.draw_row()

    def _page(self, now: int) -> "Page":
        if self.self_test:
            return self.self_test.page()
        if self._unread:
            from cribboard.screen.problem_pages import problem

            return problem(self._unread, now - self._unread_since)
        from cribboard.screen.compose import compose

        hold = self._gestures.hold_progress(now)
        # The pages' code has made way for the menu's or the coach's, so the last page stands.
        thinking = self._thinking and self.conversation.question.has(kinds.WORK)
        standing = self._shown if thinking or self.menu_is_coming() else None
        self._shown = compose(self.conversation, hold, bool(self._journal.problem), standing)
        return self._shown
