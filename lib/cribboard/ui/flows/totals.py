"""The notebook's totals."""

from cribboard.saving import tally
from cribboard.ui import menu_kinds
from cribboard.ui.dialog import UP
from cribboard.ui.question import Question

if False:  # for the type checker
    from cribboard.ui.dialog import Asking, Lead
    from cribboard.ui.table import Table


def totals(table: "Table") -> "Asking[Lead]":
    question = Question(menu_kinds.TOTALS, "Totals", menu_kinds.TOTALS.options[0])
    question.subject = tally.notebook(table.store)
    yield question
    return UP
