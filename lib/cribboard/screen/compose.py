"""Draws a question's page, then whatever stands over it: a notice, a warning or a hold."""

from cribboard import memory
from cribboard.screen import font
from cribboard.screen.page import ROWS, Page, wrap
from cribboard.ui import gestures

if False:  # for the type checker
    from cribboard.lights.scene import Hold
    from cribboard.ui.conversation import Conversation


def compose(conversation: "Conversation", hold: "Hold", unsaved: bool, page: Page | None) -> Page:
    """A `page` that is given is drawn over, in place of the question's."""
    if not page:
        page, question = Page(), conversation.question
        memory.find("screen", question.page)(page, conversation.table, question)

    if conversation.notice:
        _notice(page, conversation.notice)
    if unsaved:
        (page.centre if page.unsaved_row else page.right)(page.unsaved_row, "!not saved!")
    if hold:
        (intent, _), tenths = hold
        label = "Menu " if intent == gestures.MENU else "Crib "
        dialled = conversation.question.to_peg()  # whose tall figure the bar would cut in half
        page.line(6, f"{dialled:+d}" if dialled and intent == gestures.DEAL else "")
        page.line(7, label + font.FULL * tenths + font.RULE * (10 - tenths))
    return page


def _notice(page: Page, notice: str) -> None:
    lines = (wrap(notice) + [""] * bool(page.notice_row))[:2]
    for row, line in enumerate(lines):
        page.line((page.notice_row or ROWS - len(lines)) + row, line)
