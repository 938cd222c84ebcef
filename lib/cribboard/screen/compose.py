"""Draws a question's page, then whatever stands over it: a notice, a warning or a hold."""

from cribboard import memory
from cribboard.rules.setup import NOBODY
from cribboard.screen import font
from cribboard.screen.page import ROWS, Page, wrap_by_sentence
from cribboard.ui import gestures

if False:  # for the type checker
    from cribboard.lights.scene import Hold
    from cribboard.ui.conversation import Conversation

_TURN_MS = 2500


def compose(conversation: "Conversation", hold: "Hold", unsaved: bool, page: Page | None) -> Page:
    """A `page` that is given is drawn over, in place of the question's."""
    if not page:
        page, question = Page(), conversation.question
        memory.find("screen", question.page)(page, conversation.table, question)

    way_back, idle = conversation.way_back(), conversation.table.idle_ms()
    if conversation.table.notice:
        lines = wrap_by_sentence(conversation.table.notice)
        if conversation.refused and not way_back:
            lines.append("Play on" if conversation.table.game.winner == NOBODY else "OK: next game")
        _notice(page, lines)
    elif way_back and idle >= 2 * _TURN_MS and idle // _TURN_MS % 2 == 0:
        page.line(0, way_back)  # It takes turns with the title, once the player has paused.
    if unsaved:
        (page.centre if page.unsaved_row else page.right)(page.unsaved_row, "!not saved!")
    if hold:
        (intent, _), tenths = hold
        label = "Menu " if intent == gestures.MENU else "Crib "
        dialled = conversation.question.to_peg()  # The bar would cut its tall figure in half.
        page.line(6, f"{dialled:+d}" if dialled and intent == gestures.DEAL else "")
        page.line(7, label + font.FULL * tenths + font.RULE * (10 - tenths))
    return page


def _notice(page: Page, lines: list[str]) -> None:
    lines += [""] * (page.notice_row and 2 - len(lines))
    for row, line in enumerate(lines):
        page.line((page.notice_row or ROWS - len(lines)) + row, line)
